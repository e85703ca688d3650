//! Where the review stands, and which document comes next.

use serde::{Deserialize, Serialize};

use super::{AuditReport, Desk, DocumentView, Stage};
use crate::collection::{ClassId, DocumentId, MAX_CLASSES};
use crate::review::{Decision, Ledger, RowKey};
use crate::select::CoveragePoint;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Queue {
    /// The labels that were not accepted, most doubtful first.
    #[default]
    Doubtful,
    /// The random sample, with no labels shown.
    Audit,
}

/// A document put before the user.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Card {
    pub row: RowKey,
    pub queue: Queue,
    pub document: DocumentView,
    /// Whether it has a correction. An answer in the audit is not one.
    pub can_withdraw: bool,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Tally {
    pub accepted: usize,
    pub waiting: usize,
    pub reviewed: usize,
    /// Of those waiting.
    pub without_known_word: usize,
    /// Of those reviewed: where the user went against the classifier.
    pub overruled: usize,
    /// Labels that came with the training documents and that the user changed.
    pub mended: usize,
    pub audited: usize,
    /// The user's labels for rows of files that are not open.
    pub elsewhere: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ReviewReport {
    pub classes: Vec<String>,
    /// For each class, the documents that came with no label and now have it.
    pub counts: Vec<u32>,
    /// Classes of the collection whose names read as lists of other classes.
    pub several: Vec<ClassId>,
    /// The user's changes to given labels that the collection does not have yet.
    pub mends: Vec<(DocumentId, ClassId)>,
    pub tally: Tally,
    pub accepted: Option<CoveragePoint>,
    pub card: Option<Card>,
    pub can_undo: bool,
    pub can_learn: bool,
    pub lacks_predictions: bool,
    /// Corrections made or withdrawn since the classifier was trained.
    pub unlearned: usize,
    pub audit_size: usize,
    /// Once the whole sample is labelled.
    pub audit: Option<Box<AuditReport>>,
}

impl Desk<'_> {
    /// Shows the `wanted` row if it is open, and else the queue's next. `learned` has the
    /// corrections as the classifier had them.
    pub fn report(&self, queue: Queue, wanted: Option<RowKey>, learned: &Ledger) -> ReviewReport {
        let mut counts = vec![0; self.classes.names.len()];
        self.open()
            .filter_map(|standing| standing.outcome())
            .for_each(|(class, _)| counts[class.index()] += 1);
        let next = || match queue {
            Queue::Doubtful => self.most_doubtful(),
            Queue::Audit => self.audit_queue().first().copied(),
        };
        ReviewReport {
            classes: self.classes.names.iter().take(2 * MAX_CLASSES).cloned().collect(),
            counts,
            several: self.several(),
            mends: self.mends().collect(),
            tally: self.tally(),
            accepted: self.accepted,
            card: wanted
                .and_then(|row| self.card(queue, row))
                .or_else(|| self.card(queue, self.target.row_keys()[next()? as usize])),
            can_undo: self.undoable(queue).is_some(),
            can_learn: self.can_learn(),
            lacks_predictions: self.lacks_predictions(),
            unlearned: self.unlearned(learned),
            audit_size: self.review.audit.size,
            audit: self.audit().map(Box::new),
        }
    }

    pub fn unlearned(&self, learned: &Ledger) -> usize {
        let (now, then) = (self.review.corrections.decisions(), learned.decisions());
        let rows = now.keys().chain(then.keys().filter(|row| !now.contains_key(row)));
        rows.filter(|row| now.get(row).map(|now| &now.label) != then.get(row).map(|then| &then.label)).count()
    }

    pub fn several(&self) -> Vec<ClassId> {
        let classes = (0..).map(ClassId).zip(&self.collection.classes).take(MAX_CLASSES);
        classes.filter(|(_, name)| self.classes.seems_several(name)).map(|(class, _)| class).collect()
    }

    fn mends(&self) -> impl Iterator<Item = (DocumentId, ClassId)> {
        let mended = self.mended.iter().map(|(&document, &class)| (document, class));
        mended.filter(|&(document, class)| {
            self.collection.dataset.class(document).is_some_and(|given| given != class)
        })
    }

    pub fn tally(&self) -> Tally {
        let (corrections, answers) =
            (self.review.corrections.decisions(), self.review.audit.answers.decisions());
        let mut tally = Tally { audited: self.audited.len(), ..Tally::default() };
        for standing in self.open() {
            let count = |stage| usize::from(self.is_in(stage, &standing));
            tally.accepted += count(Stage::Accepted);
            tally.waiting += count(Stage::Waiting);
            tally.without_known_word += count(Stage::NoKnownWord);
            if standing.corrected.is_some() {
                tally.reviewed += 1;
                tally.overruled +=
                    usize::from(corrections[&self.target.row_keys()[standing.document as usize]].overrules);
            }
        }
        let is_relabelled = |document| self.collection.is_relabelled(document);
        tally.mended =
            self.collection.dataset.documents().filter(|&document| is_relabelled(document)).count()
                + self.mends().filter(|&(document, _)| !is_relabelled(document)).count();
        let here = self.audited.len()
            + self.corrected.len()
            + if self.has_second_file() { self.mended.len() } else { 0 };
        tally.elsewhere = (corrections.len() + answers.len()).saturating_sub(here);
        tally
    }

    /// Equally doubtful documents come in random order, since files are often sorted by date or topic.
    fn most_doubtful(&self) -> Option<DocumentId> {
        let waiting = self.open().filter(|standing| self.is_in(Stage::Waiting, standing));
        let next = waiting.min_by_key(|standing| {
            let row = self.target.row_keys()[standing.document as usize];
            let has_no_text = self.target.dataset.original(standing.document).is_none();
            // The bits of numbers from 0 to 1 are in their order.
            let doubt = standing.predicted.map(|label| (label.has_known_words, label.confidence.to_bits()));
            (self.review.put_off.get(&row), has_no_text, doubt, row)
        });
        Some(next?.document)
    }

    pub fn card(&self, queue: Queue, row: RowKey) -> Option<Card> {
        let document = match self.target.document_of(row) {
            Some(document) => {
                let mut view = self.target.views(&[document]).pop()?;
                if queue != Queue::Audit {
                    self.describe(&mut view);
                }
                view
            }
            None => {
                let document = self.collection.document_of(row)?;
                DocumentView {
                    corrected: self.mended.get(&document).copied(),
                    ..self.collection.views(&[document]).pop()?
                }
            }
        };
        let can_withdraw = queue != Queue::Audit && self.review.corrections.decisions().contains_key(&row);
        Some(Card { row, queue, document, can_withdraw })
    }

    /// The row that an undo would bring back. A step in a file that is not open stays, since nothing would show its loss.
    pub fn undoable(&self, queue: Queue) -> Option<RowKey> {
        let ledger =
            if queue == Queue::Audit { &self.review.audit.answers } else { &self.review.corrections };
        ledger.last_row().filter(|&row| {
            self.target.document_of(row).or_else(|| self.collection.document_of(row)).is_some()
        })
    }

    /// A label for a card, under its class's own spelling.
    pub fn decision(&self, card: &Card, label: &str) -> Decision {
        let (class, view) = (self.classes.find(label), &card.document);
        let suggested = view.class.or(view.label.map(|label| label.class));
        let withstood =
            self.review.corrections.decisions().get(&card.row).is_some_and(|earlier| earlier.overrules);
        Decision {
            label: class.map_or(label.trim(), |class| self.classes.name(class)).into(),
            overrules: suggested.map_or(withstood, |suggested| Some(suggested) != class),
        }
    }
}
