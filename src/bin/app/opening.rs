//! Replacing the open project with another.

use std::sync::Arc;

use gloo::utils::window;
use leptos::prelude::*;
use tidemark::api::{Opened, Response};
use tidemark::project::{NamedValues, Preferences};
use tidemark::simulate::Simulation;
use web_sys::File;

use crate::engine::Request;
use crate::examples::SIMULATOR;
use crate::job::Job;
use crate::screen::Screen;
use crate::state::App;
use crate::wire::FileHandle;

pub fn confirmed(question: &str) -> bool {
    window().confirm_with_message(question).unwrap_or(false)
}

impl App {
    /// Warms the engine up, unless or until there is real work.
    pub fn rehearse(self) {
        let job = Job::new();
        if !untrack(|| self.loading.is_running()) {
            job.start(Request::Rehearse, |_, _| {});
            Effect::new(move || {
                if self.loading.is_running() {
                    job.cancel();
                }
            });
        }
    }

    pub fn may_replace_collection(self) -> bool {
        let is_at_risk = untrack(|| {
            (self.has_edits() || !self.pinned_runs.read().is_empty()) && !self.keeping.is_secured()
        });
        !is_at_risk
            || confirmed(
                "This closes the open collection. Your corrections and pinned runs are not saved, and go with it. Go on?",
            )
    }

    pub fn open(self, files: Vec<File>) {
        if self.may_replace_collection() {
            self.open_files(files, NamedValues::new(), || Screen::Collection.open());
        }
    }

    /// With no files it is the simulator.
    pub fn open_as_example(self, name: String, files: Vec<File>, preferences: Preferences) {
        let simulation = files.is_empty().then_some(preferences.simulation);
        self.open_files(files, preferences.named(), move || {
            // A host's example may be a project, which has brought its own settings.
            if self.latest_run.read_untracked().is_none() || !preferences.changed().is_empty() {
                self.prefer(preferences.clone());
            }
            self.simulation.set(simulation);
            self.example.set(Some(name.clone()));
        });
    }

    /// The project goes on, with its settings and its pinned runs.
    pub fn simulate(self, simulation: Simulation) {
        if untrack(|| self.has_edits())
            && !confirmed("New documents are simulated, and your corrections go with the old ones. Go on?")
        {
            return self.simulation.notify();
        }
        let settings = Preferences { simulation, ..untrack(|| self.preferences()) }.named();
        self.loading.start(Request::Open { files: Vec::new(), settings }, move |response, _| {
            self.take_opened(response);
            self.simulation.set(Some(simulation));
            self.example.set(Some(SIMULATOR.into()));
        });
    }

    pub fn open_files(self, files: Vec<File>, settings: NamedValues, then: impl Fn() + 'static) {
        let files = files.into_iter().map(FileHandle).collect();
        self.loading.start(Request::Open { files, settings }, move |response, _| {
            self.keeping.begin_anew();
            self.simulation.set(None);
            self.example.set(None);
            self.pinned_runs.set(Vec::new());
            self.settings.update(|settings| settings.unit = None);
            self.take_opened(response);
            then();
        });
    }

    fn take_opened(self, response: Response) {
        let Opened { summary, input, notebook } =
            *response.try_as_opened().expect("this is what opening gives");
        self.adopt(Response::Summary(summary));
        self.loading_input.reset();
        self.input.set(input.map(Arc::new));
        self.reference.set(None);
        self.changes.chosen.set(None);
        self.window.set(None);
        self.chronicle.clear();
        self.events.begin_anew();
        self.searching.begin_anew();
        self.reviewing.begin_anew();
        self.latest_run.set(None);
        notebook.into_iter().for_each(|notebook| self.take_notebook(notebook));
    }
}
