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
    /// The answers under each of them, where there are several.
    pub swept: Vec<Vec<ClassId>>,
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
        predicted: Vec<ClassId>,
    ) -> Self {
        let trial = Self {
            method: candidate.method,
            candidate,
            predicted,
            confusion: Confusion::default(),
            sweep: Vec::new(),
            swept: Vec::new(),
            by_moment: BTreeMap::new(),
            pruning: Pruning::default(),
            seconds: 0.0,
        };
        trial.tallied(dataset, split, unit)
    }

    /// With its answers counted, by class and by the moments of a unit.
    pub fn tallied(self, dataset: &Dataset, split: &Split, unit: Unit) -> Self {
        let (mut by_moment, mut answers) = (BTreeMap::<Moment, (u32, u32)>::new(), self.predicted.iter());
        for (date, run) in dataset.runs_of_one_date(&split.test) {
            let right =
                run.iter().zip(&mut answers).filter(|&(&document, &class)| class == dataset.gold(document));
            let right = right.count() as u32;
            if let Some(date) = date {
                let sums = by_moment.entry(date.moment_in(unit)).or_default();
                *sums = (sums.0 + run.len() as u32, sums.1 + right);
            }
        }
        let golds = split.test.iter().map(|&document| dataset.gold(document));
        Self { confusion: Confusion::count(golds.zip(self.predicted.iter().copied())), by_moment, ..self }
    }

    /// As it would have been with one k of its sweep, but not yet [tallied](Self::tallied).
    pub fn at_k(&self, k: usize) -> Option<Self> {
        let (&point, predicted) = self.sweep.iter().zip(&self.swept).find(|(point, _)| point.k == k)?;
        let candidate = Candidate { k: Some(k), ..self.candidate };
        Some(Self {
            candidate,
            predicted: predicted.clone(),
            sweep: vec![point],
            swept: Vec::new(),
            ..self.clone()
        })
    }
}
