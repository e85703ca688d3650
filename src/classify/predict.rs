use serde::{Deserialize, Serialize};

use super::{Adjustment, Candidate, ModelOptions, Training};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::Result;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub class: ClassId,
    pub runner_up: Option<ClassId>,
    /// How far the best score is above the second.
    pub margin: f32,
}

/// Fits candidates of one family on `train`, and visits each of the `test` documents, in no given
/// order, with its place and each candidate's class scores.
pub fn score(
    dataset: &Dataset,
    train: &[DocumentId],
    test: &[DocumentId],
    candidates: &[Candidate],
    options: ModelOptions,
    mut visit: impl FnMut(usize, &[Vec<f32>]),
) -> Result<()> {
    let Some(family) = candidates.first().and_then(|candidate| candidate.method.family()) else {
        return Ok(());
    };
    let use_time = candidates.iter().any(|candidate| candidate.method.adjustment() != Adjustment::None);
    let training = Training::new(dataset, train, options, use_time)?;
    let mut classifier = super::fit(family, &training, candidates)?;
    let vectors = training.weigher.vectors(test.iter().map(|&document| dataset.terms(document)));

    let mut order: Vec<_> =
        test.iter().map(|&document| training.reference_of(dataset.date(document))).zip(0..).collect();
    order.sort_unstable();
    let mut scores = vec![vec![0.0; dataset.class_count]; candidates.len()];
    for contemporaries in order.chunk_by(|one, other| one.0 == other.0) {
        classifier.refer_to(&training.weights_at(contemporaries[0].0));
        for &(_, place) in contemporaries {
            scores.iter_mut().for_each(|row| row.fill(0.0));
            if !vectors.row(place).is_empty() {
                classifier.score(vectors.row(place), &mut scores);
            }
            visit(place, &scores);
        }
    }
    Ok(())
}

/// Each candidate's predictions for `test`. Ties go to the larger class, so a document with no
/// known term gets the largest.
pub fn predict(
    dataset: &Dataset,
    train: &[DocumentId],
    test: &[DocumentId],
    candidates: &[Candidate],
    options: ModelOptions,
) -> Result<Vec<Vec<Prediction>>> {
    let sizes = dataset.class_sizes(train.iter().copied());
    let mut known: Vec<ClassId> =
        (0..).map(ClassId).zip(&sizes).filter(|&(_, &size)| size > 0).map(|(class, _)| class).collect();
    known.sort_by_key(|class| std::cmp::Reverse(sizes[class.index()]));

    let mut predictions =
        vec![
            vec![Prediction { class: ClassId(0), runner_up: None, margin: 0.0 }; test.len()];
            candidates.len()
        ];
    score(dataset, train, test, candidates, options, |place, scores| {
        predictions
            .iter_mut()
            .zip(scores)
            .for_each(|(predictions, scores)| predictions[place] = decide(scores, &known));
    })?;
    Ok(predictions)
}

fn decide(scores: &[f32], known: &[ClassId]) -> Prediction {
    let score = |class: ClassId| scores[class.index()];
    let higher = |best, other| if score(other) > score(best) { other } else { best };
    let class = known.iter().copied().reduce(higher).expect("there are training documents");
    let runner_up = known.iter().copied().filter(|&other| other != class).reduce(higher);
    Prediction { class, runner_up, margin: runner_up.map_or(0.0, |second| score(class) - score(second)) }
}
