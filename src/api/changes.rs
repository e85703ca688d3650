//! How the classes and their words changed, and what that does to a model.

use serde::{Deserialize, Serialize};

use super::{Host, Listener, Output, Response, Session, Task};
use crate::classify::{Candidate, Method};
use crate::drift::Effects;
use crate::error::{Error, Result};
use crate::evaluate::{Ageing, AgeingPlan};
use crate::project::{Settings, TermReport};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ChangeRequest {
    Effects,
    Ageing,
    Word(String),
}

impl<H: Host> Session<H> {
    pub(super) async fn handle_change(
        &self,
        request: ChangeRequest,
        settings: Settings,
        listener: Listener<'_>,
    ) -> Result<Response> {
        Ok(match request {
            ChangeRequest::Effects => Response::Effects(self.effects(settings).await?),
            ChangeRequest::Ageing => Response::Ageing(self.ageing(settings, listener).await?),
            ChangeRequest::Word(word) => Response::Term(self.term(&word, settings).await?),
        })
    }

    pub async fn effects(&self, settings: Settings) -> Result<Effects> {
        let collection = self.collection()?;
        collection.examples()?;
        let task = Task::Effects(settings.model_options(collection.natural_unit)?);
        let mut effects = self.run(Some(&collection.dataset), task, Output::try_as_effects).await?;
        for mover in effects.movers.all_mut() {
            mover.spelling.clone_from(&collection.spellings[mover.term as usize]);
        }
        Ok(effects)
    }

    /// The accuracy of a linear SVM, which knows nothing of time, by training era and test era.
    pub async fn ageing(&self, settings: Settings, listener: Listener<'_>) -> Result<Ageing> {
        let collection = self.collection()?;
        collection.examples()?;
        let (dataset, options) = (&collection.dataset, settings.model_options(collection.natural_unit)?);
        let plan = AgeingPlan::new(dataset, options.unit, options.seed)?;
        let candidate = Candidate::of(Method::Svm);
        let tasks = plan.splits().map(|split| Task::Predict { split, candidate, options });
        let stage = "Training a model on each period";
        let predictions =
            self.run_all(Some(dataset), tasks, Output::try_as_predictions, stage, listener).await?;
        let answers = predictions.iter().map(|run| run.iter().map(|prediction| prediction.class).collect());
        Ok(plan.report(dataset, answers))
    }

    pub async fn term(&self, word: &str, settings: Settings) -> Result<TermReport> {
        let collection = self.collection()?;
        collection.examples()?;
        let term = collection.term_of(word)?;
        let task = Task::Term { term, options: settings.model_options(collection.natural_unit)? };
        let history = self.run(Some(&collection.dataset), task, Output::try_as_term).await?;
        let spelling = word.trim().to_owned();
        if history.uses.is_empty() {
            let reason = "is in no document that has a date and a label".into();
            return Err(Error::UnknownWord { word: spelling, reason });
        }
        Ok(TermReport { spelling, history, quotes: collection.quotes(term) })
    }
}
