use serde::{Deserialize, Serialize};

use super::{Calibration, validation_split};
use crate::classify::{Candidate, Family, Method, ModelOptions, predict};
use crate::collection::Dataset;
use crate::error::Result;
use crate::evaluate::{Scores, Split, SweepPoint, Trial};

/// The paper's values of k.
pub const K_SWEEP: [usize; 5] = [30, 50, 100, 150, 200];

/// A candidate and what it did on the held-out part of the training documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Validated {
    pub candidate: Candidate,
    /// `None` when there was too little to hold anything out.
    pub scores: Option<Scores>,
    pub calibration: Calibration,
    /// For each held-out document, the confidence and whether the label was right.
    pub outcomes: Vec<(f32, bool)>,
}

/// The methods of one family, each KNN once for each k.
pub fn candidates(family: Family, methods: &[Method], k: Option<usize>) -> Vec<Candidate> {
    let ks = match (family, k) {
        (Family::Knn, None) => K_SWEEP.map(Some).to_vec(),
        (Family::Knn, given) => vec![given],
        _ => vec![None],
    };
    let wanted = Method::classifiers().filter(|method| {
        method.family() == Some(family) && (methods.contains(method) || methods.contains(&Method::Auto))
    });
    wanted.flat_map(|method| ks.iter().map(move |&k| Candidate { method, k })).collect()
}

/// The item with the highest sum of macro-F1 and accuracy, the first of equals. Macro-F1 alone
/// swings with a few documents of a rare class.
pub fn best<T>(items: impl Iterator<Item = T>, scores: impl Fn(&T) -> Option<Scores>) -> Option<T> {
    let merit = |item: &T| scores(item).map_or(0.0, |scores| scores.macro_f1 + scores.accuracy);
    items.reduce(|best, item| if merit(&item) > merit(&best) { item } else { best })
}

/// Gives each method of the candidates once, with its best k.
pub fn validate(
    dataset: &Dataset,
    inner: Option<&Split>,
    candidates: &[Candidate],
    options: ModelOptions,
) -> Result<Vec<Validated>> {
    let mut all: Vec<Validated> = candidates
        .iter()
        .map(|&candidate| Validated {
            candidate,
            scores: None,
            calibration: Calibration::fit(&[]),
            outcomes: Vec::new(),
        })
        .collect();
    if let Some(inner) = inner {
        for (validated, predictions) in
            all.iter_mut().zip(predict(dataset, &inner.train, &inner.test, candidates, options)?)
        {
            let outcomes = inner.test.iter().zip(&predictions).map(|(&document, prediction)| {
                (prediction.margin, prediction.class == dataset.gold(document))
            });
            validated.calibration = Calibration::fit(&outcomes.clone().collect::<Vec<_>>());
            validated.outcomes = outcomes
                .map(|(margin, is_right)| (validated.calibration.confidence(margin), is_right))
                .collect();
            validated.scores = Some(inner.confusion(dataset, &predictions).scores());
        }
    }
    let by_method = all.chunk_by(|one, other| one.candidate.method == other.candidate.method);
    Ok(by_method.filter_map(|sweep| best(sweep.iter(), |validated| validated.scores).cloned()).collect())
}

/// Tests each method of the candidates on a split, with the k that validation chooses. Validation
/// is skipped when there is nothing to choose, unless `always_validate`.
pub fn run_trials(
    dataset: &Dataset,
    split: &Split,
    candidates: &[Candidate],
    options: ModelOptions,
    always_validate: bool,
) -> Result<Vec<Trial>> {
    let has_choice = candidates.windows(2).any(|pair| pair[0].method == pair[1].method);
    let inner =
        (has_choice || always_validate).then(|| validation_split(dataset, split, options.seed)).flatten();
    let chosen = validate(dataset, inner.as_ref(), candidates, options)?;
    let predictions = predict(dataset, &split.train, &split.test, candidates, options)?;
    let trials = chosen.into_iter().map(|chosen| {
        let sweep = candidates
            .iter()
            .zip(&predictions)
            .filter(|(candidate, _)| candidate.method == chosen.candidate.method);
        let (_, of_chosen) = sweep
            .clone()
            .find(|&(&candidate, _)| candidate == chosen.candidate)
            .expect("it was chosen among them");
        let sweep = sweep.filter_map(|(candidate, predictions)| {
            Some(SweepPoint { k: candidate.k?, scores: split.confusion(dataset, predictions).scores() })
        });
        Trial {
            sweep: sweep.collect(),
            validation: chosen.scores,
            ..Trial::new(dataset, split, options.unit, chosen.candidate, of_chosen)
        }
    });
    Ok(trials.collect())
}
