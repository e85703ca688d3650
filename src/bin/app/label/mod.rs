//! Label my new documents.

mod input;
mod outcome;

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::classify::Method;
use tidemark::project::LabelReport;

use crate::format::{counted, percent};
use crate::state::app;
use crate::widgets::{Choice, Fold, JobStatus, ModelSettings, Results};
use input::{InputActions, InputColumns};
use outcome::{DownloadButton, Outcome};

#[component]
pub fn LabelScreen() -> impl IntoView {
    let app = app();
    let query = app.labels;
    let report = move || query.value.get();
    let lede = move || {
        let trained = app.summary.get().map_or(0, |summary| summary.documents - summary.unlabelled);
        report().map_or_else(
            || {
                format!(
                    "Tidemark learns from your {} and labels the rest.",
                    counted(trained, "labelled document")
                )
            },
            |report| report.explanation(),
        )
    };
    let methods = Method::VARIANTS.iter().rev().map(|&method| (method, method.title().into())).collect();
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || report().map_or("Which documents need a label?".into(), |report| headline(&report))}</h1>
            <p class="lede">{lede}</p>
        </Results>
        <InputActions><DownloadButton /></InputActions>
        <Fold title="Settings">
            <Choice label="Classifier" hint="By default each is tried on held-out documents, and the best is used." options=methods
                value=move || app.method.get() on_change=move |method| app.method.set(method) />
            <ModelSettings />
        </Fold>
        <JobStatus job=app.loading_input />
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>{move || report().map(|report| view! { <Outcome report /> })}</Results>
        <InputColumns />
    }
}

fn headline(report: &LabelReport) -> String {
    let labelled = format!("Labelled {}", counted(report.documents, "document"));
    if report.held_out == 0 {
        return format!("{labelled}.");
    }
    format!("{labelled}, with a mean confidence of {}.", percent(report.mean_confidence.min(0.99)))
}
