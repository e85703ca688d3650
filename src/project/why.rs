//! Why a document got its label.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Collection, DocumentView, Labelling};
use crate::classify::{Adjustment, Evidence};
use crate::collection::{ClassId, DocumentId};
use crate::error::{Error, Result};
use crate::select::Label;

const WORDS_SHOWN: usize = 12;
/// A word that counts less than this share of the strongest is not shown.
const NEGLIGIBLE: f32 = 0.03;
const PRECEDENTS_SHOWN: usize = 5;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Why {
    /// As the target numbers it.
    pub document: DocumentId,
    pub label: String,
    pub runner_up: String,
    /// The words that counted most either way, from the strongest for the label to the strongest
    /// for the runner-up.
    pub words: Vec<WordLead>,
    /// What the date adds by itself to the label's lead.
    pub date_lead: f32,
    /// The answer were the document undated. `None` when time played no part.
    pub without_time: Option<String>,
    /// The strongest first.
    pub precedents: Vec<NamedPrecedent>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct WordLead {
    pub word: String,
    /// What it adds to the label's lead over the runner-up.
    pub lead: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct NamedPrecedent {
    pub document: DocumentView,
    /// The label that it was learned with.
    pub label: String,
    pub similarity: f32,
    /// Its weight for its distance in time, from 0 to 1.
    pub weight: f32,
}

/// A labelled document, as the dataset that was learned from numbers it.
#[derive(Clone, Copy, Debug, Serialize, Deserialize)]
pub struct Question {
    pub document: DocumentId,
    /// Its class and the runner-up.
    pub classes: [ClassId; 2],
}

impl Labelling {
    pub fn question(&self, document: DocumentId) -> Result<Question> {
        let place = self.documents.binary_search(&document).map_err(|_| Error::NotLabelled)?;
        let Label { class, runner_up, .. } = self.labels[place];
        let classes = [class, runner_up.map_or(class, |(rival, _)| rival)];
        Ok(Question { document: self.learned.split.test[place], classes })
    }

    /// `collection` is the one that was learned from.
    pub fn why(&self, collection: &Collection, question: Question, mut evidence: Evidence) -> Why {
        let (dataset, model) = (&self.learned.dataset, &self.learned.labeller.model);
        evidence.complete(model, dataset, question.document, question.classes);
        let name = |class: ClassId| self.report.classes[class.index()].clone();

        // A stem is shown as the first word that has it.
        let spellings: BTreeMap<_, _> = dataset
            .tokens(question.document)
            .into_iter()
            .rev()
            .map(|token| (token.stem, &token.text))
            .collect();
        let words = evidence.leads.iter().filter(|&(_, &lead)| lead != 0.0);
        let mut words: Vec<WordLead> =
            words.map(|(stem, &lead)| WordLead { word: spellings[stem].clone(), lead }).collect();
        words.sort_by(|one, other| other.lead.abs().total_cmp(&one.lead.abs()));
        words.truncate(WORDS_SHOWN);
        let least = words.first().map_or(0.0, |strongest| NEGLIGIBLE * strongest.lead.abs());
        words.retain(|word| word.lead.abs() >= least);
        words.sort_by(|one, other| other.lead.total_cmp(&one.lead));

        // A second file's documents follow the collection's, and are learned from once they are corrected.
        let view = |document: DocumentId| match document.checked_sub(collection.dataset.documents().end) {
            Some(in_target) => self.target.views(&[in_target]).remove(0),
            None => collection.views(&[document]).remove(0),
        };
        let precedents = evidence.precedents.iter().take(PRECEDENTS_SHOWN).map(|precedent| NamedPrecedent {
            document: view(precedent.document),
            label: name(dataset.gold(precedent.document)),
            similarity: precedent.similarity,
            weight: precedent.weight,
        });
        let used_time = self.report.chosen.method.adjustment() != Adjustment::None
            && dataset.date(question.document).is_some();
        Why {
            document: question.document - (self.learned.split.test[0] - self.documents[0]),
            label: name(question.classes[0]),
            runner_up: name(question.classes[1]),
            words,
            date_lead: evidence.date_lead,
            without_time: used_time.then(|| name(model.ranking.decide(&evidence.undated_scores).class)),
            precedents: precedents.collect(),
        }
    }
}
