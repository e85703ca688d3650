//! A report as one HTML file. The screens' own charts and tables are drawn out of sight, and the
//! browser writes them out, which keeps the user's text as text.

use gloo::timers::future::sleep;
use gloo::utils::document;
use leptos::html::Article;
use leptos::prelude::*;
use tidemark::export::{CITATIONS, study_paragraph};
use tidemark::project::Scope;
use wasm_bindgen::JsCast;
use web_sys::CssStyleSheet;

use super::runs::comparison;
use crate::download::save;
use crate::job::{Job, Status};
use crate::state::{App, app};
use crate::widgets::{ClassSizes, DataTable, JobStatus, OnPaper, cell};
use crate::{collection, drift, evaluate};

const OPENING: &str = r#"<!doctype html><html lang="en" class="light"><meta charset="utf-8"><meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src 'unsafe-inline'"><meta name="viewport" content="width=device-width, initial-scale=1"><title>Tidemark report</title>"#;

pub fn report_button() -> AnyView {
    let app = app();
    let (wanted, jobs) = (app.wants_report, [app.drift.job, app.evaluation.job]);
    on_cleanup(move || wanted.set(false));
    // A collection with no labels has neither result, and its report says why.
    let has_ended = |job: &Job| matches!(*job.status.read(), Status::Done | Status::Failed(_));
    let is_ready = Memo::new(move |_| wanted.get() && jobs.iter().all(has_ended));
    Effect::new(move || {
        if jobs.iter().any(|job| *job.status.read() == Status::Cancelled) {
            wanted.set(false);
        }
    });
    let start = move |_| {
        jobs.iter().filter(|job| job.status.get_untracked() == Status::Cancelled).for_each(|job| job.reset());
        wanted.set(true);
    };
    let progress = move || {
        jobs.iter().rev().find(|job| wanted.get() && job.is_running()).map(|&job| view! { <JobStatus job /> })
    };
    view! { <button class="primary" disabled=wanted on:click=start>"Download a report"</button>{progress}{move || is_ready.get().then(|| untrack(|| drawn(app)))} }.into_any()
}

fn drawn(app: App) -> AnyView {
    provide_context(OnPaper);
    let article = NodeRef::<Article>::new();
    article.on_load(move |article| {
        leptos::task::spawn_local(async move {
            // Charts draw themselves once they know their width.
            while article.is_connected()
                && article.query_selector(".plot:not(:has(svg))").ok().flatten().is_some()
            {
                sleep(std::time::Duration::from_millis(20)).await;
            }
            if article.is_connected() {
                let page = format!(
                    r#"{OPENING}<style>{}</style><main class="report">{}</main></html>"#,
                    style(),
                    still(&article)
                );
                save("report.html", "text/html", page.as_bytes());
            }
            app.wants_report.set(false);
        });
    });
    view! { <article id="report" class="light report" inert node_ref=article>{contents(app)}</article> }
        .into_any()
}

fn style() -> String {
    let rules = document()
        .style_sheets()
        .item(0)
        .and_then(|sheet| sheet.unchecked_into::<CssStyleSheet>().css_rules().ok());
    rules
        .iter()
        .flat_map(|rules| (0..rules.length()).filter_map(|place| rules.item(place)))
        .map(|rule| rule.css_text())
        .collect()
}

/// Without the controls, which would do nothing.
fn still(article: &web_sys::Element) -> String {
    while let Some(control) = article
        .query_selector(".chart-tools, .plot > [aria-live], .legend [aria-pressed=false]")
        .ok()
        .flatten()
    {
        control.remove();
    }
    article.inner_html()
}

fn contents(app: App) -> Option<AnyView> {
    let summary = app.summary.get()?;
    let (evaluation, preferences) =
        (app.evaluation.value.get().filter(|evaluation| evaluation.complete), app.preferences());
    let lack = |job: Job| match job.status.get() {
        Status::Failed(error) => Some(view! { <p>{error.to_string()}</p> }),
        _ => None,
    };
    let (pinned, sizes) =
        (app.pinned_runs.get(), summary.classes.iter().map(|class| class.documents).collect());
    let latest = app.latest_run.get().filter(|run| evaluation.is_some() && !pinned.contains(run));
    let settings = preferences
        .of_evaluation(app.simulation.read().is_some())
        .into_iter()
        .map(|(name, value)| vec![cell(name), cell(value)]);
    let view = view! {
        <h1>{format!("Tidemark report on {}", app.name())}</h1>
        {collection::report(summary.clone())}
        <ClassSizes title="Classes" sizes scope=Scope::All />
        <section><h2>"Drift"</h2>{lack(app.drift.job)}{app.drift.value.get().map(drift::report)}</section>
        <section><h2>"Evaluation"</h2>{lack(app.evaluation.job)}{evaluation.clone().map(evaluate::report)}</section>
        {(!pinned.is_empty()).then(|| view! { <section><h2>"Pinned runs"</h2>{comparison(&pinned, latest.as_ref(), None)}</section> })}
        <section><h2>"Methods"</h2><p>{study_paragraph(&summary, preferences.settings, evaluation.as_deref())}</p></section>
        <section class="settings"><h2>"Settings"</h2><DataTable label="Settings" header=vec!["Setting", "Value"] rows=settings.collect() text_columns=2 /></section>
        <section><h2>"References"</h2><ol>{CITATIONS.map(|citation| view! { <li>{citation}</li> })}</ol></section>
    };
    Some(view.into_any())
}
