//! Running the extractor on one text, as the user has set and corrected it.

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result};
use crate::extract::{
    Context, EventOptions, EventTime, LANGUAGES, Timex, event_time, extract, order_evidence,
};
use crate::text::{Language, Votes};
use crate::time::Date;

/// The start of a text, by which its language is told.
const OPENING_BYTES: usize = 400;

/// Most texts show within this much that they are in their collection's language.
const GLANCE_BYTES: usize = 64;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct Tagger {
    /// The language that the user set.
    pub language: Option<Language>,
    /// The collection's language, if it has enough text to tell.
    pub usual_language: Option<Language>,
    pub day_first: Option<bool>,
    /// The collection's order, for a text with no evidence of its own.
    pub usual_day_first: Option<bool>,
    pub event: EventOptions,
}

/// An expression is named by its words, not its offsets, so that a correction survives joining
/// another column to the text.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct ExpressionKey {
    pub words: String,
    /// How many expressions with the same words come before it.
    pub occurrence: u32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Correction {
    Value(String),
    Removed,
}

pub type Corrections = std::collections::BTreeMap<ExpressionKey, Correction>;

pub struct Tagged<'a> {
    pub text: &'a str,
    pub published: Option<Date>,
    pub language: Language,
    /// With the corrections made.
    pub timexes: Vec<Timex>,
    /// What was found where the user made a correction.
    pub overruled: Vec<Timex>,
    pub event: Option<EventTime>,
}

/// Gives each expression of a text its key, when shown them in order.
pub(super) fn keys(text: &str) -> impl FnMut(&Timex) -> ExpressionKey {
    let mut seen: foldhash::HashMap<&str, u32> = Default::default();
    move |timex| {
        let words = &text[timex.span.clone()];
        ExpressionKey {
            words: words.into(),
            occurrence: *seen.entry(words).and_modify(|count| *count += 1).or_default(),
        }
    }
}

impl Tagger {
    /// `stated` is the language that the document's own row gives.
    pub fn tag<'a>(
        self,
        text: &'a str,
        published: Option<Date>,
        stated: Option<Language>,
        corrections: Option<&Corrections>,
    ) -> Result<Tagged<'a>> {
        let is_silent = |_: &bool| order_evidence(text) == (0, 0);
        let day_first = self.day_first.or(self.usual_day_first.filter(is_silent));
        let context = |language| Context { language, published, day_first };
        let language = stated.or(self.language).unwrap_or_else(|| self.language_of(text, context));
        let (mut timexes, mut overruled) = (extract(text, context(language)), Vec::new());
        if let Some(corrections) = corrections {
            let mut key_of = keys(text);
            for found in std::mem::take(&mut timexes) {
                let Some(correction) = corrections.get(&key_of(&found)) else {
                    timexes.push(found);
                    continue;
                };
                if let Correction::Value(value) = correction {
                    timexes.push(found.corrected(value).ok_or_else(|| Error::NotAValue(value.clone()))?);
                }
                overruled.push(found);
            }
        }
        Ok(Tagged {
            event: event_time(&timexes, published, self.event),
            text,
            published,
            language,
            timexes,
            overruled,
        })
    }

    /// Stop words name the likely languages. Where they leave a doubt, as in a short text, the one
    /// that finds the most time in it wins.
    fn language_of(self, text: &str, context: impl Fn(Language) -> Context) -> Language {
        let opening = &text[..text.floor_char_boundary(OPENING_BYTES)];
        let glance = opening[..opening.floor_char_boundary(GLANCE_BYTES)].rfind(' ').unwrap_or(0);
        let mut votes = Votes::default();
        votes.add_stop_words(&opening[..glance]);
        if let Some(usual) = self.usual_language.filter(|&usual| votes.leaders().eq([usual])) {
            return usual;
        }
        votes.add_stop_words(&opening[glance..]);
        let leader = votes.leaders().next();
        let mut candidates: Vec<Language> = match self.usual_language {
            Some(usual) if leader.is_none_or(|leader| votes.of(leader) <= votes.of(usual) + 1) => {
                return usual;
            }
            Some(usual) => votes.leaders().chain([usual]).collect(),
            None => votes.leaders().chain(LANGUAGES.iter().copied()).collect(),
        };
        // A clear lead is not overturned: another language's tables would misread the text.
        let lead = leader.map_or(0, |leader| votes.of(leader));
        candidates.retain(|&language| lead < 5 || 3 * votes.of(language) > 2 * lead);
        let found = |&language: &Language| {
            extract(opening, context(language)).iter().map(|timex| timex.span.len()).sum::<usize>()
        };
        match candidates[..] {
            [only] => only,
            _ => candidates.into_iter().rev().max_by_key(found).unwrap_or(Language::English),
        }
    }
}
