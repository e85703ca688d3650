//! How accurate are the labels that are accepted unseen, for each share that is accepted?

use serde::{Deserialize, Serialize};

const STEPS: usize = 100;

/// What follows from accepting every label whose confidence is at least `threshold`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CoveragePoint {
    pub threshold: f32,
    /// The labels accepted.
    pub documents: usize,
    /// Their share of all labels, from 0 to 1.
    pub coverage: f64,
    /// The share of them that is expected to be right, from 0 to 1: their mean confidence.
    pub accuracy: f64,
    /// The held-out training documents that were at least as confident.
    pub held_out: usize,
    /// How many of those were right.
    pub held_out_right: usize,
}

/// A point for about each hundredth of the labels, by rising coverage; the last accepts all.
/// `held_out` has a confidence, and whether the label was right.
pub fn coverage_curve(
    confidences: impl Iterator<Item = f32>,
    held_out: &[(f32, bool)],
) -> Vec<CoveragePoint> {
    let mut confidences: Vec<f32> = confidences.collect();
    confidences.sort_by(|one, other| other.total_cmp(one));
    let (mut points, mut documents, mut sum) = (Vec::new(), 0, 0.0);
    // A threshold cannot part labels that are equally confident.
    for equals in confidences.chunk_by(|one, other| one == other) {
        let (threshold, step) = (equals[0], documents * STEPS / confidences.len());
        documents += equals.len();
        sum += f64::from(threshold) * equals.len() as f64;
        if documents * STEPS / confidences.len() > step {
            let accepted = held_out.iter().filter(|&&(confidence, _)| confidence >= threshold);
            points.push(CoveragePoint {
                threshold,
                documents,
                coverage: documents as f64 / confidences.len() as f64,
                accuracy: sum / documents as f64,
                held_out: accepted.clone().count(),
                held_out_right: accepted.filter(|&&(_, is_right)| is_right).count(),
            });
        }
    }
    points
}
