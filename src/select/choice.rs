use serde::{Deserialize, Serialize};

use crate::classify::{Candidate, ModelOptions, Prediction, predict};
use crate::collection::Dataset;
use crate::error::Result;
use crate::evaluate::{Scores, Split};

/// McNemar's z that a challenger must reach: one-sided, at 97.5%.
const SURE: f64 = 1.96;

/// A candidate and what it did on the held-out part of the training documents.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Validated {
    pub candidate: Candidate,
    /// `None` when there was too little to hold anything out.
    pub scores: Option<Scores>,
}

impl Validated {
    /// Macro-F1 alone swings with a few documents of a rare class.
    fn merit(self) -> f64 {
        self.scores.map_or(0.0, |scores| scores.macro_f1 + scores.accuracy)
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Entry {
    pub validated: Validated,
    /// For each held-out document.
    predictions: Vec<Prediction>,
}

/// Why a candidate was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// The user named its method.
    Asked,
    /// It is the default, and had the highest scores.
    Best,
    /// It is the default, and those with higher scores were not surely better.
    Unbeaten,
    /// It was surely better than this default.
    Beat(Validated),
}

pub struct Choice {
    pub chosen: Candidate,
    pub reason: Reason,
    /// Each method with its best parameters, and each candidate of the rich SVMs.
    pub validated: Vec<Validated>,
    /// The chosen candidate's, for each held-out document.
    pub predictions: Vec<Prediction>,
}

/// Tries the candidates of one family. Rocchio and KNN enter only the best of each method.
pub fn validate(
    dataset: &Dataset,
    inner: Option<&Split>,
    candidates: &[Candidate],
    options: ModelOptions,
) -> Result<Vec<Entry>> {
    let predictions = match inner {
        Some(inner) => predict(dataset, &inner.train, &inner.test, candidates, options)?,
        None => vec![Vec::new(); candidates.len()],
    };
    let entries = candidates.iter().zip(predictions).map(|(&candidate, predictions)| {
        let scores = inner.map(|inner| inner.confusion(dataset, &predictions).scores());
        Entry { validated: Validated { candidate, scores }, predictions }
    });
    let mut entries: Vec<Entry> = entries.collect();
    let method = |entry: &Entry| entry.validated.candidate.method;
    entries.sort_by_key(method);
    let rivals = entries.chunk_by(|one, other| method(one) == method(other) && !method(one).is_rich());
    Ok(rivals.filter_map(|rivals| best(rivals.iter()).cloned()).collect())
}

/// The first of equals.
fn best<'a>(entries: impl Iterator<Item = &'a Entry>) -> Option<&'a Entry> {
    entries.reduce(|best, entry| if entry.validated.merit() > best.validated.merit() { entry } else { best })
}

impl Choice {
    /// The default is the first entry of the most advanced method. The best of many on a few thousand
    /// documents is often only the luckiest, so another must be surely better to take its place.
    pub fn new(dataset: &Dataset, inner: Option<&Split>, mut entries: Vec<Entry>) -> Self {
        entries.sort_by_key(|entry| entry.validated.candidate.method);
        let golds: Vec<_> =
            inner.iter().flat_map(|inner| &inner.test).map(|&document| dataset.gold(document)).collect();
        let default = entries.iter().rev().max_by_key(|entry| {
            let method = entry.validated.candidate.method;
            (method.is_rich(), method)
        });
        let default = default.expect("every method has a candidate");
        let is_surely_better = |entry: &&Entry| {
            let (mut wins, mut losses) = (0.0, 0.0);
            for ((one, other), &gold) in entry.predictions.iter().zip(&default.predictions).zip(&golds) {
                wins += f64::from(one.class == gold && other.class != gold);
                losses += f64::from(one.class != gold && other.class == gold);
            }
            wins - losses > SURE * f64::sqrt(wins + losses)
        };
        let mut higher = entries.iter().filter(|entry| entry.validated.merit() > default.validated.merit());
        let (chosen, reason) = match best(higher.clone().filter(is_surely_better)) {
            Some(challenger) => (challenger, Reason::Beat(default.validated)),
            None if entries.len() == 1 => (default, Reason::Asked),
            None if higher.next().is_some() => (default, Reason::Unbeaten),
            None => (default, Reason::Best),
        };
        Self {
            chosen: chosen.validated.candidate,
            reason,
            validated: entries.iter().map(|entry| entry.validated).collect(),
            predictions: chosen.predictions.clone(),
        }
    }
}
