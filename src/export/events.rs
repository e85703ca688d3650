//! Events as rows, and as a chronology that cites its sources.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{CsvOptions, CsvWriter, rows_csv};
use crate::collection::DocumentId;
use crate::project::{Collection, EventCard, EventFilter, FoundEvents, headline};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum EventFormat {
    /// The collection's rows, each with its event.
    #[default]
    Rows,
    ChronologyCsv,
    ChronologyMarkdown,
}

struct Source {
    date: String,
    headline: String,
    citation: String,
}

impl EventFormat {
    pub fn write(self, collection: &Collection, found: &FoundEvents, options: CsvOptions) -> Vec<u8> {
        match self {
            Self::Rows => {
                let documents: Vec<DocumentId> = collection.dataset.documents().collect();
                rows_csv(collection, &documents, ["event"], options, |place| {
                    [(found.partition.event_of[place] + 1).to_string()]
                })
            }
            Self::ChronologyCsv => csv(&chronology(collection, found), options),
            Self::ChronologyMarkdown => markdown(&chronology(collection, found)).into(),
        }
    }
}

fn chronology(collection: &Collection, found: &FoundEvents) -> Vec<(EventCard, Vec<Source>)> {
    let cards = found
        .list(collection, &EventFilter { is_by_date: true, ..EventFilter::default() }, 0, usize::MAX)
        .cards;
    let documents: Vec<DocumentId> =
        cards.iter().flat_map(|card| found.partition.members(card.number - 1)).copied().collect();
    let described =
        collection.map_texts(&documents, headline).into_iter().zip(collection.citations_in_order(&documents));
    let mut sources = documents.iter().zip(described).map(|(&document, (headline, citation))| Source {
        date: collection.dataset.date(document).map(|date| date.iso()).unwrap_or_default(),
        headline,
        citation,
    });
    let with_sources = cards.into_iter().map(|card| {
        let own = sources.by_ref().take(card.size).collect();
        (card, own)
    });
    with_sources.collect()
}

fn csv(chronology: &[(EventCard, Vec<Source>)], options: CsvOptions) -> Vec<u8> {
    let mut writer = CsvWriter::new(options);
    writer.row([
        "event",
        "first_day",
        "last_day",
        "title",
        "key_terms",
        "document_date",
        "document",
        "source",
    ]);
    for (card, sources) in chronology {
        let [first, last] = card
            .period
            .map(|period| [period.first, period.last].map(|day| day.to_string()))
            .unwrap_or_default();
        let event = [card.number.to_string(), first, last, card.title.clone(), card.key_terms.join(" ")];
        for source in sources {
            writer.row(
                event.iter().chain([&source.date, &source.headline, &source.citation]).map(String::as_str),
            );
        }
    }
    writer.finish()
}

fn markdown(chronology: &[(EventCard, Vec<Source>)]) -> String {
    let mut out = String::from("# Chronology\n");
    for (card, sources) in chronology {
        let period = card.period.map_or("No date".into(), |period| period.to_string().replace('/', " to "));
        write!(out, "\n## {period}: {}\n\n", escaped(&card.title))
            .expect("writing to a string does not fail");
        for Source { date, headline, citation } in sources {
            let date = if date.is_empty() { "No date" } else { date };
            writeln!(out, "- {date}: {} ({})", escaped(headline), escaped(citation))
                .expect("writing to a string does not fail");
        }
    }
    out
}

/// CommonMark lets any ASCII punctuation be escaped. These are the ones that mean something within a line.
fn escaped(text: &str) -> String {
    let escape =
        |c: char| ["\\`*_[]<>&#~|$".contains(c).then_some('\\'), Some(if c.is_control() { ' ' } else { c })];
    text.chars().flat_map(escape).flatten().collect()
}
