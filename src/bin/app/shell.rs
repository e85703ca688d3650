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
use crate::screen::Screen;
use crate::search::SearchScreen;
use crate::start::StartScreen;
use crate::state::{App, app};
use crate::widgets::{Drawer, JobStatus, OpenActions, on_dropped};

#[component]
pub fn Shell() -> impl IntoView {
    let app = App::new();
    provide_context(app);
    EventListener::new(&window(), "hashchange", move |_| {
        app.drawer.set(None);
        app.screen.set(Screen::current());
        window().scroll_to_with_x_and_y(0.0, 0.0);
    })
    .forget();
    Effect::new(move || document().set_title(&format!("{} · Tidemark", app.screen.get())));
    EventListener::new_with_options(
        &window(),
        "beforeunload",
        EventListenerOptions::enable_prevent_default(),
        move |event| {
            if app.corrections() > 0 || app.reviewing.has_decisions() {
                event.prevent_default();
            }
        },
    )
    .forget();
    let is_dragging = accept_drops(app);

    let has_collection = Memo::new(move |_| app.summary.read().is_some());
    let screen = move || match (app.screen.get(), has_collection.get()) {
        (Screen::Start, _) => StartScreen().into_any(),
        (_, false) => NothingOpen().into_any(),
        (Screen::Collection, _) => CollectionScreen().into_any(),
        (Screen::Dates, _) => DatesScreen().into_any(),
        (Screen::Drift, _) => DriftScreen().into_any(),
        (Screen::Evaluate, _) => EvaluateScreen().into_any(),
        (Screen::Label, _) => LabelScreen().into_any(),
        (Screen::Events, _) => EventsScreen().into_any(),
        (Screen::Search, _) => SearchScreen().into_any(),
    };
    view! {
        <Masthead />
        <main class:dragging=is_dragging>
            <JobStatus job=app.loading />
            {screen}
        </main>
        <footer>"Your files are read in this tab and never leave your device."</footer>
        <Drawer />
    }
}

#[component]
fn Masthead() -> impl IntoView {
    let app = app();
    let links = Screen::VARIANTS.iter().map(|&screen| {
        view! { <a href=screen.href() aria-current=move || (app.screen.get() == screen).then_some("page")>{screen.to_string()}</a> }
    });
    let name = move || {
        let summary = app.summary.get()?;
        let in_use = summary.sources.iter().filter(|source| !source.mapping.is_left_out);
        let mut names: Vec<&str> = in_use.map(|source| source.report.name.as_str()).take(20).collect();
        names.dedup();
        Some(names.join(", "))
    };
    view! {
        <header class="masthead">
            <a class="brand" href=Screen::Start.href()>"Tidemark"</a>
            <nav aria-label="Screens">{links.collect_view()}</nav>
            <p class="open-collection" class:simulated=move || app.simulation.read().is_some()>{name}</p>
        </header>
    }
}

#[component]
fn NothingOpen() -> impl IntoView {
    view! {
        <h1>"This screen needs a collection."</h1>
        <p class="lede">"Open a file of dated documents, or try the example."</p>
        <OpenActions />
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
