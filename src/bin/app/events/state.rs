//! What the Events screen keeps while the user is elsewhere.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::{EventRequest, Response};
use tidemark::collection::DocumentId;
use tidemark::events::EventSettings;
use tidemark::project::{CurvePoint, EventAction, EventFilter, EventsReport};

use crate::engine::Request;
use crate::job::{Job, Query};

#[derive(Clone, Copy)]
pub struct Events {
    pub settings: RwSignal<EventSettings>,
    pub found: Query<EventsReport>,
    pub filter: RwSignal<EventFilter>,
    /// A document of the event that is open.
    pub picked: RwSignal<Option<DocumentId>>,
    pub editing: Job,
    /// Outlives a result, so that leaving can be questioned while events are being found again.
    pub edits: RwSignal<usize>,
    pub wants_curve: RwSignal<bool>,
    pub curve: Query<Vec<CurvePoint>>,
}

impl Events {
    pub fn new() -> Self {
        Self {
            settings: RwSignal::default(),
            found: Query::new(),
            filter: RwSignal::default(),
            picked: RwSignal::new(None),
            editing: Job::new(),
            edits: RwSignal::new(0),
            wants_curve: RwSignal::new(false),
            curve: Query::new(),
        }
    }

    pub fn follow(self, is_shown: impl Fn() -> bool + Copy + 'static) {
        self.found.follow(
            is_shown,
            move || Request::Events(EventRequest::Find(self.settings.get())),
            Response::try_as_events,
        );
        // The curve is over all similarities and term thresholds, so a click on it leaves it standing.
        let fixed = Memo::new(move |_| {
            let EventSettings { mut measure, window, .. } = self.settings.get();
            measure.term_threshold = 0.0;
            EventSettings { measure, window, ..EventSettings::default() }
        });
        self.curve.follow(
            move || is_shown() && self.wants_curve.get(),
            move || Request::Events(EventRequest::Curve(fixed.get())),
            Response::try_as_curve,
        );
    }

    /// Whether the engine holds the events that the settings ask for.
    pub fn is_current(self) -> bool {
        self.found.value.read().is_some() && !self.found.is_outdated.get() && !self.found.job.is_running()
    }

    pub fn edit(self, action: EventAction) {
        self.editing.start(Request::Events(EventRequest::Edit(action)), move |response, _| {
            let report = response.try_as_events();
            self.edits.set(report.as_ref().map_or(0, |report| report.edits));
            self.found.value.set(report.map(Arc::new));
        });
    }

    pub fn clear(self) {
        self.found.clear();
        self.curve.clear();
        self.picked.set(None);
    }

    pub fn begin_anew(self) {
        self.filter.set(EventFilter::default());
        self.edits.set(0);
        self.wants_curve.set(false);
    }
}
