//! An evaluation as it fills in. Finished trials outlive a cancel and a change of settings.

use serde::{Deserialize, Serialize};

use super::trial_store::{Setup, TrialStore};
use super::{Collection, Settings};
use crate::classify::{Method, ModelOptions};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::Result;
use crate::evaluate::{Evaluation, Protocol, Split, Trial};

/// Test documents times stored counts, from which a split takes KNN more than a few seconds.
const SLOW_SEARCH: u64 = 500_000_000_000;
/// Enough for an interval of about two points.
const SAMPLE: usize = 2_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    pub settings: Settings,
    pub protocol: Protocol,
    pub methods: Vec<Method>,
}

pub struct EvaluationRun {
    pub plan: Plan,
    pub options: ModelOptions,
    pub report: Evaluation,
    splits: Vec<Split>,
    /// For each split.
    trials: Vec<Vec<Trial>>,
    samples: Vec<Vec<Trial>>,
    store: TrialStore,
}

/// One fit on one split, and the methods that share it.
pub struct Fit {
    pub split: usize,
    pub methods: Vec<Method>,
    /// It tests only a sample, for an early estimate.
    pub is_sample: bool,
}

impl EvaluationRun {
    /// Takes over whatever `last` has computed that this plan can use.
    pub fn new(collection: &Collection, plan: Plan, last: Option<&mut Self>) -> Result<Self> {
        let options = plan.settings.model_options(collection.natural_unit)?;
        let (dataset, examples) = (&collection.dataset, collection.examples()?);
        let splits = match plan.protocol {
            Protocol::Folds => Split::folds(dataset, &examples, plan.settings.folds, options.seed)?,
            Protocol::Forward => Split::forward(dataset, &examples)?,
        };
        let mut report =
            Evaluation::new(dataset, collection.classes.clone(), &splits, plan.protocol, options.unit);
        report.notes.extend(notes(collection, &examples, &plan, &report));
        let (none, store) =
            (vec![Vec::new(); splits.len()], last.map(|last| std::mem::take(&mut last.store)));
        let mut run = Self {
            plan,
            options,
            report,
            trials: none.clone(),
            samples: none,
            splits,
            store: store.unwrap_or_default(),
        };
        for (number, split) in run.splits.iter().enumerate() {
            let found =
                run.plan.methods.iter().filter_map(|&method| run.store.find(run.setup(method, number)));
            run.trials[number] = found.map(|trial| trial.tallied(dataset, split, options.unit)).collect();
        }
        run.update_report();
        Ok(run)
    }

    fn setup(&self, method: Method, split: usize) -> Setup {
        Setup::new(method, self.plan.protocol, self.plan.settings.folds, split, self.options)
    }

    /// The fits that are still to be made, the quick ones first, and how many the plan has in all.
    pub fn fits(&self, dataset: &Dataset) -> (Vec<Fit>, usize) {
        let mut methods = self.plan.methods.clone();
        methods.sort_by_key(|&method| (method.family(), method));
        methods.dedup();
        let mut fits = Vec::new();
        for (split, trials) in self.trials.iter().enumerate() {
            let is_slow =
                self.splits[split].test.len() as u64 * dataset.counts.entries() as u64 > SLOW_SEARCH;
            for family in methods.chunk_by(|one, other| one.family() == other.family()) {
                let open = family.iter().copied().filter(|&method| trial_of(trials, method).is_none());
                let methods: Vec<Method> = open.collect();
                // The others spend their time fitting, which a sample would not shorten.
                if methods.first().is_some_and(|first| first.family() == Method::Knn)
                    && is_slow
                    && (split == 0 || self.plan.protocol == Protocol::Forward)
                    && self.samples[split].is_empty()
                {
                    fits.push(Fit { split, methods: methods.clone(), is_sample: true });
                }
                fits.push(Fit { split, methods, is_sample: false });
            }
        }
        let all = fits.len();
        fits.retain(|fit| !fit.methods.is_empty());
        fits.sort_by_key(|fit| {
            (!fit.is_sample, fit.methods[0].is_costly(), fit.split, fit.methods[0].family() == Method::Knn)
        });
        (fits, all)
    }

    pub fn split_of(&self, fit: &Fit) -> Split {
        let split = self.splits[fit.split].clone();
        if fit.is_sample { split.sampled(SAMPLE, self.options.seed) } else { split }
    }

    pub fn add(&mut self, fit: &Fit, trials: Vec<Trial>) {
        if fit.is_sample {
            self.samples[fit.split] = trials;
        } else {
            for trial in trials {
                self.store.keep(self.setup(trial.method, fit.split), trial.clone());
                self.trials[fit.split].push(trial);
            }
        }
        self.update_report();
    }

    fn update_report(&mut self) {
        for note in self.trials.iter().flatten().filter_map(|trial| trial.pruning.note()) {
            if !self.report.notes.contains(&note) {
                self.report.notes.push(note);
            }
        }
        let whole = |method, split: usize| trial_of(&self.trials[split], method);
        self.report.update(&self.plan.methods, whole);
        self.report.estimate(&self.plan.methods, |method, split| {
            Some(&whole(method, split).or_else(|| trial_of(&self.samples[split], method))?.confusion)
        });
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
