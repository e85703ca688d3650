//! An evaluation as it fills in. Finished trials outlive a cancel, so that it can be resumed.

use serde::{Deserialize, Serialize};

use super::{Collection, Settings};
use crate::classify::{Method, ModelOptions};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::Result;
use crate::evaluate::{Evaluation, Protocol, Split, Trial};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub settings: Settings,
    pub protocol: Protocol,
    pub methods: Vec<Method>,
}

pub struct EvaluationRun {
    pub plan: Plan,
    pub options: ModelOptions,
    pub splits: Vec<Split>,
    pub report: Evaluation,
    /// For each split.
    trials: Vec<Vec<Trial>>,
}

impl EvaluationRun {
    pub fn new(collection: &Collection, plan: Plan) -> Result<Self> {
        let options = plan.settings.model_options(collection.natural_unit)?;
        let (dataset, examples) = (&collection.dataset, collection.examples()?);
        let splits = match plan.protocol {
            Protocol::Folds => Split::folds(dataset, &examples, plan.settings.folds, options.seed)?,
            Protocol::Forward => Split::forward(dataset, &examples)?,
        };
        let mut report =
            Evaluation::new(dataset, collection.classes.clone(), &splits, plan.protocol, options.unit);
        report.notes.extend(notes(collection, &examples, &plan, &report));
        Ok(Self { plan, options, trials: vec![Vec::new(); splits.len()], splits, report })
    }

    /// Every fit of the plan: its split, the methods that share it, and whether it is done. The
    /// quick ones come first.
    pub fn fits(&self) -> Vec<(usize, Vec<Method>, bool)> {
        let mut methods = self.plan.methods.clone();
        methods.sort();
        methods.dedup();
        let families = methods.chunk_by(|one, other| one.family() == other.family());
        let fits =
            (0..self.splits.len()).flat_map(|split| families.clone().map(move |family| (split, family)));
        let mut fits: Vec<_> = fits.collect();
        fits.sort_by_key(|(_, family)| family[0] > Method::Svm);
        fits.into_iter()
            .map(|(split, family)| {
                (split, family.to_vec(), trial_of(&self.trials[split], family[0]).is_some())
            })
            .collect()
    }

    pub fn add(&mut self, split: usize, trials: Vec<Trial>) {
        for note in trials.iter().filter_map(|trial| trial.pruning.note()) {
            if !self.report.notes.contains(&note) {
                self.report.notes.push(note);
            }
        }
        self.trials[split].extend(trials);
        self.report.update(&self.plan.methods, |method, split| trial_of(&self.trials[split], method));
    }

    /// Each document that a method has been tested on, in order, with its answer.
    pub fn answers(&self, method: Method) -> Vec<(DocumentId, ClassId)> {
        let tested = self
            .splits
            .iter()
            .zip(&self.trials)
            .filter_map(|(split, trials)| Some((split, trial_of(trials, method)?)));
        let mut answers: Vec<_> = tested
            .flat_map(|(split, trial)| split.test.iter().copied().zip(trial.predicted.iter().copied()))
            .collect();
        answers.sort_unstable();
        answers
    }
}

fn trial_of(trials: &[Trial], method: Method) -> Option<&Trial> {
    trials.iter().find(|trial| trial.method == method)
}

/// What a reader must know before trusting the figures.
fn notes(collection: &Collection, examples: &[DocumentId], plan: &Plan, report: &Evaluation) -> Vec<String> {
    let dataset: &Dataset = &collection.dataset;
    let mut notes = Vec::new();
    let left_out = dataset.documents().len() - examples.len();
    if left_out > 0 {
        notes.push(format!("Documents left out for having no label or no text: {left_out}."));
    }
    let mut moments =
        examples.iter().filter_map(|&document| Some(dataset.date(document)?.moment_in(report.unit)));
    let undated = examples.len() - moments.clone().count();
    match moments.next() {
        None => {
            notes.push("No labelled document has a date, so the factor is flat and changes nothing.".into())
        }
        Some(first) if moments.all(|moment| moment == first) => {
            notes.push(format!(
                "All dated documents lie in one {}, so the factor is flat and changes nothing.",
                report.unit
            ));
        }
        Some(_) => {}
    }
    if plan.protocol == Protocol::Forward {
        if undated > 0 {
            notes.push(format!("Documents left out for having no date: {undated}."));
        }
        if examples.iter().any(|&document| dataset.is_duplicate(document)) {
            notes.push("A text that repeats one in the training part is not tested.".into());
        }
        return notes;
    }
    let folds = report.splits.len();
    if folds < plan.settings.folds {
        notes.push(format!("There are only enough different texts for {folds} folds."));
    }
    let sizes = dataset.class_sizes(examples.iter().copied());
    let small: Vec<&String> = collection
        .classes
        .iter()
        .zip(sizes)
        .filter(|&(_, size)| (1..folds as u32).contains(&size))
        .map(|(name, _)| name)
        .collect();
    if !small.is_empty() {
        let named: Vec<String> = small.iter().take(5).map(|name| format!("\"{name}\"")).collect();
        let more = if small.len() > named.len() {
            format!(" and {} more", small.len() - named.len())
        } else {
            String::new()
        };
        notes.push(format!("Classes with fewer documents than folds are missing from some folds, which makes macro-F1 unsteady: {}{more}.", named.join(", ")));
    }
    notes
}
