use std::ops::Range;

use serde::{Deserialize, Serialize};
use strum::Display;

use super::CodTemp;
use super::model::{self, Stretch};
use crate::time::{Entity, Period};

/// One time expression, with its value in TIMEX3 and in the paper's model.
///
/// A range is two of them, whose codes have the links `Opens` and `Closes`.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Timex {
    /// Byte offsets in the text.
    pub span: Range<usize>,
    pub kind: Kind,
    /// TIMEX3, with X for what is unknown.
    pub value: String,
    pub entity: Option<Entity>,
    pub code: CodTemp,
    pub anchor: Anchor,
    pub unresolved: Option<Reason>,
}

/// The TIMEX3 type.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
#[strum(serialize_all = "UPPERCASE")]
pub enum Kind {
    Date,
    Time,
    Duration,
    Set,
}

/// What the value is counted from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
pub enum Anchor {
    #[strum(to_string = "none needed")]
    None,
    #[strum(to_string = "the publication date")]
    Publication,
    #[strum(to_string = "an earlier expression")]
    Earlier,
    #[strum(to_string = "an event")]
    Event,
}

/// Why an expression has no place on the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display)]
pub enum Reason {
    #[strum(to_string = "the publication date is not known")]
    NoPublicationDate,
    #[strum(to_string = "the publication date is not known precisely enough")]
    CoarsePublicationDate,
    #[strum(to_string = "no date precise enough is mentioned before it")]
    NoEarlierDate,
    #[strum(to_string = "it counts from an event, whose date is not known")]
    RelativeToEvent,
    #[strum(to_string = "the words name no definite time")]
    Vague,
    #[strum(to_string = "the calendar has no such date")]
    NoSuchDate,
}

impl Timex {
    /// The days that the value covers. For "since 1992" that is 1992; its entity runs on.
    pub fn period(&self) -> Option<Period> {
        match self.kind {
            Kind::Date | Kind::Time => {
                Stretch::parse(&self.value).map(Stretch::period).or_else(|| self.entity?.period())
            }
            Kind::Duration | Kind::Set => None,
        }
    }

    /// The same words with a value in TIMEX3 or the paper's notation, or `None` if it is neither.
    pub fn corrected(&self, value: &str) -> Option<Self> {
        let (kind, value, entity) = model::read_value(value.trim())?;
        Some(Self { kind, value, entity, anchor: Anchor::None, unresolved: None, ..self.clone() })
    }
}
