//! A word as the collection counts it, and the passages in which it stands.

use serde::{Deserialize, Serialize};

use super::Collection;
use super::documents::excerpt;
use super::search_page::snippets;
use crate::collection::{ClassId, DocumentId};
use crate::drift::TermHistory;
use crate::error::{Error, Result};
use crate::search::Snippet;
use crate::time::Date;

const QUOTES_SHOWN: usize = 8;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermReport {
    pub spelling: String,
    pub history: TermHistory,
    /// Spread evenly over its documents, oldest first.
    pub quotes: Vec<Quote>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Quote {
    pub date: Date,
    pub class: ClassId,
    pub snippet: Snippet,
}

impl Collection {
    /// The term that a typed word counts as.
    pub fn term_of(&self, word: &str) -> Result<u32> {
        let refusal =
            |reason: &str| Error::UnknownWord { word: excerpt(word.trim(), 40), reason: reason.into() };
        match self.look_up(word)[..] {
            [] => Err(refusal("is not counted: very common words and signs are left out")),
            [(_, term)] => term.ok_or_else(|| refusal("is in no document")),
            _ => Err(refusal("is more than one word")),
        }
    }

    pub fn quotes(&self, term: u32) -> Vec<Quote> {
        let dataset = &self.dataset;
        let mut users: Vec<(Date, DocumentId)> = dataset
            .examples()
            .into_iter()
            .filter(|&document| dataset.terms(document).columns.contains(&term))
            .filter_map(|document| Some((dataset.date(document)?, document)))
            .collect();
        users.sort_by_cached_key(|(date, _)| date.first_day());
        let shown = users.len().min(QUOTES_SHOWN);
        let picked = (0..shown).map(|place| users[place * (users.len() - 1) / (shown - 1).max(1)]);
        let documents: Vec<DocumentId> = picked.clone().map(|(_, document)| document).collect();
        let quotes = picked.zip(snippets(self, &documents, &[term]));
        quotes
            .map(|((date, document), snippet)| Quote { date, class: dataset.gold(document), snippet })
            .collect()
    }
}
