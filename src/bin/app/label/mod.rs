//! Label my new documents, and let me fix the doubtful ones.

mod accept;
mod audit;
mod export;
mod input;
mod model;
mod outcome;
mod picker;
mod queue;
mod state;
mod why;

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::api::ReviewAction;
use tidemark::classify::Method;
use tidemark::project::{Amend, LabelReport, Scope, Selection, Stage, Tally};

use crate::format::{counted, grouped, short_of_certain};
use crate::state::app;
use crate::widgets::{Choice, Fold, JobStatus, ModelSettings, Results, count_link};

use input::{InputActions, InputColumns};
pub use state::{Reviewing, Step};

#[component]
pub fn LabelScreen() -> impl IntoView {
    let app = app();
    let (query, reviewing) = (app.labels, app.reviewing);
    let tally = reviewing.part(|report| report.tally);
    let lede = move || {
        match (query.value.get(), app.summary.get()) {
        (Some(report), _) => track_record(&report),
        (None, Some(summary)) if app.has_given_labels() => format!(
            "Tidemark learns from your {} and labels the rest.",
            counted(summary.documents - summary.unlabelled, "labelled document")
        ),
        _ => "There are no classes to learn from yet. Name them as you label the first documents, and Tidemark learns from those.".into(),
    }
    };
    let has_steps =
        reviewing.part(|report| report.tally.accepted + report.tally.waiting + report.tally.reviewed > 0);
    let methods = Method::VARIANTS.iter().rev().map(|&method| (method, method.title().into())).collect();
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || headline(tally.get())}</h1>
            <p class="lede">{lede}</p>
        </Results>
        <InputActions>{export::download_as_opened}</InputActions>
        <Fold title="Settings">
            <Choice label="Classifier" hint="By default each is tried on held-out documents. The temporal SVM is used unless another is surely better." options=methods
                value=move || app.method.get() on_change=move |method| app.method.set(method) />
            <ModelSettings />
        </Fold>
        {model::apply_fold()}
        <JobStatus job=app.loading_input />
        <JobStatus job=query.job resumable=true />
        <JobStatus job=reviewing.job quiet=true />
        {remarks()}
        {mends()}
        {move || has_steps.get().then(steps)}
        <div hidden=move || has_steps.get() && reviewing.step.get() != Step::Accept><InputColumns /></div>
        <div hidden=move || has_steps.get() && reviewing.step.get() != Step::Review>{why::suspects_section(has_steps)}</div>
    }
}

fn headline(tally: Tally) -> String {
    let app = app();
    let labelled =
        format!("Labelled {}", counted(tally.accepted + tally.waiting + tally.reviewed, "document"));
    match app.labels.value.get() {
        None if tally.reviewed == 0 => "Which documents need a label?".into(),
        None => format!("You have labelled {}.", counted(tally.reviewed, "document")),
        Some(report) if report.held_out == 0 => format!("{labelled}."),
        Some(report) => {
            format!("{labelled}, with a mean confidence of {}.", short_of_certain(report.mean_confidence))
        }
    }
}

fn track_record(report: &LabelReport) -> String {
    let Some(scores) = report.scores() else { return report.explanation() };
    let since = report.held_out_from.as_ref().map(|date| format!(", from {date} on")).unwrap_or_default();
    format!(
        "Tested on {} that it had not seen{since}, the classifier got {:.0}% right.",
        counted(report.held_out, "labelled document"),
        scores.accuracy
    )
}

