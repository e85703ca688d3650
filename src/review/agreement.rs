//! What a random sample, labelled blind, says of all the labels. Intervals are at 95%.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::collection::ClassId;

const Z: f64 = 1.959_963_984_540_054;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub value: f64,
    pub low: f64,
    pub high: f64,
}

impl Estimate {
    /// Wilson's score interval, which keeps its width where all or none are right.
    fn of_share(part: usize, whole: usize) -> Self {
        let (n, value) = (whole as f64, part as f64 / whole as f64);
        let centre = (value + Z * Z / (2.0 * n)) / (1.0 + Z * Z / n);
        let reach = Z * (value * (1.0 - value) / n + Z * Z / (4.0 * n * n)).sqrt() / (1.0 + Z * Z / n);
        Self { value, low: centre - reach, high: centre + reach }.map(|share| share.clamp(0.0, 1.0))
    }

    fn map(self, change: impl Fn(f64) -> f64) -> Self {
        Self { value: change(self.value), low: change(self.low), high: change(self.high) }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Agreement {
    pub documents: usize,
    pub accuracy: Estimate,
    /// Cohen's, with the accuracy's interval put on its scale. `None` when both sides used one and the same class.
    pub kappa: Option<Estimate>,
}

impl Agreement {
    /// From pairs of the user's class and the classifier's.
    pub fn new(pairs: &[(ClassId, ClassId)]) -> Option<Self> {
        let mut margins: BTreeMap<ClassId, (f64, f64)> = BTreeMap::new();
        for &(answer, predicted) in pairs {
            margins.entry(answer).or_default().0 += 1.0;
            margins.entry(predicted).or_default().1 += 1.0;
        }
        let n = pairs.len() as f64;
        let by_chance =
            margins.values().map(|(answers, predictions)| answers * predictions).sum::<f64>() / (n * n);
        let accuracy = Estimate::of_share(pairs.iter().filter(|pair| pair.0 == pair.1).count(), pairs.len());
        // κ = (p_o − p_e) / (1 − p_e)
        let kappa = (margins.len() > 1)
            .then(|| accuracy.map(|share| ((share - by_chance) / (1.0 - by_chance)).max(-1.0)));
        (!pairs.is_empty()).then_some(Self { documents: pairs.len(), accuracy, kappa })
    }
}

/// What is known of one class among some documents.
#[derive(Clone, Copy, Debug, Default)]
pub struct ShareEvidence {
    pub documents: usize,
    /// Those that the user did not review, and those of them in the sample.
    pub unreviewed: usize,
    pub sampled: usize,
    /// Those put in the class: by the user if reviewed, and else by the classifier.
    pub labelled: usize,
    /// In the sample: the class's documents that the classifier missed, and those it wrongly put in it.
    pub missed: usize,
    pub intruding: usize,
}

impl ShareEvidence {
    pub fn as_labelled(self) -> f64 {
        self.labelled as f64 / self.documents as f64
    }

    /// The share as labelled, plus the classifier's mean error in the sample. This difference
    /// estimator is unbiased however the classifier errs. Its interval is Bonett and Price's for
    /// paired proportions, narrowed by the part of the documents that the sample covers.
    pub fn corrected(self) -> Estimate {
        let (n, missed, intruding) = (self.sampled as f64, self.missed as f64, self.intruding as f64);
        let (known, unseen) = (missed - intruding, (self.unreviewed - self.sampled) as f64);
        let (up, down) = ((missed + 1.0) / (n + 2.0), (intruding + 1.0) / (n + 2.0));
        let variance = (up + down - (up - down) * (up - down)) / (n + 2.0);
        let reach = Z * (variance * unseen * self.unreviewed as f64).sqrt();
        let (value, centre) = (unseen * known / n.max(1.0), unseen * (up - down));
        Estimate { value, low: (centre - reach).min(value), high: (centre + reach).max(value) }
            .map(|errors| ((self.labelled as f64 + known + errors) / self.documents as f64).clamp(0.0, 1.0))
    }
}
