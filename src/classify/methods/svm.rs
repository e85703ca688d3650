//! The plain SVM of the paper's Table III, on the same vectors as Rocchio and KNN.

use crate::classify::on_terms::{Queries, Visit};
use crate::classify::solver::Problem;
use crate::classify::{Candidate, Training};
use crate::error::{Error, Result};
use crate::text::Row;

const MAX_WEIGHTS: usize = 400_000_000;

pub fn score(training: &Training, candidates: &[Candidate], queries: &Queries, visit: Visit) -> Result<()> {
    let classes = training.class_sizes.len();
    if classes.saturating_mul(training.term_count) > MAX_WEIGHTS {
        return Err(Error::too_large("The SVM's number of classes times terms", "400 million"));
    }
    // A training document's vector has all its terms, so only the values need room of their own.
    let mut values = Vec::with_capacity(training.counts.iter().map(|counts| counts.len()).sum());
    let mut vector = Vec::new();
    for document in 0..training.counts.len() {
        training.vector(document, &mut vector);
        values.extend(vector.drain(..).map(|(_, value)| value));
    }
    let mut rest = values.as_slice();
    let vectors = training.counts.iter().map(|counts| Row {
        columns: counts.columns,
        values: rest.split_off(..counts.len()).expect("each term has a value"),
    });
    let problem = Problem {
        vectors: &vectors.collect::<Vec<_>>(),
        features: training.term_count,
        classes: &training.classes,
        cost: 1.0,
        emphasis: &vec![1.0; classes],
        constant: 1.0,
        scaled: 0,
        most_passes: 200,
        seed: training.seed,
    };
    let (weights, mut scores) = (problem.solve(), vec![0.0; classes]);
    for (place, vector) in queries.by_moment().flat_map(|(_, queries)| queries) {
        scores.fill(0.0);
        weights.add_scores(vector.iter(), &mut scores);
        (0..candidates.len()).for_each(|candidate| visit(place, candidate, &scores));
    }
    Ok(())
}
