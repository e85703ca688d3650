use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Collection;
use crate::classify::{Adjustment, Candidate, Pruning};
use crate::collection::{Dataset, DocumentId};
use crate::evaluate::{Scores, Split};
use crate::select::{CoveragePoint, Label, Labeller, Reason, Validated};

/// Labels given to the documents of a second file, or to the unlabelled ones of the first.
pub struct Labelling {
    pub target: Rc<Collection>,
    /// Ascending.
    pub documents: Vec<DocumentId>,
    /// For each of the `documents`. Their classes are those of the training collection.
    pub labels: Vec<Label>,
    pub learned: Rc<Learned>,
    pub report: LabelReport,
}

/// What gave the labels, kept so that it can explain them and be saved.
pub struct Learned {
    pub labeller: Arc<Labeller>,
    pub dataset: Arc<Dataset>,
    /// Its test part is the labelled documents, as this dataset numbers them.
    pub split: Split,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelReport {
    pub documents: usize,
    pub trained_on: usize,
    pub chosen: Candidate,
    pub reason: Reason,
    pub pruning: Pruning,
    /// Every method that was tried.
    pub validated: Vec<Validated>,
    pub held_out: usize,
    /// The first date held out, if validation ran forwards.
    pub held_out_from: Option<String>,
    pub classes: Vec<String>,
    /// The documents given each class.
    pub counts: Vec<u32>,
    pub mean_confidence: f64,
    /// Accuracy against coverage, by rising coverage. Empty when nothing could be held out.
    pub coverage: Vec<CoveragePoint>,
    /// Documents that share no term with the training documents.
    pub without_known_terms: usize,
    pub undated: usize,
}

impl LabelReport {
    /// Those of the chosen method on the held-out documents.
    pub fn scores(&self) -> Option<Scores> {
        self.validated.iter().find(|validated| validated.candidate == self.chosen)?.scores
    }

    /// Which method was used, and on what evidence.
    pub fn explanation(&self) -> String {
        let method = self.chosen.title();
        let Some(scores) = self.scores() else {
            return format!("The method is {method}. There were too few labelled texts to test it on.");
        };
        let tried = self.validated.len();
        let why = match self.reason {
            Reason::Asked => String::new(),
            Reason::Best => format!(" That was the best of {tried} tried."),
            Reason::Unbeaten => {
                format!(" It is the default, and none of the {} others tried was surely better.", tried - 1)
            }
            Reason::Beat(Validated { candidate, scores }) => format!(
                " Of {tried} tried, it was surely better than the default, {}, which had {:.1}%.",
                candidate.title(),
                scores.unwrap_or_default().accuracy
            ),
        };
        let which = self.held_out_from.as_ref().map_or("at random".into(), |date| {
            format!("from {date} on, since the documents to label are newer")
        });
        format!(
            "The method is {method}. On {} labelled documents held out {which}, it had {:.1}% accuracy and a macro-F1 of {:.1}.{why}",
            self.held_out, scores.accuracy, scores.macro_f1
        )
    }

    pub fn caveats(&self) -> Vec<String> {
        self.pruning
            .note()
            .into_iter()
            .chain(caveats(self.chosen, self.without_known_terms, self.undated))
            .collect()
    }

    /// What a file of this model reveals of the training texts.
    pub fn disclosure(&self) -> String {
        let held = match self.chosen.on_terms() {
            Some(_) => {
                "This model holds each training document’s words, in order of first use, with its date and label. \
                 The words are stored as hashes, but those are easily guessed: share it only where you would share the texts."
            }
            None => {
                "This model holds no document, but it does hold a hash of every training word and of repeated word pairs, \
                 and their weights. Anyone with it can test whether a word or a name was in the training texts, and learn \
                 which class and which dates it went with."
            }
        };
        format!(
            "{held} It also holds the names and sizes of the classes, and the names of the text and date columns."
        )
    }
}

/// From the number of labelled documents with no known word, and with no date.
pub(super) fn caveats(chosen: Candidate, unknown: usize, undated: usize) -> impl Iterator<Item = String> {
    let unknown =
        (unknown > 0).then(|| format!("Documents with no known word, whose labels are guesses: {unknown}."));
    let undated = (undated > 0 && chosen.method.adjustment() != Adjustment::None)
        .then(|| format!("Documents with no date, for which all moments weigh the same: {undated}."));
    unknown.into_iter().chain(undated)
}
