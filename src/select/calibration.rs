use serde::{Deserialize, Serialize};

/// The chance that a label is right, as a logistic function of its margin (Platt, 1999).
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Calibration {
    slope: f64,
    intercept: f64,
}

impl Calibration {
    /// From held-out margins and whether each label was right. With none, every label gets one half.
    pub fn fit(outcomes: &[(f32, bool)]) -> Self {
        // A Gaussian prior keeps a handful of outcomes from promising certainty.
        const PRIOR: f64 = 0.25;
        let total: f64 = outcomes.iter().map(|&(margin, _)| f64::from(margin)).sum();
        let scale = if total > 0.0 { outcomes.len() as f64 / total } else { 0.0 };
        let (mut slope, mut intercept) = (0.0, 0.0);
        for _ in 0..20 {
            let (mut by_slope, mut by_intercept) = (PRIOR * slope, PRIOR * intercept);
            let (mut squares, mut cross, mut ones) = (PRIOR, 0.0, PRIOR);
            for &(margin, right) in outcomes {
                let x = f64::from(margin) * scale;
                let chance = logistic(slope * x + intercept);
                let (error, spread) = (chance - f64::from(right), chance * (1.0 - chance));
                (by_slope, by_intercept) = (by_slope + error * x, by_intercept + error);
                (squares, cross, ones) = (squares + spread * x * x, cross + spread * x, ones + spread);
            }
            // One step of Newton's method.
            let determinant = squares * ones - cross * cross;
            let step = (
                (ones * by_slope - cross * by_intercept) / determinant,
                (squares * by_intercept - cross * by_slope) / determinant,
            );
            (slope, intercept) = (slope - step.0, intercept - step.1);
            if step.0.abs() + step.1.abs() < 1e-4 {
                break;
            }
        }
        Self { slope: slope * scale, intercept }
    }

    pub fn confidence(self, margin: f32) -> f32 {
        logistic(self.slope * f64::from(margin) + self.intercept) as f32
    }
}

fn logistic(x: f64) -> f64 {
    1.0 / (1.0 + libm::exp(-x))
}
