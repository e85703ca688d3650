//! How a collection was read and tested, as a paragraph for a report.

use super::features::{TIME_FEATURES, rich_features, term_features};
use crate::classify::Method;
use crate::drift::FactorForm;
use crate::evaluate::{Evaluation, Protocol};
use crate::project::{Settings, Summary};

pub const CITATIONS: [&str; 2] = [
    "T. Salles, L. Rocha, F. Mourão, G. L. Pappa and others. Automatic Document Classification Temporally Robust. Journal of Information and Data Management 1(2), 2010.",
    "D. M. Llidó, R. Berlanga, M. J. Aramburu and A. Pons. Detection of Temporal Document Features for Information Retrieval.",
];

pub fn study_paragraph(summary: &Summary, settings: Settings, evaluation: Option<&Evaluation>) -> String {
    let text = summary.text_options;
    let mut reading = format!(
        "We analysed {} documents with Tidemark {}. {}",
        summary.documents,
        env!("CARGO_PKG_VERSION"),
        term_features(summary.language, text, settings.weighting, summary.unit),
    );
    let Some(evaluation) = evaluation else { return reading };
    if evaluation.methods.iter().any(|report| report.method.is_rich()) {
        reading += &format!(" The rich SVM's features were instead {}.", rich_features(text));
    }
    if evaluation.method(Method::TemporalSvm).is_some() {
        reading += &format!(" The temporal SVM added to those {TIME_FEATURES}.");
    }
    let form = match settings.factor.form {
        FactorForm::Mended => "leaving out rare terms and passing over moments in which a term is absent",
        FactorForm::Published => "as published",
    };
    let protocol = match evaluation.protocol {
        Protocol::Folds => "random folds",
        Protocol::Forward => "cut points, training on the past and testing on what follows",
    };
    format!(
        "{reading} The temporal adjustment factor follows Salles et al., {form}, with a dominance threshold of {}. Classifiers were tested on {} {protocol}, with all that is fitted taken from the training documents alone. Gains were tested by a two-tailed paired t-test at 99%. The random seed was {}.",
        settings.factor.alpha,
        evaluation.splits.len(),
        settings.seed,
    )
}