fn remarks() -> AnyView {
    let app = app();
    let (several, elsewhere) = (
        app.reviewing.part(|report| report.several.clone()),
        app.reviewing.part(|report| report.tally.elsewhere),
    );
    let several = move || {
        let classes = several.get();
        let (example, count) = (app.class_name(*classes.first()?), counted(classes.len(), "label"));
        let documents = Selection { classes, ..Selection::of(Scope::All) };
        let link = count_link(
            "Read their documents".into(),
            "Cells that seem to hold several labels".into(),
            documents,
        );
        Some(
            view! { <li>{format!("Some cells seem to hold several labels, such as “{example}”. Each such cell is learned as one class: {count} in all. ")}{link}</li> },
        )
    };
    let elsewhere = move || {
        let count = Some(elsewhere.get()).filter(|&count| count > 0)?;
        Some(
            view! { <li>{format!("Your labels for rows that are not being labelled now are kept, and return with their file: {}.", grouped(count))}</li> },
        )
    };
    view! { <ul class="notes remarks">{several}{elsewhere}</ul> }.into_any()
}

/// Changing the collection computes every result again, so it waits to be asked for.
fn mends() -> AnyView {
    let app = app();
    let mends = app.reviewing.part(|report| report.mends.clone());
    let apply = move |_| {
        let named =
            mends.get_untracked().into_iter().map(|(document, class)| (document, app.class_name(class)));
        app.amend(Amend::Relabel(named.collect()));
    };
    let notice = move || {
        let count = Some(mends.read().len()).filter(|&count| count > 0)?;
        let words = format!(
            "You changed {}. So far that counts only on this screen and in its export.",
            counted(count, "given label")
        );
        Some(
            view! { <div class="notice"><p>{words}</p><button on:click=apply>"Use on every screen"</button></div> },
        )
    };
    notice.into_any()
}

fn steps() -> AnyView {
    let app = app();
    let (query, reviewing) = (app.labels, app.reviewing);
    let tally = reviewing.part(|report| report.tally);
    let has_classifier = Memo::new(move |_| app.has_given_labels() || query.value.read().is_some());
    Effect::new(move || {
        if !has_classifier.get() && matches!(reviewing.step.get(), Step::Accept | Step::Audit) {
            app.go_to_step(Step::Review, ReviewAction::Look);
        }
    });
    let tallies = move || {
        let tally = tally.get();
        let counts = [
            (tally.accepted, "accepted unseen", "Labels accepted unseen", Stage::Accepted),
            (tally.waiting, "to review", "Documents to review", Stage::Waiting),
            (
                tally.without_known_word,
                "with no known word",
                "Documents with no known word",
                Stage::NoKnownWord,
            ),
            (tally.reviewed, "reviewed", "Documents that you reviewed", Stage::Reviewed),
        ];
        counts.map(|(count, name, title, stage)| {
            let documents = Selection::of(app.labelled(Some(stage)));
            let figure =
                if count == 0 { "0".into_any() } else { count_link(grouped(count), title.into(), documents) };
            view! { <div><dt>{name}</dt><dd>{figure}</dd></div> }
        })
    };
    let buttons = [
        (Step::Accept, "Accept"),
        (Step::Review, "Review"),
        (Step::Audit, "Audit"),
        (Step::Export, "Export"),
    ]
    .map(|(step, name)| {
        view! {
            <button aria-pressed=move || (reviewing.step.get() == step).to_string()
                disabled=move || !has_classifier.get() && matches!(step, Step::Accept | Step::Audit)
                on:click=move |_| app.go_to_step(step, ReviewAction::Look)>{name}</button>
        }
    });
    let step = Memo::new(move |_| reviewing.step.get());
    let pane = move || {
        match step.get() {
        Step::Accept => view! { <Results is_outdated=query.is_outdated>{move || query.value.get().map(accept::accept_step)}</Results> }.into_any(),
        Step::Review => queue::review_step(),
        Step::Audit => audit::audit_step(),
        Step::Export => export::export_step(),
    }
    };
    view! {
        <dl class="tallies" class:waiting=move || query.job.is_running() || app.loading.is_running() || app.loading_input.is_running()>{tallies}</dl>
        <div id="steps" class="label-steps" role="group" aria-label="Steps">{buttons}</div>
        <div class="label-step">{pane}</div>
    }
    .into_any()
}
