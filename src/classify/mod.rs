//! Which class does a document belong to, and why? A [`Model`] is fitted to any [`Candidate`].

mod candidate;
mod evidence;
mod features;
mod knn;
mod method;
mod model;
mod on_terms;
mod prediction;
mod rich_svm;
mod rocchio;
mod solver;
mod svm;
mod training;
mod views;
mod windows;

pub use candidate::{Candidate, Shape};
pub use evidence::{Evidence, Precedent};
pub use features::{Budget, Pruning};
pub use method::{Adjustment, Family, Method};
pub use model::{Model, predict};
pub use prediction::{Prediction, Ranking};
pub use training::{FactorShape, ModelOptions};

use crate::text::Row;
use training::{TimeWeights, Training};

/// A classifier on terms. It scores several candidates of one family at once, since they share most
/// of their work.
trait Classifier {
    /// Sets λ for the documents scored from now on.
    fn refer_to(&mut self, weights: TimeWeights);

    /// Fills one row of class scores for each candidate. The rows start at zero.
    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]);
}
