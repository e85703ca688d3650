//! A tagged text, ready to be read: all in words, so that a front end needs no part of the extractor.

use serde::{Deserialize, Serialize};

use super::tagging::keys;
use super::{ExpressionKey, Tagged};
use crate::extract::{EventTime, Timex, entity_vector, supports};
use crate::text::Language;
use crate::time::{Date, Period};

/// A long text is read in parts of about this size.
const PART_BYTES: usize = 12_000;
const ENTITIES_LISTED: usize = 12;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Annotated {
    pub name: String,
    pub published: Option<Date>,
    pub language: Language,
    /// Otherwise only dates in figures were looked for.
    pub has_grammar: bool,
    pub part: usize,
    pub parts: usize,
    /// Each expression with the text before it, and then the text after the last.
    pub expressions: Vec<(String, Expression)>,
    pub ending: String,
    pub event: Option<EventTime>,
    /// The heaviest of the whole document's time entities, in order of time.
    pub entities: Vec<WeightedEntity>,
    pub entities_left_out: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Expression {
    pub key: ExpressionKey,
    pub origin: Origin,
    pub kind: String,
    pub value: String,
    /// In the paper's notation.
    pub entity: Option<String>,
    pub code: String,
    pub anchor: String,
    pub unresolved: Option<String>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Origin {
    Found,
    Corrected,
    Removed,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WeightedEntity {
    pub entity: String,
    pub period: Period,
    pub weight: u32,
}

impl Annotated {
    pub fn new(name: &str, tagged: &Tagged, part: usize) -> Self {
        let text = tagged.text;
        let holds = |timexes: &[Timex], other: &Timex| {
            timexes.binary_search_by_key(&other.span.start, |timex| timex.span.start).is_ok()
        };
        let kept = tagged.timexes.iter().map(|timex| {
            (timex, if holds(&tagged.overruled, timex) { Origin::Corrected } else { Origin::Found })
        });
        let removed = tagged
            .overruled
            .iter()
            .filter(|timex| !holds(&tagged.timexes, timex))
            .map(|timex| (timex, Origin::Removed));
        let mut all: Vec<(&Timex, Origin)> = kept.chain(removed).collect();
        all.sort_by_key(|(timex, _)| timex.span.start);

        // A part starts after a space if one is near, and never inside an expression.
        let boundary = |part: usize| {
            let rough = text.floor_char_boundary(part * PART_BYTES);
            let near = &text[rough..text.floor_char_boundary(rough + 40)];
            let at = if part == 0 { 0 } else { rough + near.find(' ').map_or(0, |space| space + 1) };
            all.iter().find(|(timex, _)| timex.span.contains(&at)).map_or(at, |(timex, _)| timex.span.start)
        };
        let parts = text.len().div_ceil(PART_BYTES).max(1);
        let part = part.min(parts - 1);
        let (mut read, end) = (boundary(part), boundary(part + 1));
        let (mut key_of, mut expressions) = (keys(text), Vec::new());
        for &(timex, origin) in all.iter().take_while(|(timex, _)| timex.span.start < end) {
            let key = key_of(timex);
            if timex.span.start >= read {
                expressions
                    .push((text[read..timex.span.start].to_owned(), Expression::new(key, timex, origin)));
                read = timex.span.end;
            }
        }

        let vector = entity_vector(&tagged.timexes).into_iter();
        let mut entities: Vec<_> = vector
            .filter_map(|(entity, weight)| {
                Some(WeightedEntity { entity: entity.to_string(), period: entity.period()?, weight })
            })
            .collect();
        let entities_left_out = entities.len().saturating_sub(ENTITIES_LISTED);
        entities.sort_by_key(|entity| std::cmp::Reverse(entity.weight));
        entities.truncate(ENTITIES_LISTED);
        entities.sort_by_key(|entity| entity.period);
        Self {
            name: name.into(),
            published: tagged.published,
            language: tagged.language,
            has_grammar: supports(tagged.language),
            part,
            parts,
            expressions,
            ending: text[read..end].into(),
            event: tagged.event,
            entities,
            entities_left_out,
        }
    }
}

impl Expression {
    fn new(key: ExpressionKey, timex: &Timex, origin: Origin) -> Self {
        Self {
            key,
            origin,
            kind: timex.kind.to_string(),
            value: timex.value.clone(),
            entity: timex.entity.map(|entity| entity.to_string()),
            code: timex.code.to_string(),
            anchor: timex.anchor.to_string(),
            unresolved: timex.unresolved.map(|reason| reason.to_string()),
        }
    }
}
