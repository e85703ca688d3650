use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Confusion, Split, SweepPoint};
use crate::classify::{Candidate, Method, Prediction, Pruning};
use crate::collection::{ClassId, Dataset};
use crate::time::{Moment, Unit};

/// What one classifier did on one split.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Trial {
    /// The method asked for, which under `auto` is not the candidate's.
    pub method: Method,
    pub candidate: Candidate,
    /// For each test document.
    pub predicted: Vec<ClassId>,
    pub confusion: Confusion,
    /// The test scores of every k that was tried.
    pub sweep: Vec<SweepPoint>,
    /// The documents tested, and those got right, in each moment.
    pub by_moment: BTreeMap<Moment, (u32, u32)>,
    pub pruning: Pruning,
    /// Shared with the other methods of its family. Filled in by whoever has a clock.
    pub seconds: f64,
}

impl Split {
    pub fn confusion(&self, dataset: &Dataset, predictions: &[Prediction]) -> Confusion {
        Confusion::count(
            self.test
                .iter()
                .zip(predictions)
                .map(|(&document, prediction)| (dataset.gold(document), prediction.class)),
        )
    }
}

impl Trial {
    pub fn new(
        dataset: &Dataset,
        split: &Split,
        unit: Unit,
        candidate: Candidate,
        predictions: &[Prediction],
    ) -> Self {
        let mut by_moment: BTreeMap<Moment, (u32, u32)> = BTreeMap::new();
        for (&document, prediction) in split.test.iter().zip(predictions) {
            if let Some(date) = dataset.date(document) {
                let (documents, correct) = by_moment.entry(date.moment_in(unit)).or_default();
                *documents += 1;
                *correct += u32::from(prediction.class == dataset.gold(document));
            }
        }
        Self {
            method: candidate.method,
            candidate,
            predicted: predictions.iter().map(|prediction| prediction.class).collect(),
            confusion: split.confusion(dataset, predictions),
            sweep: Vec::new(),
            by_moment,
            pruning: Pruning::default(),
            seconds: 0.0,
        }
    }
}
