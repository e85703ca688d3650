//! Running Rocchio, KNN or the plain SVM, which all work on vectors of terms.

use super::{Candidate, Classifier, Family, Training, knn, rocchio, svm};
use crate::error::Result;
use crate::text::Row;
use crate::time::Date;

/// Hears a query's place, a candidate's place, and the candidate's score of each class.
pub type Visit<'a> = &'a mut dyn FnMut(usize, usize, &[f32]);

/// Fits candidates of one family and scores each query, in no given order. The scores are all zero
/// for a query with no known term. Neighbouring candidates with the same factor share their work.
pub(super) fn score_on_terms(
    training: &Training,
    candidates: &[Candidate],
    queries: &[(Row<u16>, Option<Date>)],
    visit: Visit,
) -> Result<()> {
    let vectors = training.weigher.vectors(queries.iter().map(|query| query.0));
    let mut order: Vec<_> = queries.iter().map(|query| training.reference_of(query.1)).zip(0..).collect();
    order.sort_unstable();
    let mut first = 0;
    for candidates in candidates.chunk_by(|one, other| one.factor == other.factor) {
        let mut classifier: Box<dyn Classifier> = match candidates[0].method.family() {
            Some(Family::Rocchio) => Box::new(rocchio::Rocchio::fit(training, candidates)),
            Some(Family::Knn) => Box::new(knn::Knn::fit(training, candidates)),
            _ => Box::new(svm::Svm::fit(training)?),
        };
        let mut scores = vec![vec![0.0; training.class_sizes.len()]; candidates.len()];
        for contemporaries in order.chunk_by(|one, other| one.0 == other.0) {
            classifier.refer_to(training.weights_at(contemporaries[0].0, candidates[0].factor));
            for &(_, place) in contemporaries {
                scores.iter_mut().for_each(|row| row.fill(0.0));
                if !vectors.row(place).is_empty() {
                    classifier.score(vectors.row(place), &mut scores);
                }
                (first..).zip(&scores).for_each(|(candidate, scores)| visit(place, candidate, scores));
            }
        }
        first += candidates.len();
    }
    Ok(())
}
