//! How a collection was read and tested, as a paragraph for a report.

use crate::drift::FactorForm;
use crate::evaluate::{Evaluation, Protocol};
use crate::project::{Settings, Summary};
use crate::text::Weighting;

pub const CITATIONS: [&str; 2] = [
    "T. Salles, L. Rocha, F. Mourão, G. L. Pappa and others. Automatic Document Classification Temporally Robust. Journal of Information and Data Management 1(2), 2010.",
    "D. M. Llidó, R. Berlanga, M. J. Aramburu and A. Pons. Detection of Temporal Document Features for Information Retrieval.",
];

pub fn study_paragraph(summary: &Summary, settings: Settings, evaluation: Option<&Evaluation>) -> String {
    let text = summary.text_options;
    let reading = format!(
        "We analysed {} documents with Tidemark {}. Words were read as {}, {} stop words and {} stemming, and weighted by {}. Time was counted in {}s.",
        summary.documents,
        env!("CARGO_PKG_VERSION"),
        summary.language,
        if text.drop_stop_words { "without" } else { "with" },
        if text.stem { "with" } else { "without" },
        if settings.weighting == Weighting::Tf { "their counts" } else { "TF-IDF" },
        summary.unit,
    );
    let Some(evaluation) = evaluation else { return reading };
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
