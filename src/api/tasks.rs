//! Pieces of work whose results do not depend on where, or in what order, they run.

use serde::{Deserialize, Serialize};
use strum::EnumTryAs;

use super::EventTask;
use crate::classify::{Candidate, ModelOptions, Prediction, predict};
use crate::collection::{Block, Dataset};
use crate::drift::{DriftReport, Effects, History, TermHistory};
use crate::error::{Error, Result};
use crate::evaluate::{Split, Trial};
use crate::events::{Clustering, Links};
use crate::export::ExpressionFormat;
use crate::import::{Imported, Mapping};
use crate::project::{Annotated, CurvePoint, DocumentTimes, Parsed, Passages};
use crate::select::{Validated, run_trials, validate};
use crate::simulate::Simulation;
use crate::text::{Sparse, TextOptions};
use crate::time::Date;

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Simulate(Simulation),
    Parse { blocks: Vec<Block>, mapping: Mapping, options: TextOptions },
    Extract(Passages),
    Events(EventTask),
    Annotate { passages: Passages, part: usize },
    Export { passages: Passages, format: ExpressionFormat },
    Effects(ModelOptions),
    Term { term: u32, options: ModelOptions },
    Drift { options: ModelOptions, reference: Option<Date> },
    Try { split: Split, candidates: Vec<Candidate>, options: ModelOptions, always_validate: bool },
    Validate { inner: Option<Split>, candidates: Vec<Candidate>, options: ModelOptions },
    Predict { split: Split, candidate: Candidate, options: ModelOptions },
}

#[derive(Debug, Serialize, Deserialize, EnumTryAs)]
pub enum Output {
    Imported(Imported),
    Parsed(Parsed),
    Times(Vec<DocumentTimes>),
    Annotated(Annotated),
    Names(Sparse<u16>),
    Links(Links),
    Clustering(Clustering),
    CurvePoint(CurvePoint),
    Bytes(#[serde(with = "serde_bytes")] Vec<u8>),
    Effects(Effects),
    Term(TermHistory),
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
            Self::Extract(passages) => Output::Times(passages.times()?),
            Self::Events(task) => task.run(dataset, seconds)?,
            Self::Annotate { passages, part } => {
                let mut annotated = None;
                passages.for_each(|id, tagged| annotated = Some(Annotated::new(id, &tagged, part)))?;
                Output::Annotated(annotated.ok_or(Error::StaleResults)?)
            }
            Self::Export { passages, format } => {
                let mut bytes = Vec::new();
                passages.for_each(|id, tagged| format.write(id, &tagged, &mut bytes))?;
                Output::Bytes(bytes)
            }
            Self::Effects(options) => {
                Output::Effects(Effects::new(dataset, options.unit, options.factor.alpha, options.weighting)?)
            }
            Self::Term { term, options } => {
                Output::Term(TermHistory::new(dataset, term, options.unit, options.factor)?)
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
