//! Labelling new documents.

use std::sync::Arc;

use strum::VariantArray;

use super::{Host, Listener, Output, Session, Task};
use crate::classify::{Candidate, Family, Method, ModelOptions, Prediction};
use crate::collection::{Dataset, DocumentId};
use crate::error::Result;
use crate::evaluate::Split;
use crate::project::{LabelReport, Labelling, Lesson, Settings};
use crate::select::{Label, best, candidates, coverage_curve, validation_split};

/// Each block of documents builds its own index, which only pays for large blocks.
const SMALLEST_BLOCK: usize = 2_000;
const BLOCKS_PER_WORKER: usize = 3;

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
        let families = Family::VARIANTS.iter().map(|&family| candidates(family, &[method], settings.k));
        let families: Vec<_> = families.filter(|candidates| !candidates.is_empty()).collect();
        // The slowest families come last, and are started first.
        let tasks = families.into_iter().rev().map(|candidates| Task::Validate {
            inner: inner.clone(),
            candidates,
            options,
        });
        let mut validated = self
            .run_all(
                Some(&dataset),
                tasks,
                Output::try_as_validated,
                "Trying methods on held-out documents",
                listener,
            )
            .await?
            .concat();
        validated.sort_by_key(|validated| validated.candidate.method);
        let chosen = best(validated.iter().rev(), |validated| validated.scores)
            .expect("every method has a candidate")
            .clone();

        let predictions = self.predict(&dataset, &split, chosen.candidate, options, listener).await?;
        let sizes = dataset.class_sizes(split.train.iter().copied());
        let known = has_known_terms(&dataset, &split);
        let labels = predictions.iter().zip(&known).map(|(prediction, &is_known)| {
            let share_of_class = sizes[prediction.class.index()] as f32 / split.train.len() as f32;
            let confidence =
                if is_known { chosen.calibration.confidence(prediction.margin) } else { share_of_class };
            let runner_up =
                prediction.runner_up.map(|class| (class, ((1.0 - confidence) / 2.0).min(confidence)));
            Label { class: prediction.class, confidence, runner_up, has_known_words: is_known }
        });
        let labels: Vec<Label> = labels.collect();
        let mut counts = vec![0; dataset.class_count];
        labels.iter().for_each(|label| counts[label.class.index()] += 1);
        let confidences = labels.iter().map(|label| label.confidence);
        let report = LabelReport {
            documents: labels.len(),
            trained_on: split.train.len(),
            chosen: chosen.candidate,
            validated,
            held_out: inner.as_ref().map_or(0, |inner| inner.test.len()),
            held_out_from: inner.and_then(|inner| inner.cut).map(|cut| cut.iso()),
            classes,
            counts,
            mean_confidence: confidences.clone().map(f64::from).sum::<f64>() / labels.len() as f64,
            coverage: if chosen.outcomes.is_empty() {
                Vec::new()
            } else {
                coverage_curve(confidences, &chosen.outcomes)
            },
            without_known_terms: known.iter().filter(|&&is_known| !is_known).count(),
            undated: split.test.iter().filter(|&&document| dataset.date(document).is_none()).count(),
        };
        project.labelling.replace(Some(Labelling { target, documents, labels, report: report.clone() }));
        Ok(report)
    }

    async fn predict(
        &self,
        dataset: &Arc<Dataset>,
        split: &Split,
        candidate: Candidate,
        options: ModelOptions,
        listener: Listener<'_>,
    ) -> Result<Vec<Prediction>> {
        // KNN spends its time searching, which can be shared out; the others spend it fitting.
        let block = match candidate.method.family() {
            Some(Family::Knn) => split
                .test
                .len()
                .div_ceil(self.host.workers(Some(dataset)) * BLOCKS_PER_WORKER)
                .max(SMALLEST_BLOCK),
            _ => split.test.len(),
        };
        let blocks = split.test.chunks(block).map(|test| Split {
            train: split.train.clone(),
            test: test.to_vec(),
            cut: None,
        });
        let tasks = blocks.map(|split| Task::Predict { split, candidate, options });
        Ok(self
            .run_all(Some(dataset), tasks, Output::try_as_predictions, "Labelling", listener)
            .await?
            .concat())
    }
}

fn has_known_terms(dataset: &Dataset, split: &Split) -> Vec<bool> {
    let terms = |&document: &DocumentId| dataset.terms(document).columns;
    let mut is_known = vec![false; dataset.term_count];
    split.train.iter().flat_map(terms).for_each(|&term| is_known[term as usize] = true);
    split.test.iter().map(|document| terms(document).iter().any(|&term| is_known[term as usize])).collect()
}
