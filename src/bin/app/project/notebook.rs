//! The page's part of a project: its settings and its runs.

use leptos::prelude::*;
use tidemark::project::{Notebook, Preferences, Run};

use crate::examples::SIMULATOR;
use crate::state::App;

impl App {
    pub fn preferences(self) -> Preferences {
        let (text, dating) =
            self.summary.get().map(|summary| (summary.text_options, summary.dating)).unwrap_or_default();
        Preferences {
            text,
            dating,
            settings: self.settings.get(),
            protocol: self.protocol.get(),
            methods: self.methods.get(),
            method: self.method.get(),
            events: self.events.settings.get(),
            simulation: self.simulation.get().unwrap_or_default(),
        }
    }

    /// Takes the settings that need no new reading of the files.
    pub fn prefer(self, preferences: Preferences) {
        self.settings.set(preferences.settings);
        self.protocol.set(preferences.protocol);
        self.methods.set(preferences.methods);
        self.method.set(preferences.method);
        self.events.settings.set(preferences.events);
    }

    pub fn notebook(self) -> Notebook {
        Notebook {
            settings: self.preferences().named(),
            example: self.example.get(),
            labels_second_file: self.use_input.get(),
            pinned_runs: self.pinned_runs.get(),
            latest_run: self.latest_run.get(),
        }
    }

    pub fn take_notebook(self, notebook: Notebook) {
        let preferences =
            Preferences::from_named(&notebook.settings).expect("the engine opened it under these");
        self.simulation
            .set((notebook.example.as_deref() == Some(SIMULATOR)).then_some(preferences.simulation));
        self.example.set(notebook.example);
        self.prefer(preferences);
        self.use_input.set(notebook.labels_second_file);
        self.pinned_runs.set(notebook.pinned_runs);
        self.latest_run.set(notebook.latest_run);
    }

    /// The names of the files in use.
    pub fn name(self) -> String {
        let Some(summary) = self.summary.get() else { return String::new() };
        let in_use = summary.sources.iter().filter(|source| !source.mapping.is_left_out);
        let mut names: Vec<&str> = in_use.map(|source| source.report.name.as_str()).take(5).collect();
        names.dedup();
        names.join(", ")
    }

    /// Whether the user has made something that opening the files again would not bring back.
    pub fn has_edits(self) -> bool {
        self.summary.get().is_some_and(|summary| {
            summary.corrections + summary.amendments.len() + summary.event_edits + summary.decisions > 0
        }) || self.events.edits.get() > 0
            || self.reviewing.has_decisions()
    }

    /// An example that was only looked at is in its link.
    pub fn has_own_work(self) -> bool {
        self.summary.read().is_some() && self.example.read().is_none()
            || self.keeping.is_stored()
            || self.input.read().is_some()
            || self.has_edits()
            || !self.pinned_runs.read().is_empty()
    }

    pub fn record_runs(self) {
        let query = self.evaluation;
        Effect::new(move || {
            if let Some(evaluation) =
                query.value.get().filter(|evaluation| evaluation.complete && !evaluation.methods.is_empty())
            {
                let (name, documents) =
                    untrack(|| (self.name(), self.summary.get().map_or(0, |summary| summary.documents)));
                let collection = [("collection".into(), name), ("documents".into(), documents.to_string())];
                let settings = untrack(|| self.preferences().of_evaluation(self.simulation.read().is_some()));
                self.latest_run
                    .set(Some(Run::new(&evaluation, collection.into_iter().chain(settings).collect())));
            }
        });
    }
}
