//! Which documents tell the same story?

mod curve;
mod detail;
mod list;
mod settings;
mod state;

use leptos::prelude::*;
use tidemark::api::EventRequest;
use tidemark::collection::DocumentId;
use tidemark::export::{CsvOptions, EventFormat};
use tidemark::project::EventsReport;

use crate::engine::Request;
use crate::format::{counted, grouped};
use crate::state::app;
use crate::widgets::{JobStatus, Results, downloads};
pub use state::Events;

/// An edit that waits for the user to choose the event that it leads to.
#[derive(Clone, PartialEq)]
enum Pending {
    Merge(DocumentId),
    Move(Vec<DocumentId>),
}

#[component]
pub fn EventsScreen() -> impl IntoView {
    let query = app().events.found;
    let has_events = Memo::new(move |_| query.value.read().is_some());
    let export = |format| Request::Events(EventRequest::Export(format, CsvOptions::FOR_SPREADSHEETS));
    let exports = move || {
        let files = vec![
            ("Rows with their event", "events.csv", "text/csv", export(EventFormat::Rows)),
            (
                "Chronology, Markdown",
                "chronology.md",
                "text/markdown",
                export(EventFormat::ChronologyMarkdown),
            ),
            ("Chronology, CSV", "chronology.csv", "text/csv", export(EventFormat::ChronologyCsv)),
        ];
        has_events.get().then(|| downloads("Download the events", files))
    };
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || query.value.get().map_or("Which documents tell the same story?".into(), |report| headline(&report))}</h1>
            <p class="lede">{move || query.value.get().map(|report| lede(&report))}</p>
            {exports}
        </Results>
        {settings::controls()}
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>{move || has_events.get().then(list::timeline)}</Results>
        {curve::scores()}
    }
}

fn headline(report: &EventsReport) -> String {
    format!("{} in {}.", counted(report.events, "event"), counted(report.documents, "document"))
}

fn lede(report: &EventsReport) -> String {
    let undated = match report.undated {
        0 => String::new(),
        undated => format!(" With no date, and last in order: {}.", counted(undated, "event")),
    };
    let shared = match report.events - report.alone {
        0 => "No two documents are near enough in words and time. Try looser events, or stories of months."
            .into(),
        1 => format!("One of them is told by {}.", counted(report.largest, "document")),
        shared => format!(
            "{} of them are told by more than one document, and the largest by {}.",
            grouped(shared),
            grouped(report.largest)
        ),
    };
    shared + &undated
}
