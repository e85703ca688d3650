//! Where the review stands, and the actions that move it on.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::{Response, ReviewAction, ReviewRequest};
use tidemark::project::{Queue, ReadBack, ReviewReport, Scope, Stage};
use tidemark::review::RowKey;

use crate::engine::Request;
use crate::job::{Job, Status};
use crate::state::App;
use crate::wire::FileHandle;

#[derive(Clone, Copy, PartialEq)]
pub enum Step {
    Accept,
    Review,
    Audit,
    Export,
}

#[derive(Clone, Copy)]
pub struct Reviewing {
    pub job: Job,
    pub report: RwSignal<Option<Arc<ReviewReport>>>,
    pub step: RwSignal<Step>,
    pub reading_back: Job,
    pub read_back: RwSignal<Option<ReadBack>>,
    /// Where the user's labels are the only ones, training waits until it is asked for.
    is_training_asked: RwSignal<bool>,
    /// A row shown out of its turn, which stays while the classifier is trained again.
    held: StoredValue<Option<RowKey>>,
    /// Whether closing the page would lose labels.
    has_decisions: RwSignal<bool>,
}

impl Reviewing {
    pub fn new() -> Self {
        Self {
            job: Job::new(),
            report: RwSignal::new(None),
            step: RwSignal::new(Step::Accept),
            reading_back: Job::new(),
            read_back: RwSignal::new(None),
            is_training_asked: RwSignal::new(false),
            held: StoredValue::new(None),
            has_decisions: RwSignal::new(false),
        }
    }

    pub fn follow(self, app: App, is_shown: impl Fn() -> bool + 'static) {
        Effect::new(move || {
            app.summary.track();
            app.input.track();
            app.use_input.track();
            self.job.reset();
            self.held.set_value(None);
            self.report.set(None);
            self.read_back.set(None);
        });
        Effect::new(move || {
            if self.job.status.get() == Status::Idle && is_shown() {
                app.act(self.held.get_value().map_or(ReviewAction::Look, ReviewAction::Show));
            }
        });
        // With nothing left to label, no new result will come to replace an outdated one.
        Effect::new(move || {
            if app.labels.is_outdated.get() && self.report.read().is_some() && !app.is_training_wanted() {
                app.labels.clear();
            }
        });
        let training = Memo::new(move |_| app.labels.job.status.get());
        Effect::new(move || {
            training.with(|_| self.job.reset());
        });
    }

    pub fn has_decisions(self) -> bool {
        self.has_decisions.get()
    }

    pub fn begin_anew(self) {
        self.has_decisions.set(false);
    }

    /// A part of the report, which notifies only when that part changes.
    pub fn part<T: PartialEq + Default + Send + Sync + 'static>(
        self,
        part: fn(&ReviewReport) -> T,
    ) -> Memo<T> {
        Memo::new(move |_| self.report.get().map(|report| part(&report)).unwrap_or_default())
    }
}

impl App {
    pub fn review_request(self, request: ReviewRequest<FileHandle>) -> Request {
        Request::Review { request, use_input: self.use_input.get_untracked() }
    }

    pub fn labelled(self, stage: Option<Stage>) -> Scope {
        Scope::Labelled { use_input: self.use_input.get_untracked(), stage }
    }

    pub fn act(self, action: ReviewAction) {
        let reviewing = self.reviewing;
        let is_out_of_turn = matches!(
            action,
            ReviewAction::Open(_) | ReviewAction::Show(_) | ReviewAction::Withdraw(_) | ReviewAction::Undo
        );
        reviewing.held.set_value(None);
        let queue =
            if reviewing.step.get_untracked() == Step::Audit { Queue::Audit } else { Queue::Doubtful };
        reviewing.job.start(
            self.review_request(ReviewRequest::Act(queue, action)),
            move |response: Response, is_latest| {
                let Some(report) = response.try_as_review().filter(|_| is_latest) else { return };
                let tally = report.tally;
                reviewing
                    .held
                    .set_value(report.card.as_ref().filter(|_| is_out_of_turn).map(|card| card.row));
                if !report.can_learn {
                    reviewing.is_training_asked.set(false);
                }
                reviewing
                    .has_decisions
                    .set(tally.reviewed + tally.mended + tally.audited + tally.elsewhere > 0);
                // A correction that was learned and then withdrawn leaves its document with no label.
                if report.lacks_predictions && self.labels.job.status.get_untracked() == Status::Done {
                    self.retrain();
                }
                reviewing.report.set(Some(Arc::new(report)));
            },
        );
    }

    pub fn go_to_step(self, step: Step, action: ReviewAction) {
        self.drawer.set(None);
        self.reviewing.step.set(step);
        self.act(action);
    }

    pub fn retrain(self) {
        self.reviewing.is_training_asked.set(true);
        self.labels.refresh();
    }

    pub fn has_given_labels(self) -> bool {
        self.summary.get().is_some_and(|summary| summary.classes.len() > 1)
    }

    /// Whether there is something to learn from and something left to label.
    pub fn is_training_wanted(self) -> bool {
        let may_start = self.has_given_labels() || self.reviewing.is_training_asked.get();
        self.reviewing.report.get().is_some_and(|report| {
            may_start
                && (report.can_learn || self.has_given_labels())
                && report.tally.accepted + report.tally.waiting > 0
        })
    }

    pub fn read_corrections(self, file: web_sys::File) {
        let reviewing = self.reviewing;
        reviewing.read_back.set(None);
        reviewing.reading_back.start(
            self.review_request(ReviewRequest::ReadBack(FileHandle(file))),
            move |response, _| {
                reviewing.read_back.set(response.try_as_read_back());
                reviewing.job.reset();
            },
        );
    }

    /// On the Label screen a dropped file is the one to label, except where corrections are asked for.
    pub fn drop_on_label_screen(self, file: web_sys::File) {
        if self.reviewing.step.get_untracked() == Step::Export
            && self.reviewing.report.read_untracked().is_some()
        {
            self.read_corrections(file);
        } else {
            self.load_input(Request::OpenInput { file: FileHandle(file) });
        }
    }
}
