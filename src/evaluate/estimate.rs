//! What an unfinished evaluation will come to, judged from the documents tested so far.

use serde::{Deserialize, Serialize};

use super::{Confusion, Protocol, Scores, SplitReport};
use crate::classify::Method;
use crate::collection::ClassId;

/// The standard errors on each side of a 95% interval.
const Z: f64 = 1.96;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Estimate {
    pub method: Method,
    pub scores: Scores,
    /// Half the width of each 95% interval.
    pub margins: Scores,
    pub tested: u32,
}

impl Estimate {
    /// `tested` has, for each split, the outcome on all its test documents or on a random sample.
    /// Folds are alike, so any of them stands for the rest; cut points are not, so each must have one.
    pub(super) fn new(
        method: Method,
        protocol: Protocol,
        splits: &[SplitReport],
        tested: &[Option<&Confusion>],
    ) -> Option<Self> {
        let known: Vec<_> =
            splits.iter().zip(tested).filter_map(|(split, &one)| Some((split, one?))).collect();
        if known.len() < if protocol == Protocol::Folds { 1 } else { splits.len() } {
            return None;
        }
        let tested: u32 = known.iter().map(|(_, confusion)| confusion.documents()).sum();
        let all: usize = splits.iter().map(|split| split.test).sum();
        let variances = known.iter().map(|(split, confusion)| {
            let untested = match protocol {
                Protocol::Folds => 1.0 - f64::from(tested) / all as f64,
                Protocol::Forward => 1.0 - f64::from(confusion.documents()) / split.test as f64,
            };
            variances(confusion).map(|variance| variance * untested)
        });
        let sums = variances.fold([0.0; 2], |sums, each| [sums[0] + each[0], sums[1] + each[1]]);
        let [macro_f1, accuracy] = sums.map(|sum| 100.0 * Z * sum.sqrt() / known.len() as f64);
        let scores = Scores::mean(known.iter().map(|(_, confusion)| confusion.scores()));
        Some(Self { method, scores, margins: Scores { macro_f1, accuracy }, tested })
    }
}

/// Of macro-F1 and of accuracy, by the delta method on the cells' shares.
fn variances(confusion: &Confusion) -> [f64; 2] {
    let (classes, documents) = (confusion.classes(), f64::from(confusion.documents()));
    let place = |class: ClassId| classes.partition_point(|scores| scores.class < class);
    let mut mentions = vec![0.0; classes.len()];
    for &(gold, predicted, count) in &confusion.0 {
        [gold, predicted].into_iter().for_each(|class| mentions[place(class)] += f64::from(count));
    }
    // F1 = 2 · right / mentions, so one more document moves it by this much for each mention.
    let pull =
        |class, is_right| (f64::from(is_right) - classes[place(class)].f1 / 100.0) / mentions[place(class)];
    let squares = confusion.0.iter().map(|&(gold, predicted, count)| {
        let step =
            (pull(gold, gold == predicted) + pull(predicted, gold == predicted)) / classes.len() as f64;
        f64::from(count) * step * step
    });
    let accuracy = confusion.scores().accuracy / 100.0;
    [squares.sum(), accuracy * (1.0 - accuracy) / documents]
}
