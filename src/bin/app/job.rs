//! A call to the engine as reactive state.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::{Progress, Response, Update};
use tidemark::error::Error;

use crate::engine::{self, Call, Event, Request};

#[derive(Clone, PartialEq)]
pub enum Status {
    /// Not asked for yet, or no longer current.
    Idle,
    Running,
    Done,
    Cancelled,
    Failed(Error),
}

/// The course of the latest of a series of calls.
#[derive(Clone, Copy)]
pub struct Job {
    pub status: RwSignal<Status>,
    pub progress: RwSignal<Option<Progress>>,
    call: StoredValue<Option<Call>>,
    /// Counts the waits that were given up.
    abandoned: StoredValue<u32>,
}

impl Job {
    pub fn new() -> Self {
        Self {
            status: RwSignal::new(Status::Idle),
            progress: RwSignal::new(None),
            call: StoredValue::new(None),
            abandoned: StoredValue::new(0),
        }
    }

    /// `receive` gets each partial result and the final one, and whether this call is still the
    /// latest: one that was replaced too late to be cancelled has changed the project all the same.
    pub fn start(self, request: Request, receive: impl Fn(Response, bool) + 'static) {
        self.cancel();
        self.progress.set(None);
        self.status.set(Status::Running);
        let call = engine::call(request, move |call, event| {
            let is_latest = self.call.try_get_value() == Some(Some(call));
            let status = match event {
                Event::Update(Update::Progress(progress)) if is_latest => {
                    return self.progress.set(Some(progress));
                }
                Event::Update(Update::Progress(_)) => return,
                Event::Update(Update::Partial(response)) => return receive(*response, is_latest),
                Event::Ended(outcome) => match *outcome {
                    None => Status::Cancelled,
                    Some(Err(error)) => Status::Failed(error),
                    Some(Ok(response)) => {
                        receive(response, is_latest);
                        Status::Done
                    }
                },
            };
            if is_latest {
                self.call.set_value(None);
                self.status.set(status);
            }
        });
        self.call.set_value(Some(call));
    }

    /// Runs work that is no single call, such as a download, as this job.
    pub fn wait_for<T: 'static>(
        self,
        stage: &str,
        work: impl Future<Output = Result<T, Error>> + 'static,
        then: impl FnOnce(T) + 'static,
    ) {
        self.reset();
        self.progress.set(Some(Progress { stage: stage.into(), fraction: 0.0 }));
        self.status.set(Status::Running);
        let abandoned = self.abandoned.get_value();
        leptos::task::spawn_local(async move {
            let outcome = work.await;
            if self.abandoned.try_get_value().is_none_or(|now| now == abandoned) {
                self.status.try_set(
                    outcome.as_ref().map_or_else(|error| Status::Failed(error.clone()), |_| Status::Done),
                );
                if let Ok(value) = outcome {
                    then(value);
                }
            }
        });
    }

    pub fn cancel(self) {
        self.abandoned.update_value(|abandoned| *abandoned += 1);
        match self.call.get_value() {
            Some(call) => engine::cancel(call),
            None if self.status.get_untracked() == Status::Running => self.status.set(Status::Cancelled),
            None => {}
        }
    }

    pub fn reset(self) {
        self.cancel();
        self.call.set_value(None);
        self.status.set(Status::Idle);
    }

    /// Clears the notice of a failure or a cancel.
    pub fn dismiss(self) {
        if matches!(self.status.get_untracked(), Status::Failed(_) | Status::Cancelled) {
            self.reset();
        }
    }

    pub fn is_running(self) -> bool {
        *self.status.read() == Status::Running
    }
}

/// A result that follows its request: it is computed when wanted, and again when that changes.
pub struct Query<T> {
    pub job: Job,
    pub value: RwSignal<Option<Arc<T>>>,
    /// The value answers an earlier request. It stays, dimmed, so that the page does not jump.
    pub is_outdated: RwSignal<bool>,
}

impl<T> Clone for Query<T> {
    fn clone(&self) -> Self {
        *self
    }
}

impl<T> Copy for Query<T> {}

impl<T: Send + Sync + 'static> Query<T> {
    pub fn new() -> Self {
        Self { job: Job::new(), value: RwSignal::new(None), is_outdated: RwSignal::new(false) }
    }

    pub fn follow(
        self,
        is_wanted: impl Fn() -> bool + 'static,
        request: impl Fn() -> Request + Copy + 'static,
        unwrap: fn(Response) -> Option<T>,
    ) {
        Effect::new(move || {
            request();
            self.refresh();
        });
        Effect::new(move || match self.job.status.get() {
            Status::Idle if is_wanted() => self.job.start(untrack(request), move |response, is_latest| {
                if is_latest {
                    self.value.set(unwrap(response).map(Arc::new));
                    self.is_outdated.set(false);
                }
            }),
            Status::Failed(_) | Status::Cancelled if self.is_outdated.get_untracked() => self.forget(),
            _ => {}
        });
    }

    /// Asks again, as soon as the value is wanted.
    pub fn refresh(self) {
        self.is_outdated.set(self.value.read_untracked().is_some());
        self.job.reset();
    }

    /// Forgets a value that belongs to another collection.
    pub fn clear(self) {
        self.forget();
        self.job.reset();
    }

    fn forget(self) {
        self.value.set(None);
        self.is_outdated.set(false);
    }
}
