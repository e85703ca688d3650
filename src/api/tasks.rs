//! Pieces of work whose results do not depend on where, or in what order, they run.

use serde::{Deserialize, Serialize};
use strum::EnumTryAs;

use crate::classify::{Candidate, ModelOptions, Prediction, predict};
use crate::collection::{Block, Dataset};
use crate::drift::{DriftReport, History};
use crate::error::{Error, Result};
use crate::evaluate::{Split, Trial};
use crate::import::{Imported, Mapping};
use crate::project::Parsed;
use crate::select::{Validated, run_trials, validate};
use crate::simulate::Simulation;
use crate::text::TextOptions;
use crate::time::Date;

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Simulate(Simulation),
    Parse { blocks: Vec<Block>, mapping: Mapping, options: TextOptions },
    Drift { options: ModelOptions, reference: Option<Date> },
    Try { split: Split, candidates: Vec<Candidate>, options: ModelOptions, always_validate: bool },
    Validate { inner: Option<Split>, candidates: Vec<Candidate>, options: ModelOptions },
    Predict { split: Split, candidate: Candidate, options: ModelOptions },
}

#[derive(Debug, Serialize, Deserialize, EnumTryAs)]
pub enum Output {
    Imported(Imported),
    Parsed(Parsed),
    Drift(DriftReport),
    Trials(Vec<Trial>),
    Validated(Vec<Validated>),
    Predictions(Vec<Prediction>),
}

impl Task {
    /// `seconds` reads a clock, for the run times in the tables.
    pub fn run(self, dataset: &Dataset, seconds: impl Fn() -> f64) -> Result<Output> {
        Ok(match self {
            Self::Simulate(simulation) => Output::Imported(simulation.generate()?),
            Self::Parse { blocks, mapping, options } => {
                Output::Parsed(Parsed::new(&blocks, &mapping, options))
            }
            Self::Drift { options, reference } => {
                let history = History::new(dataset, &dataset.examples(), options.unit)?;
                Output::Drift(DriftReport::new(&history, options.factor, reference).ok_or(Error::NoDates)?)
            }
            Self::Try { split, candidates, options, always_validate } => {
                let start = seconds();
                let mut trials = run_trials(dataset, &split, &candidates, options, always_validate)?;
                let elapsed = seconds() - start;
                trials.iter_mut().for_each(|trial| trial.seconds = elapsed);
                Output::Trials(trials)
            }
            Self::Validate { inner, candidates, options } => {
                Output::Validated(validate(dataset, inner.as_ref(), &candidates, options)?)
            }
            Self::Predict { split, candidate, options } => Output::Predictions(
                predict(dataset, &split.train, &split.test, &[candidate], options)?.concat(),
            ),
        })
    }
}
