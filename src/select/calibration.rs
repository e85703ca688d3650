//! From scores to chances, by logistic regression on held-out documents (after Platt, 1999).

use std::array::from_fn;

use serde::{Deserialize, Serialize};

use super::Label;
use crate::classify::{Prediction, Ranking};
use crate::collection::ClassId;

/// A constant, and the signs of a right answer.
const INPUTS: usize = 6;
type Inputs = [f64; INPUTS];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    first: Logistic,
    /// The chance that the runner-up is right, given that the first choice is wrong.
    second: Logistic,
}

fn inputs(prediction: Prediction) -> Inputs {
    let [best, second, third] = prediction.scores.map(f64::from);
    // Certainty levels off, since some labels are wrong however plain the text. The root and the
    // square let the curve bend, and the bound keeps the square from ruling far outside what was seen.
    let height = best.clamp(-1.5, 1.5);
    [1.0, best - second, (best - second).sqrt(), second - third, height, height * height]
}

impl Calibration {
    /// From held-out predictions with their true classes. With none, every label gets one half.
    pub fn fit(outcomes: impl Iterator<Item = (Prediction, ClassId)> + Clone) -> Self {
        let seen = outcomes.filter(|(prediction, _)| !prediction.is_blind());
        let first = seen.clone().map(|(prediction, gold)| (inputs(prediction), prediction.class == gold));
        let wrong = seen.filter(|(prediction, gold)| prediction.class != *gold);
        let second = wrong.map(|(prediction, gold)| (inputs(prediction), prediction.runner_up == Some(gold)));
        Self { first: Logistic::fit(first.collect()), second: Logistic::fit(second.collect()) }
    }

    pub fn label(self, prediction: Prediction, ranking: &Ranking, has_known_words: bool) -> Label {
        let confidence = if prediction.is_blind() {
            ranking.share(prediction.class)
        } else {
            self.first.chance(inputs(prediction)) as f32
        };
        let runner_up = prediction.runner_up.map(|class| {
            let chance = match ranking.known_classes() {
                _ if prediction.is_blind() => ranking.share(class),
                2 => 1.0 - confidence,
                _ => (1.0 - confidence) * self.second.chance(inputs(prediction)) as f32,
            };
            (class, chance.min(confidence))
        });
        Label { class: prediction.class, confidence, runner_up, has_known_words }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
struct Logistic(Inputs);

impl Logistic {
    fn fit(mut outcomes: Vec<(Inputs, bool)>) -> Self {
        // A Gaussian prior keeps a handful of outcomes from promising certainty.
        const PRIOR: f64 = 0.25;
        // Classifiers score on different scales, and the prior must mean the same for all.
        let scales: Inputs = from_fn(|input| {
            let total: f64 = outcomes.iter().map(|(inputs, _)| inputs[input].abs()).sum();
            if total > 0.0 { outcomes.len() as f64 / total } else { 0.0 }
        });
        outcomes.iter_mut().for_each(|(inputs, _)| *inputs = from_fn(|input| inputs[input] * scales[input]));
        let mut fitted = Self([0.0; INPUTS]);
        for _ in 0..30 {
            let mut gradient: Inputs = fitted.0.map(|weight| PRIOR * weight);
            let mut hessian: [Inputs; INPUTS] =
                from_fn(|row| from_fn(|column| PRIOR * f64::from(row == column)));
            for &(inputs, is_right) in &outcomes {
                let chance = fitted.chance(inputs);
                for (row, input) in inputs.iter().enumerate() {
                    gradient[row] += (chance - f64::from(is_right)) * input;
                    hessian[row] = from_fn(|column| {
                        hessian[row][column] + chance * (1.0 - chance) * input * inputs[column]
                    });
                }
            }
            let step = solve(hessian, gradient);
            // Newton's method, held back so that it cannot overshoot.
            let length = step.iter().map(|part| part.abs()).sum::<f64>();
            fitted.0 = from_fn(|input| fitted.0[input] - step[input] / f64::max(length / 2.0, 1.0));
            if length < 1e-4 {
                break;
            }
        }
        Self(from_fn(|input| fitted.0[input] * scales[input]))
    }

    fn chance(self, inputs: Inputs) -> f64 {
        1.0 / (1.0 + libm::exp(-self.0.iter().zip(inputs).map(|(weight, input)| weight * input).sum::<f64>()))
    }
}

/// Gauss-Jordan elimination. The matrix is positive definite, so it needs no pivoting.
fn solve(mut matrix: [Inputs; INPUTS], mut values: Inputs) -> Inputs {
    for pivot in 0..INPUTS {
        for row in (0..INPUTS).filter(|&row| row != pivot) {
            let ratio = matrix[row][pivot] / matrix[pivot][pivot];
            matrix[row] = from_fn(|column| matrix[row][column] - ratio * matrix[pivot][column]);
            values[row] -= ratio * values[pivot];
        }
    }
    from_fn(|row| values[row] / matrix[row][row])
}
