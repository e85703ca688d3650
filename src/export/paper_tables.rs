//! Tables I to III of Salles et al., and the split of our own gain, laid out once for every front end.

use crate::classify::Method;
use crate::evaluate::{Comparison, Evaluation, Gain, MethodReport};

const TABLES: [(&str, &str, &[Method]); 3] = [
    (
        "Table I",
        "Rocchio with and without time",
        &[Method::Rocchio, Method::RocchioScores, Method::RocchioDocuments],
    ),
    ("Table II", "KNN with and without time", &[Method::Knn, Method::KnnScores, Method::KnnDocuments]),
    ("Table III", "Temporal KNN against the SVM", &[Method::Svm, Method::KnnScores]),
];

/// Each method of the split, with its baseline.
const STEPS: [(&str, Method, Method); 3] = [
    ("Features", Method::RichSvm, Method::Svm),
    ("Time", Method::TemporalSvm, Method::RichSvm),
    ("Both", Method::TemporalSvm, Method::Svm),
];

pub struct GainStep<'a> {
    pub cause: &'static str,
    pub from: &'a MethodReport,
    pub to: &'a MethodReport,
    pub gain: &'a Comparison,
}

/// The temporal SVM's gain over the plain one, parted into what is due to features and to time.
pub fn gain_steps(evaluation: &Evaluation) -> Vec<GainStep<'_>> {
    let steps = STEPS.iter().filter_map(|&(cause, method, baseline)| {
        let (from, to) = (evaluation.method(baseline)?, evaluation.method(method)?);
        Some(GainStep { cause, from, to, gain: evaluation.comparison(method, baseline)? })
    });
    steps.collect()
}

pub struct PaperTable<'a> {
    pub number: &'static str,
    pub title: &'static str,
    /// The baseline first.
    pub rows: Vec<PaperRow<'a>>,
}

pub struct PaperRow<'a> {
    pub report: &'a MethodReport,
    pub gain: Option<&'a Comparison>,
}

/// The tables in which there is something to compare.
pub fn paper_tables(evaluation: &Evaluation) -> Vec<PaperTable<'_>> {
    let tables = TABLES.iter().map(|&(number, title, methods)| {
        let rows = methods.iter().filter_map(|&method| {
            Some(PaperRow {
                report: evaluation.method(method)?,
                gain: evaluation.comparison(method, methods[0]),
            })
        });
        PaperTable { number, title, rows: rows.collect() }
    });
    tables.filter(|table| table.rows.iter().any(|row| row.gain.is_some())).collect()
}

/// For example "+3.85% ▲".
pub fn gain_text(gain: Gain) -> String {
    let percent = gain.percent.map_or("–".into(), |percent| format!("{percent:+.2}%"));
    format!("{percent} {}", gain.verdict.symbol())
}
