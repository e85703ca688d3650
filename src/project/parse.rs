use serde::{Deserialize, Serialize};

use crate::collection::Block;
use crate::extract::order_evidence;
use crate::import::{Mapping, WrittenDate};
use crate::text::{Counted, TermCounter, TextOptions, Vocabulary};

/// A run of rows, interpreted apart from the rest so that runs can be parsed side by side.
#[derive(Debug, Serialize, Deserialize)]
pub struct Parsed {
    pub(super) text: Counted,
    /// What each mail quotes. It has no rows where the table has no such column.
    pub(super) quoted: Counted,
    pub(super) dates: Vec<WrittenDate>,
    pub(super) label_spellings: Vec<String>,
    /// Places among the spellings.
    pub(super) labels: Vec<u32>,
    /// The dates in the texts that can only be day-first, and only month-first.
    pub(super) order_evidence: (u32, u32),
}

impl Parsed {
    pub fn new(blocks: &[Block], mapping: &Mapping, options: TextOptions) -> Self {
        let (mut counter, mut quoted) = (TermCounter::new(options), TermCounter::new(options));
        let mut spellings = Vocabulary::default();
        let (mut dates, mut labels, mut evidence) = (Vec::new(), Vec::new(), (0, 0));
        for block in blocks {
            for record in block.unpack().records() {
                let cell = |column: Option<usize>| column.map_or("", |column| record.cell(column));
                let text = mapping.text_of(record);
                counter.add(&text);
                mapping.quoted.into_iter().for_each(|column| quoted.add(record.cell(column)));
                let (day_first, month_first) = order_evidence(&text);
                evidence = (evidence.0 + day_first, evidence.1 + month_first);
                dates.push(WrittenDate::read(cell(mapping.date)));
                let label = cell(mapping.label);
                labels.push(
                    spellings.get_index_of(label).unwrap_or_else(|| spellings.insert_full(label.into()).0)
                        as u32,
                );
            }
        }
        Self {
            text: counter.finish(),
            quoted: quoted.finish(),
            dates,
            label_spellings: spellings.into_iter().collect(),
            labels,
            order_evidence: evidence,
        }
    }
}
