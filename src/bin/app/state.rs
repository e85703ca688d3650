//! What the screens share, and the actions that change it.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::Response;
use tidemark::classify::Method;
use tidemark::collection::{ClassId, DocumentId};
use tidemark::drift::DriftReport;
use tidemark::evaluate::{Evaluation, Protocol};
use tidemark::import::Mapping;
use tidemark::project::{
    Amend, Chronicle, Correction, Dating, ExpressionKey, LabelReport, Plan, Run, Selection, Settings,
    SourceSummary, Summary,
};
use tidemark::simulate::Simulation;
use tidemark::text::TextOptions;
use tidemark::time::{Date, Period, Unit};

use crate::charts::{CLASS_COLOURS, Colour};
use crate::drift::Changes;
use crate::engine::Request;
use crate::events::Events;
use crate::examples::Examples;
use crate::job::{Job, Query};
use crate::keeping::Keeping;
use crate::label::Reviewing;
use crate::screen::Screen;
use crate::search::Searching;
use crate::wire::FileHandle;

/// How the user wants the files read. It runs ahead of the summary while they are being read again.
#[derive(Clone, Default, PartialEq)]
pub struct Reading {
    pub mappings: Vec<Mapping>,
    pub text: TextOptions,
    pub dating: Dating,
}

#[derive(Clone, Copy)]
pub struct App {
    pub screen: RwSignal<Screen>,

    pub loading: Job,
    pub summary: RwSignal<Option<Arc<Summary>>>,
    pub reading: RwSignal<Reading>,
    /// Set while the collection is a simulated one.
    pub simulation: RwSignal<Option<Simulation>>,
    pub settings: RwSignal<Settings>,
    /// The largest classes, which have a colour of their own.
    pub coloured: Memo<Vec<ClassId>>,

    /// What the Dates screen is zoomed to.
    pub window: RwSignal<Option<Period>>,
    pub chronicle: Query<Chronicle>,
    /// A correction on its way, which reports its failure beside the expression.
    pub correcting: Job,

    pub reference: RwSignal<Option<Date>>,
    pub drift: Query<DriftReport>,
    pub changes: Changes,

    pub protocol: RwSignal<Protocol>,
    pub methods: RwSignal<Vec<Method>>,
    pub evaluation: Query<Evaluation>,

    pub loading_input: Job,
    pub input: RwSignal<Option<Arc<SourceSummary>>>,
    pub use_input: RwSignal<bool>,
    pub method: RwSignal<Method>,
    pub labels: Query<LabelReport>,
    pub reviewing: Reviewing,

    pub events: Events,
    pub searching: Searching,

    pub keeping: Keeping,
    pub examples: Examples,
    /// The name of the example that is open.
    pub example: RwSignal<Option<String>>,
    pub pinned_runs: RwSignal<Vec<Run>>,
    pub latest_run: RwSignal<Option<Run>>,
    /// A report needs the drift and the evaluation, whichever screen is shown.
    pub wants_report: RwSignal<bool>,

    /// The title and documents of the open drawer.
    pub drawer: RwSignal<Option<(String, Selection)>>,
}

pub fn app() -> App {
    expect_context()
}

impl App {
    pub fn new() -> Self {
        let summary: RwSignal<Option<Arc<Summary>>> = RwSignal::new(None);
        let app = Self {
            screen: RwSignal::new(Screen::current()),
            loading: Job::new(),
            summary,
            reading: RwSignal::default(),
            simulation: RwSignal::new(None),
            settings: RwSignal::default(),
            coloured: Memo::new(move |_| {
                summary.get().map_or_else(Vec::new, |summary| summary.largest_classes(CLASS_COLOURS))
            }),
            window: RwSignal::new(None),
            chronicle: Query::new(),
            correcting: Job::new(),
            reference: RwSignal::new(None),
            drift: Query::new(),
            changes: Changes::new(),
            protocol: RwSignal::default(),
            methods: RwSignal::new(Method::classifiers().collect()),
            evaluation: Query::new(),
            loading_input: Job::new(),
            input: RwSignal::new(None),
            use_input: RwSignal::new(true),
            method: RwSignal::default(),
            labels: Query::new(),
            reviewing: Reviewing::new(),
            events: Events::new(),
            searching: Searching::new(),
            keeping: Keeping::new(),
            examples: RwSignal::new(None),
            example: RwSignal::new(None),
            pinned_runs: RwSignal::default(),
            latest_run: RwSignal::new(None),
            wants_report: RwSignal::new(false),
            drawer: RwSignal::new(None),
        };
        app.follow_requests();
        app
    }

