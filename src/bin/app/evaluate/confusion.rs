//! Where one classifier goes wrong.

use std::cmp::Reverse;
use std::sync::Arc;

use leptos::prelude::*;
use tidemark::classify::Method;
use tidemark::evaluate::{ClassScores, Evaluation, MethodReport};
use tidemark::project::{Scope, Selection};

use crate::format::{counted, grouped, one_decimal};
use crate::state::app;
use crate::widgets::{Choice, cell, class_chip, count_link, long_table};

const CLASSES_IN_MATRIX: usize = 24;

#[component]
pub fn Mistakes(evaluation: Arc<Evaluation>) -> impl IntoView {
    let method = RwSignal::new(evaluation.best().map_or(Method::Svm, |report| report.method));
    let options =
        evaluation.methods.iter().map(|report| (report.method, report.method.title().into())).collect();
    view! {
        <section>
            <h2>"Which classes are confused"</h2>
            <p class="caption">"Rows are the true classes and columns the answers. Click a cell to read its documents."</p>
            <div class="fields"><Choice label="Classifier" options value=move || method.get() on_change=move |chosen| method.set(chosen) /></div>
            {move || evaluation.method(method.get()).map(details)}
        </section>
    }
}

fn details(report: &MethodReport) -> AnyView {
    let mut classes = report.per_class.clone();
    classes.sort_by_key(|class| Reverse(class.documents));
    let scope = Scope::Tested { method: report.method, predicted: None };
    let (total, matrix) = (classes.len(), matrix(report, &classes[..classes.len().min(CLASSES_IN_MATRIX)]));
    let row = move |place: usize| {
        let scores = &classes[place];
        let documents = count_link(
            grouped(scores.documents),
            app().class_name(scores.class),
            Selection::of_class(scope, scores.class),
        );
        [class_chip(scores.class), documents]
            .into_iter()
            .chain([scores.precision, scores.recall, scores.f1].map(|score| cell(one_decimal(score))))
            .collect()
    };
    let cut = (total > CLASSES_IN_MATRIX).then(|| {
        format!("The {CLASSES_IN_MATRIX} largest of {}. The JSON has them all.", counted(total, "class"))
    });
    view! {
        {matrix}
        <p class="hint">{cut}</p>
        <h3>"By class"</h3>
        {long_table(("By class", "class"), (vec!["Class", "Documents", "Precision", "Recall", "F1"], 1), total, row)}
    }
    .into_any()
}

fn matrix(report: &MethodReport, classes: &[ClassScores]) -> AnyView {
    let (app, cells) = (app(), &report.confusion.0);
    let rows = classes.iter().map(|gold| {
        let answers = classes.iter().map(|answer| {
            let found = cells.binary_search_by_key(&(gold.class, answer.class), |cell| (cell.0, cell.1));
            let Ok(count) = found.map(|place| cells[place].2) else { return view! { <td></td> }.into_any() };
            let title = format!("{}, labelled as {}", app.class_name(gold.class), app.class_name(answer.class));
            let selection = Selection::of_class(Scope::Tested { method: report.method, predicted: Some(answer.class) }, gold.class);
            let label = format!("{title}: {}", counted(count, "document"));
            // The root makes small shares visible, and mistakes are small shares.
            let strength = (f64::from(count) / f64::from(gold.documents)).sqrt();
            view! {
                <td>
                    <button class:right={gold.class == answer.class} style=("--strength", format!("{:.0}%", 45.0 * strength)) title=label.clone() aria-label=label
                        on:click=move |_| app.show(title.clone(), selection.clone())>{grouped(count)}</button>
                </td>
            }
            .into_any()
        });
        view! { <tr><th scope="row"><span>{app.class_name(gold.class)}</span></th>{answers.collect_view()}</tr> }
    });
    let header = classes
        .iter()
        .map(|answer| view! { <th scope="col"><span>{app.class_name(answer.class)}</span></th> });
    view! {
        <div class="scroll" role="region" aria-label="Confusion matrix" tabindex="0">
            <table class="matrix"><thead><tr><td></td>{header.collect_view()}</tr></thead><tbody>{rows.collect_view()}</tbody></table>
        </div>
    }
    .into_any()
}
