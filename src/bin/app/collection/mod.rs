//! Was my data read correctly?

mod amending;
mod counts;
mod mishaps;
mod particulars;
mod reading;

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::project::{Outcome, Scope, Selection, Summary};

use crate::format::counted;
use crate::screen::Screen;
use crate::state::app;
use crate::widgets::{
    ClassSizes, DateSourceChoice, DocumentList, FilePicker, Fold, Results, SimulatorFold, UnitChoice,
};
use amending::{amendments, tidying, warnings};
use counts::{Tallies, Timeline};
use mishaps::mishap_fold;
pub use particulars::{dated_by, more_about, quotation};
use reading::{Files, TextSettings, is_unsettled};

#[component]
pub fn CollectionScreen() -> impl IntoView {
    let app = app();
    let summary = move || app.summary.get();
    // A question about the files comes before anything that depends on its answer.
    let files_first = Memo::new(move |was: Option<&bool>| {
        was == Some(&true) || summary().is_some_and(|summary| needs_attention(&summary))
    });
    let has_labels = Memo::new(move |_| summary().is_some_and(|summary| !summary.classes.is_empty()));
    let next_steps = move || {
        let first = if has_labels.get() {
            [(Screen::Drift, "See the drift"), (Screen::Evaluate, "Test classifiers")]
        } else {
            [(Screen::Events, "Find the events"), (Screen::Search, "Search")]
        };
        let steps =
            first.into_iter().chain([(Screen::Dates, "Read the dates"), (Screen::Label, "Label documents")]);
        steps.enumerate().map(|(place, (screen, name))| view! { <a class="button" class:primary={place == 0} href=screen.href()>{name}</a> }).collect_view()
    };
    let shows_skipped = RwSignal::new(true);
    let classes = move || {
        let sizes = summary()?.classes.iter().map(|class| class.documents).collect();
        Some(view! { <ClassSizes title="Classes" sizes scope=Scope::All /> })
    };
    view! {
        <Results><h1>{move || summary().map(|summary| headline(&summary, app.simulation.read().is_some()))}</h1></Results>
        <div class="actions">
            {next_steps}
            <FilePicker label="Add files" multiple=true on_pick=move |files| app.add(files) />
            <FilePicker label="Add a folder" folder=true on_pick=move |files| app.add(files) />
        </div>
        <Results>{move || summary().map(|summary| view! { <Tallies summary shows_skipped /> })}</Results>
        {move || summary().map(|summary| warnings(&summary))}
        {amendments()}
        {mishap_fold(Outcome::Skipped, shows_skipped)}
        {mishap_fold(Outcome::Remarked, RwSignal::new(false))}
        {tidying()}
        <SimulatorFold />
        <Fold title="Settings"><UnitChoice /><DateSourceChoice /><TextSettings /></Fold>
        {move || files_first.get().then(Files)}
        <Results>{move || summary().map(|summary| view! { <Timeline summary /> })}</Results>
        {move || (!files_first.get()).then(Files)}
        <div class="pair">
            <Results>{classes}</Results>
            <section>
                <h2>"Documents"</h2>
                {move || summary().map(|_| view! { <DocumentList selection=Selection::default() per_page=6 /> })}
            </section>
        </div>
    }
}

fn needs_attention(summary: &Summary) -> bool {
    summary.sources.iter().any(is_unsettled) || summary.classes.is_empty() || summary.first_date.is_none()
}

fn headline(summary: &Summary, is_simulated: bool) -> String {
    let documents = counted(summary.documents, if is_simulated { "simulated document" } else { "document" });
    let classes = match summary.classes.len() {
        0 => "with no labels".into(),
        classes => format!("in {}", counted(classes, "class")),
    };
    let span = match (summary.first_date, summary.last_date) {
        _ if summary.sources.iter().any(|source| source.date_doubt.is_some()) => {
            "with a question about their dates".into()
        }
        (Some(first), Some(last)) if first == last => format!("dated {}", first.in_words()),
        (Some(first), Some(last)) => format!("from {} to {}", first.in_words(), last.in_words()),
        _ => "none of them dated".into(),
    };
    format!("{documents} {classes}, {span}.")
}

/// This screen's part of a report.
pub fn report(summary: Arc<Summary>) -> AnyView {
    view! { <p class="lede">{headline(&summary, app().simulation.read().is_some())}</p><Timeline summary /> }
        .into_any()
}
