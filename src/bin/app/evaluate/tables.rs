use std::sync::Arc;

use leptos::prelude::*;
use serde::Serialize;
use strum::VariantArray;
use tidemark::classify::{Adjustment, Method};
use tidemark::evaluate::{Estimate, Evaluation, Gain, MethodReport, Scores, Verdict};
use tidemark::export::{gain_steps, gain_text, paper_tables};
use tidemark::project::{Scope, Selection};

use crate::charts::Colour;
use crate::download::save;
use crate::format::two_decimals;
use crate::widgets::{Cells, DataTable, bar, cell, count_link, swatch};

#[component]
pub fn Overview(evaluation: Arc<Evaluation>) -> impl IntoView {
    let rows = Method::VARIANTS.iter().filter_map(|&method| overview_row(&evaluation, method));
    let baselines = [
        ("The date alone", evaluation.date_only, Colour::Accent),
        ("Always the largest class", evaluation.majority, Colour::Muted),
    ];
    let baselines = baselines.map(|(name, Scores { macro_f1, accuracy }, colour)| {
        vec![
            cell(name),
            bar(macro_f1 / 100.0, colour),
            cell(two_decimals(macro_f1)),
            cell(two_decimals(accuracy)),
        ]
    });
    let rows = rows.chain(baselines).collect();
    let is_estimated = !evaluation.estimates.is_empty();
    view! {
        <section class="overview">
            <h2>"All classifiers"</h2>
            <p class="caption">"Macro-F1 counts every class equally, and accuracy every document. Both run from 0 to 100."
                {is_estimated.then_some(" ≈ marks an estimate from the documents tested so far, with its 95% interval.")}</p>
            <p class="legend"><span>{swatch(Colour::Accent)}"With time"</span><span>{swatch(Colour::Muted)}"Without"</span></p>
            <DataTable label="All classifiers" header=vec!["Classifier", "Score", "Macro-F1", "Accuracy"] rows text_columns=2 />
            <p class="chart-tools"><button class="link" on:click=move |_| save_json(&evaluation)>"Download every figure as JSON"</button></p>
        </section>
    }
}

fn overview_row(evaluation: &Evaluation, method: Method) -> Option<Cells> {
    let colour = match (method, method.adjustment()) {
        (Method::Auto, _) => Colour::Contrast,
        (_, Adjustment::None) => Colour::Muted,
        _ => Colour::Accent,
    };
    let estimate = evaluation.estimates.iter().find(|estimate| estimate.method == method);
    let (macro_f1, figures) = if let Some(Estimate { scores, margins, .. }) = estimate {
        let about = |score: f64, margin: f64| cell(format!("≈ {score:.1} ± {margin:.1}"));
        (
            scores.macro_f1,
            [about(scores.macro_f1, margins.macro_f1), about(scores.accuracy, margins.accuracy)],
        )
    } else {
        let report = evaluation.method(method)?;
        let accuracy = count_link(
            two_decimals(report.accuracy),
            format!("Tested with {}", method.title()),
            Selection::of(Scope::Tested { method, predicted: None }),
        );
        (report.macro_f1, [cell(two_decimals(report.macro_f1)), accuracy])
    };
    Some([cell(method.title()), bar(macro_f1 / 100.0, colour)].into_iter().chain(figures).collect())
}

fn save_json(evaluation: &Evaluation) {
    let value = evaluation
        .serialize(&serde_wasm_bindgen::Serializer::json_compatible())
        .expect("an evaluation is plain data");
    let json =
        js_sys::JSON::stringify_with_replacer_and_space(&value, &wasm_bindgen::JsValue::NULL, &2.into())
            .expect("an evaluation is plain data");
    save("evaluation.json", "application/json", String::from(json).as_bytes());
}

#[component]
pub fn GainSteps(evaluation: Arc<Evaluation>) -> impl IntoView {
    let rows = gain_steps(&evaluation).into_iter().map(|step| -> Cells {
        let scores = [step.from, step.to].map(|report| cell(two_decimals(report.macro_f1)));
        [cell(step.cause)]
            .into_iter()
            .chain(scores)
            .chain([step.gain.macro_f1, step.gain.accuracy].map(gain))
            .collect()
    });
    let rows: Vec<Cells> = rows.collect();
    (!rows.is_empty()).then(|| {
        view! {
            <section class="gain-steps">
                <h2>"Where the gain comes from"</h2>
                <p class="caption">
                    "The rich SVM adds word pairs, parts of words and a lift for rare classes to the linear one. "
                    "The temporal SVM adds time to that, and nothing else."
                </p>
                <DataTable label="Where the gain comes from" header=vec!["Due to", "Macro-F1", "Becomes", "Gain", "In accuracy"] rows />
            </section>
        }
        .into_any()
    })
}

#[component]
pub fn PaperTables(evaluation: Arc<Evaluation>) -> impl IntoView {
    let tables = paper_tables(&evaluation).into_iter().map(|table| {
        let rows = table.rows.iter().map(|row| -> Cells {
            let report = row.report;
            let (f1_gain, accuracy_gain) = (row.gain.map(|gains| gain(gains.macro_f1)), row.gain.map(|gains| gain(gains.accuracy)));
            vec![name(report), cell(two_decimals(report.macro_f1)), f1_gain.into_any(), cell(two_decimals(report.accuracy)), accuracy_gain.into_any(), cell(two_decimals(report.seconds))]
        });
        let rows = rows.collect();
        view! {
            <h3>{format!("{}. {}", table.number, table.title)}</h3>
            <DataTable label=table.number header=vec!["Classifier", "Macro-F1", "Gain", "Accuracy", "Gain", "Seconds"] rows />
        }
    });
    let tables = tables.collect_view();
    (!tables.is_empty()).then(|| {
        view! {
            <section class="paper-tables">
                <h2>"The paper’s tables, on your data"</h2>
                <p class="caption">
                    "Gains are relative to each table’s first row: ▲\u{a0}better, ▼\u{a0}worse, ●\u{a0}no significant difference (two-tailed paired t-test, 99%). "
                    "The forms of one classifier are computed together, and share their seconds."
                </p>
                {tables}
            </section>
        }
    })
}

fn name(report: &MethodReport) -> AnyView {
    let ks = report.chosen.iter().filter_map(|candidate| candidate.k);
    let range = ks.clone().min().zip(ks.max()).map(|(least, most)| {
        if least == most { format!("k = {least}") } else { format!("k = {least} to {most}") }
    });
    view! { {report.method.title()}" "<small>{range}</small> }.into_any()
}

fn gain(gain: Gain) -> AnyView {
    let (class, verdict) = match gain.verdict {
        Verdict::Better => ("better", "Significantly better"),
        Verdict::Worse => ("worse", "Significantly worse"),
        Verdict::NotSignificant => ("level", "No significant difference"),
    };
    let title = match gain.p_value {
        None => "Too few splits for a test".into(),
        Some(p) if p < 0.0001 => format!("{verdict} (p < 0.0001)"),
        Some(p) => format!("{verdict} (p = {p:.4})"),
    };
    view! { <span class=class title=title>{gain_text(gain)}</span> }.into_any()
}
