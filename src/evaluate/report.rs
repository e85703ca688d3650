//! Trials gathered into means, gains and tests.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::date_only::{Calendar, date_only};
use super::metrics::percent;
use super::{ClassScores, Confusion, Estimate, Gain, Protocol, Scores, Split, Trial};
use crate::classify::{Candidate, Method};
use crate::collection::{ClassId, Dataset};
use crate::time::{Date, Moment, Unit};

/// Each method with the baseline that the paper's Tables I to III set it against, then the gains due to
/// features and to time.
const COMPARED: [(Method, Method); 8] = [
    (Method::RocchioScores, Method::Rocchio),
    (Method::RocchioDocuments, Method::Rocchio),
    (Method::KnnScores, Method::Knn),
    (Method::KnnDocuments, Method::Knn),
    (Method::KnnScores, Method::Svm),
    (Method::RichSvm, Method::Svm),
    (Method::TemporalSvm, Method::RichSvm),
    (Method::TemporalSvm, Method::Svm),
];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Evaluation {
    pub protocol: Protocol,
    pub unit: Unit,
    /// False while splits are still to come.
    pub complete: bool,
    /// The label of each class number.
    pub classes: Vec<String>,
    pub splits: Vec<SplitReport>,
    /// The scores of always answering with the largest training class.
    pub majority: Scores,
    /// The scores of answering from the date, with no text.
    pub date_only: Scores,
    pub methods: Vec<MethodReport>,
    pub comparisons: Vec<Comparison>,
    pub notes: Vec<String>,
    /// For the methods that are still being tested.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub estimates: Vec<Estimate>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SplitReport {
    pub train: usize,
    pub test: usize,
    pub cut: Option<String>,
    pub majority: Scores,
    pub date_only: Scores,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MethodReport {
    pub method: Method,
    /// Means over the splits, in percent.
    pub macro_f1: f64,
    pub accuracy: f64,
    /// Summed over the splits, and shared with the other methods of its family.
    pub seconds: f64,
    /// `None` for a split that is still to come.
    pub by_split: Vec<Option<Scores>>,
    /// What validation chose on each finished split.
    pub chosen: Vec<Candidate>,
    pub sweep: Vec<SweepPoint>,
    /// These three pool the test documents of all splits.
    pub per_class: Vec<ClassScores>,
    pub confusion: Confusion,
    pub over_time: Vec<MomentAccuracy>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct SweepPoint {
    pub k: usize,
    pub scores: Scores,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MomentAccuracy {
    pub moment: Moment,
    pub period: String,
    pub documents: u32,
    pub accuracy: f64,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Comparison {
    pub method: Method,
    pub baseline: Method,
    pub macro_f1: Gain,
    pub accuracy: Gain,
}

impl Evaluation {
    /// An evaluation in which no classifier has run yet.
    pub fn new(
        dataset: &Dataset,
        classes: Vec<String>,
        splits: &[Split],
        protocol: Protocol,
        unit: Unit,
    ) -> Self {
        let calendar = Calendar::new(dataset);
        let splits: Vec<SplitReport> =
            splits.iter().map(|split| SplitReport::new(dataset, &calendar, split)).collect();
        let majority = Scores::mean(splits.iter().map(|split| split.majority));
        let date_only = Scores::mean(splits.iter().map(|split| split.date_only));
        let mut evaluation = Self {
            protocol,
            unit,
            complete: false,
            classes,
            splits,
            majority,
            date_only,
            methods: Vec::new(),
            comparisons: Vec::new(),
            notes: Vec::new(),
            estimates: Vec::new(),
        };
        evaluation.notes.extend(evaluation.giveaway());
        evaluation
    }

    /// `trial_of` gives a method's trial on a split, once it has run.
    pub fn update<'a>(&mut self, methods: &[Method], trial_of: impl Fn(Method, usize) -> Option<&'a Trial>) {
        let reports = methods.iter().map(|&method| {
            let trials: Vec<_> = (0..self.splits.len()).map(|split| trial_of(method, split)).collect();
            MethodReport::new(method, &trials, self.unit)
        });
        self.methods = reports.collect();
        self.complete = self.methods.iter().all(|report| report.chosen.len() == self.splits.len());
        self.methods.retain(|report| !report.chosen.is_empty());
        self.comparisons = COMPARED
            .iter()
            .filter_map(|&(method, baseline)| Comparison::new(self.method(method)?, self.method(baseline)?))
            .collect();
    }

    /// `tested` gives a method's outcome on a split, or else on a sample of it.
    pub fn estimate<'a>(
        &mut self,
        methods: &[Method],
        tested: impl Fn(Method, usize) -> Option<&'a Confusion>,
    ) {
        let splits = self.splits.len();
        let open = methods
            .iter()
            .filter(|&&method| self.method(method).is_none_or(|so_far| so_far.chosen.len() < splits));
        let estimates = open.filter_map(|&method| {
            let tested: Vec<_> = (0..splits).map(|split| tested(method, split)).collect();
            Estimate::new(method, self.protocol, &self.splits, &tested)
        });
        self.estimates = estimates.collect();
    }

    pub fn method(&self, method: Method) -> Option<&MethodReport> {
        self.methods.iter().find(|report| report.method == method)
    }

    /// The method with the highest macro-F1, the simplest of equals.
    pub fn best(&self) -> Option<&MethodReport> {
        self.methods.iter().rev().max_by(|one, other| one.macro_f1.total_cmp(&other.macro_f1))
    }

    pub fn comparison(&self, method: Method, baseline: Method) -> Option<&Comparison> {
        self.comparisons
            .iter()
            .find(|comparison| (comparison.method, comparison.baseline) == (method, baseline))
    }
}

impl SplitReport {
    fn new(dataset: &Dataset, calendar: &Calendar, split: &Split) -> Self {
        let sizes = dataset.class_sizes(split.train.iter().copied());
        let largest = (0..sizes.len()).rev().max_by_key(|&class| sizes[class]).unwrap_or(0);
        let confusion = Confusion::count(
            split.test.iter().map(|&document| (dataset.gold(document), ClassId(largest as u32))),
        );
        Self {
            train: split.train.len(),
            test: split.test.len(),
            cut: split.cut.map(Date::iso),
            majority: confusion.scores(),
            date_only: date_only(dataset, calendar, split, ClassId(largest as u32)).scores(),
        }
    }
}

impl MethodReport {
    fn new(method: Method, trials: &[Option<&Trial>], unit: Unit) -> Self {
        let by_split: Vec<_> =
            trials.iter().map(|trial| trial.map(|trial| trial.confusion.scores())).collect();
        let Scores { macro_f1, accuracy } = Scores::mean(by_split.iter().flatten().copied());
        let finished = trials.iter().flatten();
        let confusion = Confusion::sum(finished.clone().flat_map(|trial| trial.confusion.0.iter().copied()));

        let mut by_k: BTreeMap<usize, Vec<Scores>> = BTreeMap::new();
        let mut by_moment: BTreeMap<Moment, (u32, u32)> = BTreeMap::new();
        for trial in finished.clone() {
            trial.sweep.iter().for_each(|point| by_k.entry(point.k).or_default().push(point.scores));
            for (&moment, &(documents, correct)) in &trial.by_moment {
                let sum = by_moment.entry(moment).or_default();
                *sum = (sum.0 + documents, sum.1 + correct);
            }
        }
        let over_time = by_moment.into_iter().map(|(moment, (documents, correct))| MomentAccuracy {
            moment,
            period: Date::new(unit, moment).to_string(),
            documents,
            accuracy: percent(correct, documents),
        });
        Self {
            method,
            macro_f1,
            accuracy,
            seconds: finished.clone().map(|trial| trial.seconds).sum(),
            by_split,
            chosen: finished.map(|trial| trial.candidate).collect(),
            sweep: by_k
                .into_iter()
                .map(|(k, scores)| SweepPoint { k, scores: Scores::mean(scores.into_iter()) })
                .collect(),
            per_class: confusion.classes(),
            confusion,
            over_time: over_time.collect(),
        }
    }
}

impl Comparison {
    fn new(method: &MethodReport, baseline: &MethodReport) -> Option<Self> {
        let pairs: Vec<(Scores, Scores)> = method
            .by_split
            .iter()
            .zip(&baseline.by_split)
            .filter_map(|(one, other)| one.zip(*other))
            .collect();
        let gain = |metric: fn(&Scores) -> f64| {
            Gain::of(&pairs.iter().map(|(one, other)| (metric(one), metric(other))).collect::<Vec<_>>())
        };
        (!pairs.is_empty()).then(|| Self {
            method: method.method,
            baseline: baseline.method,
            macro_f1: gain(|scores| scores.macro_f1),
            accuracy: gain(|scores| scores.accuracy),
        })
    }
}
