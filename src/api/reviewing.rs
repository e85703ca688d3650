//! Accepting, correcting, auditing and exporting labels.

use std::cell::RefCell;
use std::rc::Rc;

use serde::{Deserialize, Serialize};

use super::{Host, Listener, Response, Session};
use crate::collection::DocumentId;
use crate::error::{Error, Result, require_within};
use crate::export::{CsvOptions, LabelledRows, WhichRows, methods_paragraph};
use crate::project::{Collection, Desk, Lesson, Queue, ReadBack, ReviewReport, Settings};
use crate::review::{Ledger, Review, RowKey};

const LONGEST_LABEL: usize = 200;

/// It belongs to the session and not to a project, so that it outlives every reading of the files.
#[derive(Default)]
pub(super) struct Reviewing {
    review: RefCell<Review>,
    /// The corrections and the settings of the last training.
    learned: RefCell<(Ledger, Settings)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ReviewAction {
    Look,
    /// Puts one of the documents to label before the user, out of its turn.
    Open(DocumentId),
    /// The same for a row that was shown before.
    Show(RowKey),
    Decide(RowKey, String),
    Withdraw(RowKey),
    PutOff(RowKey),
    Undo,
    Accept {
        accuracy: f64,
    },
    /// Begins an audit or enlarges it. The seed counts only while nothing is answered.
    Audit {
        size: usize,
        seed: u32,
    },
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum ReviewRequest<File> {
    Act(Queue, ReviewAction),
    ReadBack(File),
    Csv(CsvOptions),
    Workbook,
    Methods,
}

impl<H: Host> Session<H> {
    pub(super) async fn handle_review(
        &self,
        request: ReviewRequest<H::File>,
        use_input: bool,
        listener: Listener<'_>,
    ) -> Result<Response> {
        Ok(match request {
            ReviewRequest::Act(queue, action) => Response::Review(self.review(use_input, queue, action)?),
            ReviewRequest::ReadBack(file) => {
                Response::ReadBack(self.read_corrections(file, use_input, listener).await?)
            }
            ReviewRequest::Csv(options) => {
                Response::File(self.export_labels(use_input, WhichRows::All, options)?)
            }
            ReviewRequest::Workbook => Response::File(self.export_workbook(use_input, WhichRows::All).await?),
            ReviewRequest::Methods => Response::File(self.methods(use_input)?.into()),
        })
    }

    /// All that the user has decided, as plain data.
    pub fn review_record(&self) -> Review {
        self.reviewing.review.borrow().clone()
    }

    pub(super) fn decisions(&self) -> usize {
        let review = self.reviewing.review.borrow();
        review.corrections.decisions().len() + review.audit.answers.decisions().len()
    }

    pub fn restore_review(&self, review: Review) {
        self.reviewing.review.replace(review);
    }

    pub(super) fn target(&self, use_input: bool) -> Result<Rc<Collection>> {
        self.input()?.filter(|_| use_input).map_or_else(|| self.collection(), Ok)
    }

    /// `use_input` chooses the second file, if one is open, over the collection's unlabelled documents.
    pub fn with_desk<T>(&self, use_input: bool, work: impl FnOnce(&Desk) -> T) -> Result<T> {
        let (project, target) = (self.project()?, self.target(use_input)?);
        let labelling = project.labelling.borrow();
        let labelling = labelling.as_ref().filter(|labelling| Rc::ptr_eq(&labelling.target, &target));
        Ok(work(&Desk::new(&project.collection, &target, labelling, &self.reviewing.review.borrow())))
    }

    /// Drops the last labelling, and gives the target and the lesson for the next.
    pub(super) fn begin_lesson(
        &self,
        settings: Settings,
        use_input: bool,
    ) -> Result<(Rc<Collection>, Lesson)> {
        self.project()?.labelling.take();
        self.reviewing.learned.replace((self.reviewing.review.borrow().corrections.clone(), settings));
        Ok((self.target(use_input)?, self.with_desk(use_input, |desk| desk.lesson())??))
    }

    pub fn review(&self, use_input: bool, queue: Queue, action: ReviewAction) -> Result<ReviewReport> {
        let wanted = self.act(use_input, queue, action)?;
        self.with_desk(use_input, |desk| desk.report(queue, wanted, &self.reviewing.learned.borrow().0))
    }

    /// Gives the row to show next, if it is not the queue's own choice.
    fn act(&self, use_input: bool, queue: Queue, action: ReviewAction) -> Result<Option<RowKey>> {
        let review = &self.reviewing.review;
        let ledger = || {
            std::cell::RefMut::map(review.borrow_mut(), |review| match queue {
                Queue::Audit => &mut review.audit.answers,
                _ => &mut review.corrections,
            })
        };
        match action {
            ReviewAction::Look => {}
            ReviewAction::Open(document) => {
                return Ok(self.target(use_input)?.row_keys().get(document as usize).copied());
            }
            ReviewAction::Show(row) => return Ok(Some(row)),
            ReviewAction::Decide(row, label) => {
                require_within("The length of a label", label.trim().chars().count(), 1..=LONGEST_LABEL)?;
                let decision =
                    self.with_desk(use_input, |desk| Some(desk.decision(&desk.card(queue, row)?, &label)))?;
                let decision = decision.ok_or(Error::StaleResults)?;
                ledger().record([(row, Some(decision))]);
            }
            ReviewAction::Withdraw(row) => {
                ledger().record([(row, None)]);
                return Ok(Some(row));
            }
            ReviewAction::PutOff(row) => review.borrow_mut().put_off(row),
            ReviewAction::Undo => {
                let row = self.with_desk(use_input, |desk| desk.undoable(queue))?;
                return Ok(row.inspect(|_| ledger().undo()));
            }
            ReviewAction::Accept { accuracy } => review.borrow_mut().wanted_accuracy = accuracy,
            ReviewAction::Audit { size, seed } => {
                require_within("The audit's size", size, 1..=1_000_000)?;
                let audit = &mut review.borrow_mut().audit;
                audit.size = size;
                if audit.answers.decisions().is_empty() {
                    audit.seed = seed;
                }
            }
        }
        Ok(None)
    }

    /// Takes the labels that were edited in an export, or those of any table with ids and labels, as one step.
    pub async fn read_corrections(
        &self,
        file: H::File,
        use_input: bool,
        listener: Listener<'_>,
    ) -> Result<ReadBack> {
        let file = self.read_table(file, listener).await?;
        let (read, decisions) = self.with_desk(use_input, |desk| desk.read_back(&file))??;
        let changes = decisions.into_iter().map(|(row, decision)| (row, Some(decision)));
        self.reviewing.review.borrow_mut().corrections.record(changes);
        Ok(read)
    }

    /// Takes the labels of a sample that was drawn with this seed, exported and labelled elsewhere.
    pub async fn read_audit(
        &self,
        file: H::File,
        use_input: bool,
        seed: u32,
        listener: Listener<'_>,
    ) -> Result<ReadBack> {
        let file = self.read_table(file, listener).await?;
        let (read, decisions) = self.with_desk(use_input, |desk| desk.read_back(&file))??;
        self.act(use_input, Queue::Audit, ReviewAction::Audit { size: file.table.rows, seed })?;
        let answers: std::collections::BTreeMap<RowKey, _> = decisions.into_iter().collect();
        let (drawn, missing) = self.with_desk(use_input, |desk| {
            let sample = desk.audit_queue();
            let is_missing =
                |&&document: &&DocumentId| !answers.contains_key(&desk.target.row_keys()[document as usize]);
            (sample.len(), sample.iter().filter(is_missing).count())
        })?;
        if missing > 0 {
            return Err(Error::IncompleteAudit { missing, drawn }.in_file(&read.file));
        }
        let changes = answers.into_iter().map(|(row, decision)| (row, Some(decision)));
        self.reviewing.review.borrow_mut().audit.answers.record(changes);
        Ok(read)
    }

    /// Refuses while a label is missing that a new training would give.
    fn with_current_desk<T>(&self, use_input: bool, work: impl FnOnce(&Desk) -> T) -> Result<T> {
        self.with_desk(use_input, |desk| (!desk.lacks_predictions()).then(|| work(desk)))?
            .ok_or(Error::StaleResults)
    }

    pub fn export_labels(&self, use_input: bool, which: WhichRows, options: CsvOptions) -> Result<Vec<u8>> {
        self.with_current_desk(use_input, |desk| LabelledRows::new(desk, which).csv(options))
    }

    pub async fn export_workbook(&self, use_input: bool, which: WhichRows) -> Result<Vec<u8>> {
        let table = self.with_current_desk(use_input, |desk| LabelledRows::new(desk, which).table())?;
        self.host.write_workbook(table).await
    }

    pub fn methods(&self, use_input: bool) -> Result<String> {
        let (learned, settings) = &*self.reviewing.learned.borrow();
        self.with_current_desk(use_input, |desk| methods_paragraph(desk, *settings, desk.unlearned(learned)))
    }
}
