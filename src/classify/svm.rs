//! The plain SVM of the paper's Table III, on the same vectors as Rocchio and KNN.

use super::solver::{Problem, Weights};
use super::{Classifier, TimeWeights, Training};
use crate::error::{Error, Result};
use crate::text::Row;

const MAX_WEIGHTS: usize = 400_000_000;

pub struct Svm(Weights);

impl Svm {
    pub fn fit(training: &Training) -> Result<Self> {
        let classes = training.class_sizes.len();
        if classes.saturating_mul(training.term_count) > MAX_WEIGHTS {
            return Err(Error::too_large("The SVM's number of classes times terms", "400 million"));
        }
        let problem = Problem {
            vectors: &training.vectors,
            features: training.term_count,
            classes: &training.classes,
            cost: 1.0,
            emphasis: &vec![1.0; classes],
            constant: 1.0,
            scaled: 0,
            most_passes: 200,
            seed: training.seed,
        };
        Ok(Self(problem.solve()))
    }
}

impl Classifier for Svm {
    fn refer_to(&mut self, _: TimeWeights) {}

    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]) {
        scores.iter_mut().for_each(|scores| self.0.add_scores(document.iter(), scores));
    }
}
