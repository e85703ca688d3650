//! A word as the collection counts it, and the passages in which it stands.

use serde::{Deserialize, Serialize};
use unicode_segmentation::UnicodeSegmentation;

use super::Collection;
use crate::collection::{ClassId, DocumentId};
use crate::drift::TermHistory;
use crate::error::{Error, Result};
use crate::text::{TermCounter, TextOptions};
use crate::time::Date;

const QUOTES_SHOWN: usize = 8;
const WORDS_EACH_SIDE: usize = 14;
const CHARACTERS_EACH_SIDE: usize = 160;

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
    /// What comes before the word, the word, and what follows.
    pub parts: [String; 3],
}

impl Collection {
    fn word_counter(&self) -> TermCounter {
        TermCounter::new(TextOptions { language: Some(self.language), ..self.text_options })
    }

    /// The term that a typed word counts as.
    pub fn term_of(&self, word: &str) -> Result<u32> {
        let mut counter = self.word_counter();
        counter.add(word);
        let refusal = |reason: &str| Error::UnknownWord {
            word: super::documents::excerpt(word.trim(), 40),
            reason: reason.into(),
        };
        match &counter.finish().terms[..] {
            [] => Err(refusal("is not counted: very common words and signs are left out")),
            [term] => self
                .vocabulary
                .get_index_of(term)
                .map(|term| term as u32)
                .ok_or_else(|| refusal("is in no document")),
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
        let mut quotes = Vec::new();
        for place in 0..shown {
            let (date, document) = users[place * (users.len() - 1) / (shown - 1).max(1)];
            self.visit(&[document], |_, source, record| {
                let parts = self.around(&self.sources[source].mapping.text_of(record), term);
                quotes.extend(parts.map(|parts| Quote { date, class: dataset.gold(document), parts }));
            });
        }
        quotes
    }

    /// The first use of a term in a text, with the words on either side.
    fn around(&self, text: &str, term: u32) -> Option<[String; 3]> {
        let words: Vec<(usize, &str)> = text.unicode_word_indices().collect();
        let mut counter = self.word_counter();
        words.iter().for_each(|(_, word)| counter.add(word));
        let counted = counter.finish();
        let wanted = counted.terms.iter().position(|other| *other == self.vocabulary[term as usize])? as u32;
        let place = counted.counts.rows().position(|terms| terms.columns.contains(&wanted))?;

        let (start, end) = (words[place].0, words[place].0 + words[place].1.len());
        let first = if place > WORDS_EACH_SIDE { words[place - WORDS_EACH_SIDE].0 } else { 0 };
        let last = words.get(place + WORDS_EACH_SIDE + 1).map_or(text.len(), |word| word.0);
        let first =
            text[..start].char_indices().nth_back(CHARACTERS_EACH_SIDE).map_or(0, |(at, _)| at).max(first);
        let last =
            text[end..].char_indices().nth(CHARACTERS_EACH_SIDE).map_or(last, |(at, _)| last.min(end + at));
        let ellipsis = |is_cut: bool| if is_cut { "…" } else { "" };
        Some([
            format!("{}{}", ellipsis(first > 0), &text[first..start]),
            super::documents::excerpt(&text[start..end], CHARACTERS_EACH_SIDE),
            format!("{}{}", text[end..last].trim_end(), ellipsis(last < text.len())),
        ])
    }
}
