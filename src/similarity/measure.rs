//! The paper's three similarities, with their weights and thresholds.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Times, closeness, minkowski, time_cosine};
use crate::error::{Result, require_within};
use crate::text::Weighting;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Similarity {
    Terms,
    TimeCosine,
    EventTime,
}

impl Similarity {
    pub fn title(self) -> &'static str {
        match self {
            Self::Terms => "No time",
            Self::TimeCosine => "Time-Cosine",
            Self::EventTime => "Event-Time",
        }
    }
}

/// The two readings of Time-Cosine.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Combination {
    /// Terms and time must each pass their own threshold, and equation 3 ranks what passes.
    #[default]
    Thresholds,
    /// Equation 3 must pass the term threshold.
    Sum,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Measure {
    pub weighting: Weighting,
    /// β_t.
    pub term_threshold: f32,
    /// β_f.
    pub time_threshold: f32,
    /// β_et, a bound on g of the distance between event times.
    pub event_threshold: f32,
    /// W_t.
    pub term_weight: f32,
    /// W_f.
    pub time_weight: f32,
    pub combination: Combination,
    /// ρ of equation 7.
    pub rho: f32,
}

impl Default for Measure {
    fn default() -> Self {
        Self {
            weighting: Weighting::TfIdf,
            term_threshold: 0.26,
            time_threshold: 0.14,
            event_threshold: 0.36,
            term_weight: 0.8,
            time_weight: 0.2,
            combination: Combination::default(),
            rho: 0.2,
        }
    }
}

impl Measure {
    pub fn check(&self) -> Result<()> {
        require_within("The term threshold", self.term_threshold, 0.0..=1.0)?;
        require_within("The time threshold", self.time_threshold, 0.0..=1.0)?;
        require_within("The event-time threshold", self.event_threshold, 0.0..=1.0)?;
        require_within("The weight of terms", self.term_weight, 0.0..=1.0)?;
        require_within("The weight of time", self.time_weight, 0.0..=1.0)?;
        require_within("rho", self.rho, 0.0..=0.5)
    }

    /// Equations 2, 3 and 6, given the cosine of the terms. `None` where time rules the pair out.
    pub fn score(&self, similarity: Similarity, cosine: f32, one: &Times, other: &Times) -> Option<f32> {
        match similarity {
            Similarity::Terms => Some(cosine),
            Similarity::TimeCosine => {
                let time = time_cosine(&one.entities, &other.entities, self.rho);
                (self.combination == Combination::Sum || time > self.time_threshold)
                    .then_some(self.term_weight * cosine + self.time_weight * time)
            }
            Similarity::EventTime => (closeness(minkowski(one.event?, other.event?, self.rho))
                > self.event_threshold)
                .then_some(cosine),
        }
    }

    /// The most that [`score`](Self::score) can give for this cosine.
    pub fn ceiling(&self, similarity: Similarity, cosine: f32) -> f32 {
        match similarity {
            Similarity::TimeCosine => self.term_weight * cosine + self.time_weight,
            Similarity::Terms | Similarity::EventTime => cosine,
        }
    }

    /// Whether a cosine and the score made from it are enough to join a cluster.
    pub fn suffices(&self, similarity: Similarity, cosine: f32, score: f32) -> bool {
        let is_summed = similarity == Similarity::TimeCosine && self.combination == Combination::Sum;
        (if is_summed { score } else { cosine }) > self.term_threshold
    }
}
