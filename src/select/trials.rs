//! Testing methods on a split, with whatever validation chooses inside its training part.

use super::{Choice, candidates, contestants, validate, validation_split};
use crate::classify::{Candidate, Method, Model, ModelOptions, Prediction};
use crate::collection::Dataset;
use crate::error::Result;
use crate::evaluate::{Split, SweepPoint, Trial};

/// The methods are those of one family, or `auto` alone.
pub fn run_trials(
    dataset: &Dataset,
    split: &Split,
    methods: &[Method],
    options: ModelOptions,
) -> Result<Vec<Trial>> {
    let inner = || validation_split(dataset, split, options.seed);
    let mut all = candidates(methods, options).concat();
    let chosen: Vec<Candidate> = if methods == [Method::Auto] {
        let inner = inner();
        let entries = contestants(dataset, split, options)
            .into_iter()
            .map(|family| validate(dataset, inner.as_ref(), &family, options));
        all =
            vec![Choice::new(dataset, inner.as_ref(), entries.collect::<Result<Vec<_>>>()?.concat()).chosen];
        all.clone()
    } else {
        let inner = (all.len() > methods.len()).then(inner).flatten();
        validate(dataset, inner.as_ref(), &all, options)?
            .iter()
            .map(|entry| entry.validated.candidate)
            .collect()
    };
    // Every k is tested, for the paper's sweep.
    let sweeps =
        |one: &Candidate, other: &Candidate| (one.method, one.factor) == (other.method, other.factor);
    all.retain(|candidate| chosen.iter().any(|chosen| sweeps(chosen, candidate)));
    let model = Model::fit(dataset, &split.train, &all, options);
    let predictions = model.predict(dataset, &split.train, &split.test)?;
    let trials = chosen.iter().map(|chosen| {
        let method = if methods == [Method::Auto] { Method::Auto } else { chosen.method };
        let sweep = all.iter().zip(&predictions).filter(|(candidate, _)| sweeps(chosen, candidate));
        let (_, of_chosen) = sweep.clone().find(|(candidate, _)| *candidate == chosen).expect("it was kept");
        let sweep = sweep.filter(|(candidate, _)| method != Method::Auto && candidate.k.is_some());
        let points = sweep.clone().filter_map(|(candidate, predictions)| {
            Some(SweepPoint { k: candidate.k?, scores: split.confusion(dataset, predictions).scores() })
        });
        let answers = |predictions: &Vec<Prediction>| predictions.iter().map(|answer| answer.class).collect();
        Trial {
            method,
            sweep: points.collect(),
            swept: sweep
                .filter(|_| options.k.is_none())
                .map(|(_, predictions)| answers(predictions))
                .collect(),
            pruning: model.pruning(),
            ..Trial::new(dataset, split, options.unit, *chosen, answers(of_chosen))
        }
    });
    Ok(trials.collect())
}
