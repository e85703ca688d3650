//! Pieces of work whose results do not depend on where, or in what order, they run.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::EnumTryAs;

use super::EventTask;
use crate::classify::{Candidate, Evidence, Method, Model, ModelOptions, Prediction, predict};
use crate::collection::{Block, Dataset, DocumentId};
use crate::drift::{DriftReport, Effects, History, TermHistory};
use crate::error::{Error, Result};
use crate::evaluate::{Split, Trial};
use crate::events::{Clustering, Links};
use crate::export::{ExpressionFormat, ProjectPiece};
use crate::import::{Contents, Imported, Mapping};
use crate::project::{Annotated, CurvePoint, DocumentTimes, Parsed, Passages, Question, SavedModel};
use crate::select::{Entry, FittedPower, Label, TermLevel, fit_powers, group_terms, run_trials, validate};
use crate::simulate::Simulation;
use crate::text::{Sparse, TextOptions};
use crate::time::Date;

#[derive(Debug, Serialize, Deserialize)]
pub enum Task {
    Simulate(Simulation),
    Rehearse,
    Parse { blocks: Vec<Block>, mapping: Mapping, options: TextOptions },
    Extract(Passages),
    Events(EventTask),
    Pack(ProjectPiece),
    Annotate { passages: Passages, part: usize },
    Export { passages: Passages, format: ExpressionFormat },
    Effects(ModelOptions),
    Term { term: u32, options: ModelOptions },
    Drift { options: ModelOptions, reference: Option<Date> },
    Try { split: Split, methods: Vec<Method>, options: ModelOptions },
    Validate { inner: Option<Split>, candidates: Vec<Candidate>, options: ModelOptions },
    Explain { train: Vec<DocumentId>, question: Question, candidate: Candidate, options: ModelOptions },
    Apply(Arc<SavedModel>),
    FitFactors(ModelOptions),
    Learn { split: Split, candidate: Candidate, options: ModelOptions },
    Predict { split: Split, candidate: Candidate, options: ModelOptions },
}

#[derive(Debug, Serialize, Deserialize, EnumTryAs)]
pub enum Output {
    Imported(Imported),
    Contents(Contents),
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
    Validated(Vec<Entry>),
    Evidence(Evidence),
    Labels(Vec<Label>),
    Factors(Vec<FittedPower>, Vec<TermLevel<u32>>),
    Learned(Box<Model>, Vec<Prediction>),
    Predictions(Vec<Prediction>),
}

impl Task {
    /// Whether it fits a rich SVM, which needs much memory. Other tasks need little beside their dataset.
    pub fn is_costly(&self) -> bool {
        match self {
            Self::Try { methods, .. } => methods[0].is_costly(),
            Self::Validate { candidates, .. } => candidates[0].method.is_costly(),
            Self::Learn { candidate, .. } | Self::Predict { candidate, .. } => candidate.method.is_costly(),
            _ => false,
        }
    }

    /// Whether it reads the dataset's wording. A host may spare the others that part.
    pub fn needs_wording(&self) -> bool {
        self.is_costly() || matches!(self, Self::Explain { .. } | Self::Apply(_))
    }

    /// `seconds` reads a clock, for the run times in the tables.
    pub fn run(self, dataset: &Dataset, seconds: impl Fn() -> f64) -> Result<Output> {
        Ok(match self {
            Self::Simulate(simulation) => Output::Imported(simulation.generate()?),
            Self::Parse { blocks, mapping, options } => {
                Output::Parsed(Parsed::new(&blocks, &mapping, options))
            }
            Self::Extract(passages) => Output::Times(passages.times()?),
            Self::Rehearse => Output::Imported(super::rehearsal::rehearsal_table()?),
            Self::Pack(piece) => Output::Bytes(piece.bytes()),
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
            Self::Try { split, methods, options } => {
                let start = seconds();
                let mut trials = run_trials(dataset, &split, &methods, options)?;
                let elapsed = seconds() - start;
                trials.iter_mut().for_each(|trial| trial.seconds = elapsed);
                Output::Trials(trials)
            }
            Self::Validate { inner, candidates, options } => {
                Output::Validated(validate(dataset, inner.as_ref(), &candidates, options)?)
            }
            Self::Explain { train, question: Question { document, classes }, candidate, options } => {
                Output::Evidence(Evidence::from_terms(
                    dataset, &train, document, candidate, options, classes,
                )?)
            }
            Self::Apply(model) => Output::Labels(model.label(dataset)?),
            Self::FitFactors(options) => {
                Output::Factors(fit_powers(dataset, options)?, group_terms(dataset, options)?)
            }
            Self::Learn { split, candidate, options } => {
                let model = Model::fit(dataset, &split.train, &[candidate], options);
                let predictions = model.predict(dataset, &split.train, &split.test)?.concat();
                Output::Learned(model.into(), predictions)
            }
            Self::Predict { split, candidate, options } => Output::Predictions(
                predict(dataset, &split.train, &split.test, &[candidate], options)?.concat(),
            ),
        })
    }
}