    fn follow_requests(self) {
        let is_shown = move |screen| {
            self.screen.get() == screen && self.summary.read().is_some() && !self.loading.is_running()
        };
        self.chronicle.follow(
            move || is_shown(Screen::Dates),
            move || {
                self.summary.track();
                Request::Chronicle { window: self.window.get() }
            },
            Response::try_as_chronicle,
        );
        let is_reporting = move || is_shown(Screen::Project) && self.wants_report.get();
        self.drift.follow(
            move || is_shown(Screen::Drift) || is_reporting(),
            move || Request::Drift { settings: self.settings.get(), reference: self.reference.get() },
            Response::try_as_drift,
        );
        self.changes.follow(self, move || is_shown(Screen::Drift));
        self.evaluation.follow(
            move || is_shown(Screen::Evaluate) || is_reporting(),
            move || {
                Request::Evaluate(Plan {
                    settings: self.settings.get(),
                    protocol: self.protocol.get(),
                    methods: self.methods.get(),
                })
            },
            Response::try_as_evaluation,
        );
        let is_labelling = move || is_shown(Screen::Label) && !self.loading_input.is_running();
        self.reviewing.follow(self, is_labelling);
        self.labels.follow(
            move || is_labelling() && self.is_training_wanted(),
            move || Request::Label {
                settings: self.settings.get(),
                method: self.method.get(),
                use_input: self.use_input.get(),
            },
            Response::try_as_labels,
        );
        self.events.follow(move || is_shown(Screen::Events));
        self.searching.follow(move || is_shown(Screen::Search));
        // However a reading ended, the controls go back to showing the one in force.
        Effect::new(move || {
            if let Some(summary) = self.summary.get().filter(|_| !self.loading.is_running()) {
                let mappings = summary.sources.iter().map(|source| source.mapping.clone()).collect();
                self.reading.set(Reading { mappings, text: summary.text_options, dating: summary.dating });
            }
        });
        Effect::new(move || {
            self.screen.track();
            [self.loading, self.loading_input, self.correcting].into_iter().for_each(Job::dismiss);
        });
    }

    pub fn has_documents_to_label(self) -> bool {
        self.input.read().is_some() || self.summary.get().is_some_and(|summary| summary.unlabelled > 0)
    }

    pub fn reread(self, change: impl FnOnce(&mut Reading)) {
        self.reading.update(change);
        let Reading { mappings, text, .. } = self.reading.get_untracked();
        self.load(Request::Reread { mappings, text, unit: self.settings.get_untracked().unit }, || {});
    }

    pub fn add(self, files: Vec<web_sys::File>) {
        let files = files.into_iter().map(FileHandle).collect();
        self.load(Request::Add { files, unit: self.settings.get_untracked().unit }, move || {
            self.simulation.set(None);
            self.example.set(None);
        });
    }

    pub fn amend(self, amend: Amend) {
        self.load(Request::Amend { amend, unit: self.settings.get_untracked().unit }, || {});
    }

    pub fn redate(self, change: impl FnOnce(&mut Dating)) {
        self.reading.update(|reading| change(&mut reading.dating));
        let dating = self.reading.read_untracked().dating;
        self.load(Request::Redate { dating, unit: self.settings.get_untracked().unit }, || {});
    }

    pub fn correct(self, document: DocumentId, key: ExpressionKey, correction: Option<Correction>) {
        let request =
            Request::Correct { document, key, correction, unit: self.settings.get_untracked().unit };
        self.correcting.start(request, move |response, _| self.adopt(response));
    }

    pub fn set_unit(self, unit: Option<Unit>) {
        self.load(Request::Summarise { unit }, move || self.settings.update(|settings| settings.unit = unit));
    }

    fn load(self, request: Request, then: impl Fn() + 'static) {
        self.loading.start(request, move |response, _| {
            self.adopt(response);
            then();
        });
    }

    /// Takes the summary of a changed collection, and forgets the results on the old one.
    pub fn adopt(self, response: Response) {
        self.drawer.set(None);
        self.drift.clear();
        self.events.clear();
        self.searching.clear();
        self.changes.clear();
        self.evaluation.clear();
        self.labels.clear();
        self.summary.set(response.try_as_summary().map(Arc::new));
    }

    pub fn load_input(self, request: Request) {
        self.loading_input.start(request, move |response, _| {
            self.labels.clear();
            self.input.set(response.try_as_input().map(Arc::new));
            self.use_input.set(true);
        });
    }

    pub fn show(self, title: impl Into<String>, selection: Selection) {
        self.drawer.set(Some((title.into(), selection)));
    }

    pub fn class_name(self, class: ClassId) -> String {
        self.summary
            .with_untracked(|summary| Some(summary.as_ref()?.classes.get(class.index())?.name.clone()))
            // The classes that the user coined come after the collection's.
            .or_else(|| self.reviewing.report.get_untracked()?.classes.get(class.index()).cloned())
            .unwrap_or_default()
    }

    pub fn class_colour(self, class: ClassId) -> Colour {
        self.coloured
            .read_untracked()
            .iter()
            .position(|&other| other == class)
            .map_or(Colour::Muted, Colour::Class)
    }
}
