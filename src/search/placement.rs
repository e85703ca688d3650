//! How a document's time must lie to the time that was asked for.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::similarity::Days;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Placement {
    During,
    Overlaps,
    Before,
    After,
    /// Before or during.
    Until,
    /// During or after.
    Since,
}

impl Placement {
    pub fn in_words(self) -> String {
        if self == Self::Overlaps { "overlapping".into() } else { self.to_string() }
    }

    /// `None` if `time` does not lie so. Else up to 1: less for a time that only partly overlaps, or
    /// that lies years beyond.
    pub fn fit(self, time: Days, asked: Days) -> Option<f32> {
        let holds = match self {
            Self::During => asked.first <= time.first && time.last <= asked.last,
            Self::Overlaps => {
                return (time.overlap(asked) >= 0)
                    .then(|| (time.overlap(asked) + 1) as f32 / (time.length() + 1) as f32);
            }
            Self::Before => time.last < asked.first,
            Self::After => time.first > asked.last,
            Self::Until => time.last <= asked.last,
            Self::Since => time.first >= asked.first,
        };
        holds.then(|| 0.8 + 0.2 / (1.0 + time.gap_to(asked) as f32 / 365.0))
    }
}
