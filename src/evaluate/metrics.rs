use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::collection::ClassId;

/// Both in percent.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Scores {
    pub macro_f1: f64,
    pub accuracy: f64,
}

/// In percent. A ratio with nothing to divide by is zero.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassScores {
    pub class: ClassId,
    pub documents: u32,
    pub precision: f64,
    pub recall: f64,
    pub f1: f64,
}

/// The cells of a confusion matrix that are not zero: true class, predicted class and count.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Confusion(pub Vec<(ClassId, ClassId, u32)>);

pub(super) fn percent(part: u32, whole: u32) -> f64 {
    100.0 * f64::from(part) / f64::from(whole.max(1))
}

impl Confusion {
    /// From pairs of a true and a predicted class.
    pub fn count(pairs: impl Iterator<Item = (ClassId, ClassId)>) -> Self {
        Self::sum(pairs.map(|(gold, predicted)| (gold, predicted, 1)))
    }

    pub fn sum(cells: impl Iterator<Item = (ClassId, ClassId, u32)>) -> Self {
        let mut sums: foldhash::HashMap<_, u32> = Default::default();
        cells.for_each(|(gold, predicted, count)| *sums.entry((gold, predicted)).or_default() += count);
        let mut cells: Vec<_> =
            sums.into_iter().map(|((gold, predicted), count)| (gold, predicted, count)).collect();
        cells.sort_unstable();
        Self(cells)
    }

    pub fn documents(&self) -> u32 {
        self.0.iter().map(|cell| cell.2).sum()
    }

    /// Every class that occurs or is predicted.
    pub fn classes(&self) -> Vec<ClassScores> {
        let mut tallies: BTreeMap<ClassId, [u32; 3]> = BTreeMap::new();
        for &(gold, predicted, count) in &self.0 {
            tallies.entry(gold).or_default()[0] += count;
            tallies.entry(predicted).or_default()[1] += count;
            tallies.entry(gold).or_default()[2] += if gold == predicted { count } else { 0 };
        }
        let scores = tallies.into_iter().map(|(class, [documents, predicted, correct])| ClassScores {
            class,
            documents,
            precision: percent(correct, predicted),
            recall: percent(correct, documents),
            f1: percent(2 * correct, documents + predicted),
        });
        scores.collect()
    }

    pub fn scores(&self) -> Scores {
        let classes = self.classes();
        let correct = self.0.iter().filter(|(gold, predicted, _)| gold == predicted).map(|cell| cell.2).sum();
        Scores {
            macro_f1: classes.iter().map(|class| class.f1).sum::<f64>() / classes.len().max(1) as f64,
            accuracy: percent(correct, self.documents()),
        }
    }
}

impl Scores {
    pub fn mean(scores: impl Iterator<Item = Self> + Clone) -> Self {
        let count = scores.clone().count().max(1) as f64;
        Self {
            macro_f1: scores.clone().map(|scores| scores.macro_f1).sum::<f64>() / count,
            accuracy: scores.map(|scores| scores.accuracy).sum::<f64>() / count,
        }
    }
}
