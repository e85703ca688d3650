//! Labelling new documents.

use std::rc::Rc;
use std::sync::Arc;

use super::{Host, Listener, Output, Session, Task};
use crate::classify::{Candidate, Method, Model, ModelOptions, Prediction};
use crate::collection::Dataset;
use crate::error::Result;
use crate::evaluate::Split;
use crate::project::{LabelReport, Labelling, Learned, Lesson, Settings};
use crate::select::{
    Calibration, Choice, Labeller, candidates, contestants, coverage_curve, further_splits, validation_split,
};

/// Each block of documents builds its own index, which only pays for large blocks.
const SMALLEST_BLOCK: usize = 2_000;
/// Keeps the progress moving.
const LARGEST_BLOCK: usize = 30_000;

impl<H: Host> Session<H> {
    /// Labels the second file, or else the unlabelled documents of the collection.
    pub async fn label(
        &self,
        settings: Settings,
        method: Method,
        use_input: bool,
        listener: Listener<'_>,
    ) -> Result<LabelReport> {
        let project = self.project()?;
        let (target, Lesson { dataset, classes, split, for_validation, documents }) =
            self.begin_lesson(settings, use_input)?;
        let options = settings.model_options(project.collection.natural_unit)?;

        let inner = validation_split(&dataset, &for_validation, options.seed);
        let families = match method {
            Method::Auto => contestants(&dataset, &split, options),
            _ => candidates(&[method], options),
        };
        // The slowest families come last, and are started first.
        let tasks = families.into_iter().rev().map(|candidates| Task::Validate {
            inner: inner.clone(),
            candidates,
            options,
        });
        let stage = "Trying methods on held-out documents";
        let entries = self.run_all(Some(&dataset), tasks, Output::try_as_validated, stage, listener).await?;
        let choice = Choice::new(&dataset, inner.as_ref(), entries.concat());

        let further =
            inner.iter().flat_map(|inner| further_splits(&dataset, &for_validation, inner, options.seed));
        let further: Vec<Split> = further.collect();
        let tasks = further.iter().map(|split| Task::Predict {
            split: split.clone(),
            candidate: choice.chosen,
            options,
        });
        let more =
            self.run_all(Some(&dataset), tasks, Output::try_as_predictions, "Calibrating", listener).await?;
        let golds = inner
            .iter()
            .chain(&further)
            .flat_map(|split| &split.test)
            .map(|&document| dataset.gold(document));
        let outcomes = choice.predictions.iter().chain(more.iter().flatten()).copied().zip(golds);
        let calibration = Calibration::fit(outcomes.clone());

        let (model, predictions) = self.learn(&dataset, &split, choice.chosen, options, listener).await?;
        let held_out = outcomes.map(|(prediction, gold)| {
            (calibration.label(prediction, &model.ranking, true).confidence, prediction.class == gold)
        });
        let held_out: Vec<(f32, bool)> = held_out.collect();
        let labeller = Labeller::new(model, calibration, &dataset, &split.train);
        let labels = labeller.labels(&dataset, &split.test, &predictions);
        let mut counts = vec![0; dataset.class_count];
        labels.iter().for_each(|label| counts[label.class.index()] += 1);
        let confidences = labels.iter().map(|label| label.confidence);
        let report = LabelReport {
            documents: labels.len(),
            trained_on: split.train.len(),
            chosen: choice.chosen,
            reason: choice.reason,
            validated: choice.validated,
            pruning: labeller.model.pruning(),
            held_out: choice.predictions.len(),
            held_out_from: inner.and_then(|inner| inner.cut).map(|cut| cut.iso()),
            classes,
            counts,
            mean_confidence: confidences.clone().map(f64::from).sum::<f64>() / labels.len() as f64,
            coverage: if held_out.is_empty() { Vec::new() } else { coverage_curve(confidences, &held_out) },
            without_known_terms: labels.iter().filter(|label| !label.has_known_words).count(),
            undated: split.test.iter().filter(|&&document| dataset.date(document).is_none()).count(),
        };
        let learned = Rc::new(Learned { labeller: labeller.into(), dataset, split });
        project.labelling.replace(Some(Labelling {
            target,
            documents,
            labels,
            learned,
            report: report.clone(),
        }));
        Ok(report)
    }

    async fn learn(
        &self,
        dataset: &Arc<Dataset>,
        split: &Split,
        candidate: Candidate,
        options: ModelOptions,
        listener: Listener<'_>,
    ) -> Result<(Model, Vec<Prediction>)> {
        // KNN spends its time searching, which can be shared out; the others spend it fitting.
        let block = match candidate.method.family() {
            Method::Knn => split
                .test
                .len()
                .div_ceil(self.host.workers(Some(dataset)))
                .clamp(SMALLEST_BLOCK, LARGEST_BLOCK),
            _ => split.test.len(),
        };
        let blocks = split.test.chunks(block).map(|test| Split {
            train: split.train.clone(),
            test: test.to_vec(),
            cut: None,
        });
        let tasks = blocks.map(|split| Task::Learn { split, candidate, options });
        let learned =
            self.run_all(Some(dataset), tasks, Output::try_as_learned, "Labelling", listener).await?;
        let (mut models, predictions): (Vec<_>, Vec<_>) = learned.into_iter().unzip();
        Ok((*models.swap_remove(0), predictions.concat()))
    }
}
