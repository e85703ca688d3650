//! Which class does a document belong to? One file a classifier, behind [`Classifier`].

mod knn;
mod method;
mod predict;
mod rocchio;
mod svm;
mod training;

pub use method::{Adjustment, Candidate, Family, Method};
pub use predict::{Prediction, predict, score};
pub use training::{ModelOptions, Training};

use crate::error::Result;
use crate::text::Row;

/// A fitted model that scores several candidates of one family at once, since they share most of
/// their work.
trait Classifier {
    /// Sets λ for each slot of the training timeline, for the documents scored from now on.
    fn refer_to(&mut self, weights: &[f32]);

    /// Fills one row of class scores for each candidate. The rows start at zero.
    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]);
}

/// The candidates must all be of the given family.
fn fit<'a>(
    family: Family,
    training: &'a Training,
    candidates: &'a [Candidate],
) -> Result<Box<dyn Classifier + 'a>> {
    Ok(match family {
        Family::Rocchio => Box::new(rocchio::Rocchio::fit(training, candidates)),
        Family::Knn => Box::new(knn::Knn::fit(training, candidates)),
        Family::Svm => Box::new(svm::Svm::fit(training)?),
    })
}
