use std::sync::Arc;

use leptos::prelude::*;
use tidemark::project::{LabelReport, Selection};

use crate::format::one_decimal;
use crate::state::app;
use crate::widgets::{ClassSizes, DataTable, DocumentList, cell, notes};

#[component]
pub fn Outcome(report: Arc<LabelReport>) -> impl IntoView {
    let app = app();
    let sizes = app.reviewing.part(|report| report.counts.clone());
    view! {
        {notes(report.caveats())}
        <div class="pair">
            <div>
                {move || view! { <ClassSizes title="Labels given" sizes=sizes.get() scope=app.labelled(None) prefix="Labelled as " /> }}
                {contest(&report)}
            </div>
            <section><h2>"Documents"</h2><DocumentList selection=Selection::of(app.labelled(None)) per_page=8 /></section>
        </div>
    }
}

fn contest(report: &LabelReport) -> AnyView {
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
    let table = (rows.len() > 1).then(|| {
        view! {
            <p class="caption">"The default gives way only to one that is surely better, since the highest of many scores is often just the luckiest."</p>
            <DataTable label="Validation" header=vec!["Classifier", "Macro-F1", "Accuracy"] rows />
        }
    });
    view! { <section><h2>"How the classifier was chosen"</h2><p class="caption">{report.explanation()}</p>{table}</section> }.into_any()
}
