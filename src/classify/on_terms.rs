//! Running the classifiers that work on vectors of terms.

use super::{Candidate, Training};
use crate::error::Result;
use crate::text::{Row, Sparse};
use crate::time::Date;

/// Hears a query's place, a candidate's place, and the candidate's score of each class.
pub type Visit<'a> = &'a mut dyn FnMut(usize, usize, &[f32]);

/// Fits candidates of one family, which share most of their work, and scores each query with each.
pub(super) type Scorer = fn(&Training, &[Candidate], &Queries, Visit) -> Result<()>;

/// The documents to score that have a known term.
pub(super) struct Queries {
    pub vectors: Sparse<f32>,
    /// Each one's reference moment and its place, ascending.
    order: Vec<(Option<usize>, usize)>,
}

impl Queries {
    /// Each reference moment, with the places and vectors of its queries.
    pub fn by_moment(
        &self,
    ) -> impl Iterator<Item = (Option<usize>, impl Iterator<Item = (usize, Row<'_, f32>)>)> {
        self.order.chunk_by(|one, other| one.0 == other.0).map(|contemporaries| {
            (contemporaries[0].0, contemporaries.iter().map(|&(_, place)| (place, self.vectors.row(place))))
        })
    }
}

/// Scores each query with each candidate, in no given order. The scores are all zero for a query
/// with no known term.
pub(super) fn score_on_terms(
    training: &Training,
    candidates: &[Candidate],
    queries: &[(Row<u16>, Option<Date>)],
    visit: Visit,
) -> Result<()> {
    let vectors = training.weigher.vectors(queries.iter().map(|query| query.0));
    let (mut order, nothing) = (Vec::new(), vec![0.0; training.class_sizes.len()]);
    for (place, &(_, date)) in queries.iter().enumerate() {
        if vectors.row(place).is_empty() {
            (0..candidates.len()).for_each(|candidate| visit(place, candidate, &nothing));
        } else {
            order.push((training.reference_of(date), place));
        }
    }
    order.sort_unstable();
    let score = candidates[0].method.scorer().expect("a method on terms has a file");
    score(training, candidates, &Queries { vectors, order }, visit)
}
