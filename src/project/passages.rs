//! A run of documents with all that is needed to tag them elsewhere.

use std::collections::BTreeMap;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use super::row_ids::id_or_number;
use super::{Collection, Corrections, Tagged, Tagger};
use crate::collection::{Block, DocumentId};
use crate::error::Result;
use crate::extract::entity_vector;
use crate::import::Mapping;
use crate::similarity::Entities;
use crate::text::{Language, NameCounter, Sparse};
use crate::time::{Date, Period};

#[derive(Debug, Serialize, Deserialize)]
pub struct Passages {
    pub documents: Range<DocumentId>,
    blocks: Vec<Block>,
    /// The document in the first row of the blocks.
    first_in_blocks: DocumentId,
    mapping: Mapping,
    row_numbers: Vec<u32>,
    published: Vec<Option<Date>>,
    corrections: BTreeMap<DocumentId, Corrections>,
    tagger: Tagger,
}

/// What is kept of a document's expressions. The rest is found again when it is read.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct DocumentTimes {
    pub expressions: u32,
    pub mentions: Vec<Period>,
    pub entities: Entities,
    /// The event time, where the text gave one.
    pub event: Option<Period>,
    /// The page to cite, for a text that has several.
    pub page: Option<u32>,
}

impl Passages {
    /// Visits each document with its id, or else its number from 1.
    pub fn for_each(&self, mut visit: impl FnMut(&str, Tagged)) -> Result<()> {
        // A name is searched for among all languages, and a column holds the same few again and again.
        let mut known: foldhash::HashMap<String, Option<Language>> = Default::default();
        let mut language_named =
            |name: &str| *known.entry(name.into()).or_insert_with(|| Language::named(name));
        let mut numbers = self.first_in_blocks..;
        for block in &self.blocks {
            for (record, document) in block
                .unpack()
                .records()
                .zip(&mut numbers)
                .filter(|(_, document)| self.documents.contains(document))
            {
                let text = self.mapping.text_of(record);
                let stated = self.mapping.language.and_then(|column| language_named(record.cell(column)));
                let place = (document - self.documents.start) as usize;
                let tagged =
                    self.tagger.tag(&text, self.published[place], stated, self.corrections.get(&document))?;
                visit(&id_or_number(self.row_numbers[place], &self.mapping, record), tagged);
            }
        }
        Ok(())
    }

    pub fn names(&self, language: Language) -> Sparse<u16> {
        let (mut counter, mut numbers) = (NameCounter::new(language), self.first_in_blocks..);
        for rows in self.blocks.iter().map(Block::unpack) {
            let records =
                rows.records().zip(&mut numbers).filter(|(_, document)| self.documents.contains(document));
            records.for_each(|(record, _)| counter.add(&self.mapping.text_of(record)));
        }
        counter.finish()
    }

    pub fn times(&self) -> Result<Vec<DocumentTimes>> {
        let mut times = Vec::new();
        self.for_each(|_, tagged| {
            let mentions = tagged.timexes.iter().filter_map(|timex| timex.period()).collect();
            let entities = entity_vector(&tagged.timexes)
                .into_iter()
                .filter_map(|(entity, count)| Some((entity.period()?.into(), count)));
            times.push(DocumentTimes {
                expressions: tagged.timexes.len() as u32,
                mentions,
                page: tagged.page_to_cite(),
                entities: Entities::new(entities.collect()),
                event: tagged.event.filter(|event| event.from_text).map(|event| event.period),
            });
        })?;
        Ok(times)
    }
}

impl Collection {
    /// The given documents, in runs of at most so many blocks.
    pub fn passages(&self, documents: Range<DocumentId>, blocks_per_run: usize) -> Vec<Passages> {
        let (mut runs, mut first, row_number) = (Vec::new(), 0, self.row_number());
        for source in &self.sources {
            for blocks in source.file.table.blocks.chunks(blocks_per_run) {
                let end = first + blocks.iter().map(|block| block.rows as DocumentId).sum::<DocumentId>();
                let wanted = documents.start.max(first)..documents.end.min(end);
                if !wanted.is_empty() {
                    runs.push(Passages {
                        blocks: blocks.to_vec(),
                        first_in_blocks: first,
                        mapping: source.mapping.clone(),
                        row_numbers: wanted.clone().map(&row_number).collect(),
                        published: self.published[wanted.start as usize..wanted.end as usize].to_vec(),
                        corrections: self
                            .corrections
                            .range(wanted.clone())
                            .map(|(&document, made)| (document, made.clone()))
                            .collect(),
                        tagger: self.tagger(),
                        documents: wanted,
                    });
                }
                first = end;
            }
        }
        runs
    }

    pub(super) fn tagger(&self) -> Tagger {
        /// With fewer terms than this, the language that was detected is only a guess.
        const ENOUGH_TEXT: usize = 100;
        let (day_first, month_first) = self.order_evidence;
        Tagger {
            language: self.text_options.language,
            usual_language: (self.dataset.counts.entries() >= ENOUGH_TEXT).then_some(self.language),
            day_first: self.dating.day_first,
            usual_day_first: (day_first.max(month_first) > 4 * day_first.min(month_first))
                .then_some(day_first > month_first),
            event: self.dating.event,
        }
    }
}
