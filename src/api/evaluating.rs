//! Measuring drift, and testing classifiers.

use std::cell::RefCell;
use std::rc::Rc;

use futures::TryStreamExt;

use super::session::report;
use super::{Host, Listener, Output, Response, Session, Task, Update};
use crate::drift::DriftReport;
use crate::error::Result;
use crate::evaluate::Evaluation;
use crate::project::{EvaluationRun, Plan, Settings};
use crate::time::Date;

impl<H: Host> Session<H> {
    /// The factor of the whole collection, and the popularity of moments seen from `reference`.
    pub async fn drift(&self, settings: Settings, reference: Option<Date>) -> Result<DriftReport> {
        let collection = self.collection()?;
        collection.examples()?;
        let task = Task::Drift { options: settings.model_options(collection.natural_unit)?, reference };
        let mut drift = self.run(Some(&collection.dataset), task, Output::try_as_drift).await?;
        for example in &mut drift.popularity.examples {
            example.spelling.clone_from(&collection.spellings[example.term as usize]);
        }
        Ok(drift)
    }

    /// Computes only what earlier evaluations of this collection have not.
    pub async fn evaluate(&self, plan: Plan, listener: Listener<'_>) -> Result<Evaluation> {
        let project = self.project()?;
        let run = match project.evaluation.borrow().clone() {
            Some(run) if run.borrow().plan == plan => run,
            last => {
                let mut last = last.as_ref().map(|last| last.borrow_mut());
                Rc::new(RefCell::new(EvaluationRun::new(&project.collection, plan, last.as_deref_mut())?))
            }
        };
        project.evaluation.replace(Some(run.clone()));

        let (fits, total) = run.borrow().fits(&project.collection.dataset);
        let tasks = fits.iter().map(|fit| {
            let run = run.borrow();
            Task::Try { split: run.split_of(fit), methods: fit.methods.clone(), options: run.options }
        });
        let mut running =
            std::pin::pin!(self.run_each(Some(&project.collection.dataset), tasks, Output::try_as_trials));
        let mut done = total - fits.len();
        while done < total {
            listener(Update::Partial(Box::new(Response::Evaluation(run.borrow().report.clone()))));
            report(listener, "Training and testing", done as f64 / total as f64);
            if let Some((number, trials)) = running.try_next().await? {
                run.borrow_mut().add(&fits[number], trials);
            }
            done += 1;
        }
        Ok(run.borrow().report.clone())
    }
}
