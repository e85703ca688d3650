use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::Collection;
use crate::classify::{Adjustment, Candidate};
use crate::collection::DocumentId;
use crate::select::{CoveragePoint, Label, Validated};

/// Labels given to the documents of a second file, or to the unlabelled ones of the first.
pub struct Labelling {
    pub target: Rc<Collection>,
    /// Ascending.
    pub documents: Vec<DocumentId>,
    /// For each of the `documents`. Their classes are those of the training collection.
    pub labels: Vec<Label>,
    pub report: LabelReport,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct LabelReport {
    pub documents: usize,
    pub trained_on: usize,
    pub chosen: Candidate,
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
    /// Documents that share no term with the training documents, and so got the largest class.
    pub without_known_terms: usize,
    pub undated: usize,
}

impl LabelReport {
    /// Which method was used, and on what evidence.
    pub fn explanation(&self) -> String {
        let method = self.chosen.title();
        let Some(scores) = self
            .validated
            .iter()
            .find(|validated| validated.candidate == self.chosen)
            .and_then(|validated| validated.scores)
        else {
            return format!("The method is {method}. There were too few labelled texts to test it on.");
        };
        let rank = if self.validated.len() > 1 {
            format!(", the best of {} tried", self.validated.len())
        } else {
            String::new()
        };
        let which = self.held_out_from.as_ref().map_or("at random".into(), |date| format!("from {date} on"));
        format!(
            "The method is {method}{rank}. On {} labelled documents held out {which}, it had {:.1}% accuracy and a macro-F1 of {:.1}.",
            self.held_out, scores.accuracy, scores.macro_f1
        )
    }

    pub fn caveats(&self) -> Vec<String> {
        let mut caveats = Vec::new();
        if self.without_known_terms > 0 {
            caveats.push(format!(
                "Documents with no known word, which got the largest class: {}.",
                self.without_known_terms
            ));
        }
        if self.undated > 0 && self.chosen.method.adjustment() != Adjustment::None {
            caveats.push(format!(
                "Documents with no date, for which all moments weigh the same: {}.",
                self.undated
            ));
        }
        caveats
    }
}
