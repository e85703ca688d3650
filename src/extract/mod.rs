//! Which times does a text mention, and when did the thing it reports happen?
//!
//! This is TimeExtractor of Llidó et al. TagTime (`tag`) reads a language's tables and codes each
//! expression as a [`CodTemp`]. ModelTimex (`model`) resolves the codes and knows no language.

mod code;
mod event_time;
mod languages;
mod model;
mod order;
mod tag;
mod timex;

pub use code::{
    Amount, Clock, CodTemp, DayPart, Direction, Holiday, Link, Measure, Reference, Season, Sense, Year,
    YearPart,
};
pub use event_time::{EventOptions, EventTime, entity_vector, event_time, mentioned_runs};
pub use languages::{LANGUAGES, query_phrases, supports};
pub use order::order_evidence;
use serde::{Deserialize, Serialize};
pub use timex::{Anchor, Kind, Reason, Timex};

use crate::text::Language;
use crate::time::Date;

/// All that is known of a text besides its words.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Context {
    pub language: Language,
    pub published: Option<Date>,
    /// Whether 04/09 is in September. `None` follows the evidence in the text, else the language.
    pub day_first: Option<bool>,
}

/// The time expressions of a text, in order and not overlapping.
///
/// ```
/// # use tidemark::{extract::{Context, extract}, text::Language, time::{Date, Unit}};
/// let published = Date::containing(Unit::Day, 1999, 6, 1);
/// let found = extract("It rained yesterday.", Context { language: Language::English, published, day_first: None });
/// assert_eq!((found[0].span.clone(), found[0].value.as_str()), (10..19, "1999-05-31"));
/// ```
pub fn extract(text: &str, context: Context) -> Vec<Timex> {
    let tables = languages::tables(context.language);
    let day_first = context.day_first.unwrap_or_else(|| match order_evidence(text) {
        (day_first, month_first) if day_first == month_first => tables.day_first,
        (day_first, month_first) => day_first > month_first,
    });
    model::resolve(tag::tag(text, &tables.grammar, day_first), context.published)
}
