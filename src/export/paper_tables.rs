//! Tables I to III of Salles et al., laid out once for every front end.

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
