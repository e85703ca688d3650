//! What surrounds every screen.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::utils::{document, window};
use leptos::prelude::*;
use strum::VariantArray;
use tidemark::error::Error;
use wasm_bindgen::JsCast;
use web_sys::DragEvent;

use crate::collection::CollectionScreen;
use crate::dates::DatesScreen;
use crate::drift::DriftScreen;
use crate::evaluate::EvaluateScreen;
use crate::events::EventsScreen;
use crate::job::Status;
use crate::label::LabelScreen;
use crate::lesson::LessonScreen;
use crate::project::ProjectScreen;
use crate::screen::Screen;
use crate::search::SearchScreen;
use crate::start::StartScreen;
use crate::state::{App, app};
use crate::widgets::{Drawer, JobStatus, on_dropped};
use crate::{examples, first_screen, keeping};

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::new();
    provide_context(app);
    app.start_keeping();
    app.keep_address();
    app.record_runs();
    app.list_examples();
    first_screen::take_over(app);
    app.rehearse();
    EventListener::new(&window(), "hashchange", move |_| app.follow_link()).forget();
    Effect::new(move || document().set_title(&format!("{} · Tidemark", app.screen.get())));
    EventListener::new_with_options(
        &window(),
        "beforeunload",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if untrack(|| app.has_own_work() && !app.keeping.is_secured()) {
                event.prevent_default();
            }
        },
    )
    .forget();
    let is_dragging = accept_drops(app);

    let has_collection = Memo::new(move |_| app.summary.read().is_some());
    let screen = move || match (app.screen.get(), has_collection.get()) {
        (Screen::Start, _) => StartScreen().into_any(),
        (Screen::Project, _) => ProjectScreen().into_any(),
        (Screen::Lesson, _) => LessonScreen().into_any(),
        (_, false) => NothingOpen().into_any(),
        (Screen::Collection, _) => CollectionScreen().into_any(),
        (Screen::Dates, _) => DatesScreen().into_any(),
        (Screen::Drift, _) => DriftScreen().into_any(),
        (Screen::Evaluate, _) => EvaluateScreen().into_any(),
        (Screen::Label, _) => LabelScreen().into_any(),
        (Screen::Events, _) => EventsScreen().into_any(),
        (Screen::Search, _) => SearchScreen().into_any(),
    };
    let is_about_collection = Memo::new(move |_| !matches!(app.screen.get(), Screen::Start | Screen::Lesson));
    view! {
        <Masthead />
        <main class:dragging=is_dragging>
            {keeping::question}
            {move || is_about_collection.get().then(examples::questions)}
            <JobStatus job=app.loading />
            {screen}
        </main>
        <Drawer />
    }
}

#[component]
fn Masthead() -> impl IntoView {
    let app = app();
    let links = Screen::VARIANTS.iter().filter(|&&screen| screen != Screen::Lesson).map(|&screen| {
        view! { <a href=screen.href() aria-current=move || (app.screen.get() == screen).then_some("page")>{screen.to_string()}</a> }
    });
    view! {
        <header class="masthead">
            <a class="brand" href=Screen::Start.href()>"Tidemark"</a>
            <nav aria-label="Screens">{links.collect_view()}</nav>
            <p class="open-collection" class:simulated=move || app.simulation.read().is_some()><span>{move || app.name()}</span><span class="standing">{keeping::standing}</span></p>
        </header>
    }
}

#[component]
fn NothingOpen() -> impl IntoView {
    let loading = app().loading;
    view! {
        <h1>{move || if loading.is_running() { "Opening…" } else { "This screen needs a collection." }}</h1>
        <div hidden=move || loading.is_running()>
            <p class="lede">"Open a file of dated documents, or try an example."</p>
            {first_screen::entrances()}
            {keeping::kept_projects}
            {examples::example_list()}
        </div>
    }
}

/// A file can be dropped anywhere. On the Label screen it is the one to label.
fn accept_drops(app: App) -> RwSignal<bool> {
    let is_dragging = RwSignal::new(false);
    let listen = |name, handle: Box<dyn Fn(&DragEvent)>| {
        EventListener::new_with_options(
            &window(),
            name,
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                event.prevent_default();
                handle(event.unchecked_ref());
            },
        )
        .forget();
    };
    listen("dragover", Box::new(move |_| is_dragging.set(true)));
    listen("dragleave", Box::new(move |_| is_dragging.set(false)));
    listen(
        "drop",
        Box::new(move |event| {
            is_dragging.set(false);
            let Some(transfer) = event.data_transfer() else { return };
            let is_labelling =
                app.screen.get_untracked() == Screen::Label && app.summary.read_untracked().is_some();
            on_dropped(&transfer, move |files| match &files[..] {
                [] => {}
                [file] if is_labelling => app.drop_on_label_screen(file.clone()),
                [_, _, ..] if is_labelling => app
                    .loading_input
                    .status
                    .set(Status::Failed(Error::too_large("The number of files to label at once", 1))),
                _ => app.open(files),
            });
        }),
    );
    is_dragging
}
