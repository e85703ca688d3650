use std::sync::Arc;

use leptos::prelude::*;
use tidemark::export::CsvOptions;
use tidemark::project::{LabelReport, Scope, Selection};

use crate::download::save;
use crate::engine::Request;
use crate::format::one_decimal;
use crate::job::Job;
use crate::state::app;
use crate::widgets::{ClassSizes, DataTable, DocumentList, JobStatus, cell, notes};

#[component]
pub fn DownloadButton() -> impl IntoView {
    let (app, job) = (app(), Job::new());
    let download = move |_| {
        let input = app.input.get_untracked().filter(|_| app.use_input.get_untracked());
        let stem = input
            .as_ref()
            .map_or("documents", |input| input.report.name.split('.').next().unwrap_or_default());
        let name = format!("{stem}-labelled.csv");
        job.start(
            Request::ExportLabels(CsvOptions { byte_order_mark: true, verbatim: false }),
            move |response, _| {
                response.try_as_file().into_iter().for_each(|bytes| save(&name, "text/csv", &bytes));
            },
        );
    };
    let is_ready = move || app.labels.value.read().is_some() && !app.labels.is_outdated.get();
    view! { <button class="primary" disabled=move || !is_ready() on:click=download>"Download the labelled rows"</button><JobStatus job /> }
}

#[component]
pub fn Outcome(report: Arc<LabelReport>) -> impl IntoView {
    let sizes = report.counts.clone();
    view! {
        {notes(report.caveats())}
        <div class="pair">
            <div>
                <ClassSizes title="Labels given" sizes scope=Scope::Labelled prefix="Labelled as " />
                {contest(&report)}
            </div>
            <section><h2>"Documents"</h2><DocumentList selection=Selection::of(Scope::Labelled) per_page=8 /></section>
        </div>
    }
}

fn contest(report: &LabelReport) -> Option<AnyView> {
    let rows = report.validated.iter().filter_map(|validated| {
        let (scores, title) = (validated.scores?, validated.candidate.title());
        let name = if validated.candidate == report.chosen {
            view! { <strong>{title}" ✓"</strong> }.into_any()
        } else {
            cell(title)
        };
        Some(vec![name, cell(one_decimal(scores.macro_f1)), cell(one_decimal(scores.accuracy))])
    });
    let rows: Vec<_> = rows.collect();
    (rows.len() > 1).then(|| {
        view! {
            <section>
                <h2>"How the classifier was chosen"</h2>
                <p class="caption">"Scores on the held-out documents. The highest sum wins."</p>
                <DataTable label="Validation" header=vec!["Classifier", "Macro-F1", "Accuracy"] rows />
            </section>
        }
        .into_any()
    })
}
