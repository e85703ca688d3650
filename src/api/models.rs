//! Questioning a model, saving it and applying a saved one.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::session::report;
use super::{Host, Listener, Output, Response, Session, Task};
use crate::classify::{Candidate, Method};
use crate::collection::DocumentId;
use crate::error::{Error, Result};
use crate::evaluate::Split;
use crate::export::{CsvOptions, applied_csv};
use crate::project::{Applied, Collection, Labelling, SavedModel, Settings, Suspects, Why};
use crate::select::{FittedFactors, TermLevel};

const SUSPECT_FOLDS: usize = 5;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ModelRequest {
    /// Of one of the documents of the last labelling.
    Why(DocumentId),
    Suspects(Settings),
    Factors(Settings),
    /// The model of the last labelling.
    Save,
    /// To every document of the second file, or else of the collection.
    Apply {
        name: String,
        #[serde(with = "serde_bytes")]
        model: Vec<u8>,
        use_input: bool,
    },
}

impl<H: Host> Session<H> {
    pub(super) async fn handle_model(
        &self,
        request: ModelRequest,
        listener: Listener<'_>,
    ) -> Result<Response> {
        Ok(match request {
            ModelRequest::Why(document) => Response::Why(self.why(document).await?),
            ModelRequest::Suspects(settings) => Response::Suspects(self.suspects(settings, listener).await?),
            ModelRequest::Factors(settings) => Response::Factors(self.fitted_factors(settings).await?),
            ModelRequest::Save => Response::File(self.save_model()?),
            ModelRequest::Apply { name, model, use_input } => {
                let model = SavedModel::from_bytes(&model).map_err(|error| error.in_file(&name))?;
                let options = CsvOptions { byte_order_mark: true, verbatim: false };
                Response::Applied(self.apply_model(model, use_input, true, options, listener).await?)
            }
        })
    }

    fn with_labelling<T>(&self, work: impl FnOnce(&Collection, &Labelling) -> Result<T>) -> Result<T> {
        let project = self.project()?;
        work(&project.collection, project.labelling.borrow().as_ref().ok_or(Error::StaleResults)?)
    }

    pub async fn why(&self, document: DocumentId) -> Result<Why> {
        let (learned, question) = self
            .with_labelling(|_, labelling| Ok((labelling.learned.clone(), labelling.question(document)?)))?;
        let model = &learned.labeller.model;
        let (train, candidate, options) = (learned.split.train.clone(), model.candidates[0], model.options);
        let task = Task::Explain { train, question, candidate, options };
        let evidence = self.run(Some(&learned.dataset), task, Output::try_as_evidence).await?;
        self.with_labelling(|collection, labelling| {
            let is_current = std::rc::Rc::ptr_eq(&labelling.learned, &learned);
            is_current.then(|| labelling.why(collection, question, evidence)).ok_or(Error::StaleResults)
        })
    }

    /// The collection's labels with which a temporal SVM, trained on the other folds, firmly disagrees.
    pub async fn suspects(&self, settings: Settings, listener: Listener<'_>) -> Result<Suspects> {
        let collection = self.collection()?;
        let (dataset, options) = (&collection.dataset, settings.model_options(collection.natural_unit)?);
        let splits = Split::folds(dataset, &collection.examples()?, SUSPECT_FOLDS, options.seed)?;
        let candidate = Candidate::of(Method::TemporalSvm);
        let tasks = splits.iter().map(|split| Task::Predict { split: split.clone(), candidate, options });
        let stage = "Checking the given labels";
        let predictions =
            self.run_all(Some(dataset), tasks, Output::try_as_predictions, stage, listener).await?;
        let documents = splits.iter().flat_map(|split| split.test.iter().copied());
        let predictions: Vec<_> = documents.zip(predictions.concat()).collect();
        self.with_desk(false, |desk| {
            std::ptr::eq(desk.collection, &*collection).then(|| desk.suspects(&predictions))
        })?
        .ok_or(Error::StaleResults)
    }

    pub async fn fitted_factors(&self, settings: Settings) -> Result<FittedFactors> {
        let collection = self.collection()?;
        collection.examples()?;
        let task = Task::FitFactors(settings.model_options(collection.natural_unit)?);
        let (fitted, levels) = self.run(Some(&collection.dataset), task, Output::try_as_factors).await?;
        let spelling = |term: u32| collection.spellings[term as usize].clone();
        let per_term = levels.into_iter().map(|TermLevel { power, terms, examples }| TermLevel {
            power,
            terms,
            examples: examples.into_iter().map(spelling).collect(),
        });
        Ok(FittedFactors { fitted, per_term: per_term.collect() })
    }

    pub fn save_model(&self) -> Result<Vec<u8>> {
        self.with_labelling(|collection, labelling| Ok(SavedModel::new(collection, labelling).to_bytes()))
    }

    /// Reads the documents again as the model's own were read, and leaves the project as it is.
    /// With `its_columns`, the model's columns go before those that are mapped.
    pub async fn apply_model(
        &self,
        model: SavedModel,
        use_input: bool,
        its_columns: bool,
        options: CsvOptions,
        listener: Listener<'_>,
    ) -> Result<Applied> {
        let open = self.target(use_input)?;
        let mut shelf = open.shelf();
        for source in shelf.sources.iter_mut().filter(|source| its_columns && !source.mapping.is_left_out) {
            *source = model.remapped(source);
        }
        let mut target = self.parse(shelf, model.text_options, listener).await?;
        target.require_settled()?;
        target.dating = model.dating;
        let (target, model) = (self.dated(target, listener).await?, Arc::new(model));
        report(listener, "Labelling", 0.0);
        let labels =
            self.run(Some(&target.dataset), Task::Apply(model.clone()), Output::try_as_labels).await?;
        Ok(Applied {
            documents: labels.len(),
            notes: model.notes(&target, &labels),
            csv: applied_csv(&target, &model.classes, &labels, options),
        })
    }
}
