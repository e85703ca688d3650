//! A random sample labelled blind, and what it says of the rest.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::ReviewAction;
use tidemark::project::{AuditReport, Queue, Selection, Share};
use tidemark::review::Estimate;

use super::queue::desk;
use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::{counted, fine_percent, grouped, two_decimals};
use crate::state::app;
use crate::widgets::{Choice, DataTable, cell, class_chip, count_link, long_table};

const SIZES: [usize; 6] = [20, 50, 100, 200, 400, 1_000];
const USUAL_SIZE: usize = 200;

fn interval(estimate: Estimate, show: fn(f64) -> String) -> String {
    format!("{} to {}", show(estimate.low), show(estimate.high))
}

pub fn audit_step() -> AnyView {
    let reviewing = app().reviewing;
    let progress = reviewing.part(|report| (report.tally.audited, report.audit_size));
    let has_begun = reviewing.part(|report| report.audit_size > 0);
    let audit = reviewing.part(|report| report.audit.clone().map(Arc::<AuditReport>::from));
    let done = move || {
        match audit.get() {
        Some(_) => view! { <p>"The sample is labelled. A larger one narrows the intervals."</p>{draw("Documents to add", "Enlarge the sample")} }.into_any(),
        None => view! { <p>"There is nothing to measure until the classifier has labelled some documents that you have not reviewed."</p> }.into_any(),
    }
    };
    let work = move || {
        if !has_begun.get() {
            return view! { <div class="chart-control">{draw("Sample size", "Draw the sample")}</div> }
                .into_any();
        }
        let count =
            move || format!("{} of {} labelled.", grouped(progress.get().0), grouped(progress.get().1));
        view! { <p class="caption" role="status">{count}</p>{desk(Queue::Audit, Callback::new(move |()| (move || done()).into_any()))} }.into_any()
    };
    view! {
        <section class="audit">
            <h2>"Audit"</h2>
            <p class="caption">
                "Label a random sample of the unreviewed documents without seeing the classifier’s labels. It is never trained on. "
                "The results come when the whole sample is done; 200 documents give the accuracy to within 7 points."
            </p>
            {work}
        </section>
        {move || audit.get().map(results)}
    }
    .into_any()
}

fn draw(label: &'static str, button: &'static str) -> AnyView {
    let (app, size) = (app(), RwSignal::new(USUAL_SIZE));
    let draw = move |_| {
        let done = app.reviewing.report.get_untracked().map_or(0, |report| report.tally.audited);
        app.act(ReviewAction::Audit {
            size: done + size.get_untracked(),
            seed: app.settings.get_untracked().seed,
        });
    };
    view! {
        <Choice label options={SIZES.map(|size| (size, grouped(size))).to_vec()} value=move || size.get() on_change=move |chosen| size.set(chosen) />
        <button on:click=draw>{button}</button>
    }
    .into_any()
}

fn results(audit: Arc<AuditReport>) -> AnyView {
    let (app, agreement) = (app(), audit.agreement);
    let measure = |name: &str, estimate: Estimate, show: fn(f64) -> String| {
        vec![cell(name), cell(show(estimate.value)), cell(interval(estimate, show))]
    };
    let measures = [
        Some(measure("Accuracy", agreement.accuracy, fine_percent)),
        agreement.kappa.map(|kappa| measure("Cohen’s kappa", kappa, two_decimals)),
    ];
    let listed = audit.clone();
    let row = move |place: usize| {
        let shares = &listed.shares[place];
        let Share { as_labelled, corrected } = shares.overall;
        let documents = Selection::of_class(app.labelled(None), shares.class);
        vec![
            class_chip(shares.class),
            count_link(
                fine_percent(as_labelled),
                format!("Labelled as {}", app.class_name(shares.class)),
                documents,
            ),
            cell(fine_percent(corrected.value)),
            cell(interval(corrected, fine_percent)),
        ]
    };
    let columns = (vec!["Class", "As labelled", "Corrected", "95% interval"], 1);
    let shares = long_table(("Corrected shares", "class"), columns, audit.shares.len(), row);
    let caption = format!(
        "On {} drawn from the {} that were not reviewed.",
        counted(agreement.documents, "document"),
        grouped(audit.population)
    );
    view! {
        <section>
            <h2>{format!("The classifier agrees with you on {}", fine_percent(agreement.accuracy.value))}</h2>
            <p class="caption">{caption}</p>
            <DataTable label="Agreement" header=vec!["Measure", "Estimate", "95% interval"] rows={measures.into_iter().flatten().collect()} />
            <h3>"Class shares, corrected for the classifier’s errors"</h3>
            {shares}
        </section>
        {over_time(audit)}
    }
    .into_any()
}

fn over_time(audit: Arc<AuditReport>) -> AnyView {
    if audit.eras.len() < 2 {
        return view! { <p class="hint">"Shares over time take a sample of 100, and documents from more than one moment."</p> }.into_any();
    }
    let (app, chosen) = (app(), RwSignal::new(0));
    let options = audit.shares.iter().map(|shares| app.class_name(shares.class)).enumerate().collect();
    let chart = move || {
        let (shares, eras) = (&audit.shares[chosen.get()], audit.eras.clone());
        let (class, name) = (shares.class, app.class_name(shares.class));
        let series = |name: &str, colour, value: fn(&Share) -> f64| Series {
            name: name.into(),
            colour,
            points: (0..).zip(shares.by_era.iter().map(value)).collect(),
        };
        let series = vec![
            series("Corrected", Colour::Accent, |share| share.corrected.value),
            series("As labelled", Colour::Contrast, |share| share.as_labelled),
            series("Upper 95% limit", Colour::Faint, |share| share.corrected.high),
            series("Lower 95% limit", Colour::Faint, |share| share.corrected.low),
        ];
        let spec = ChartSpec {
            title: format!("The share of {name} over time"),
            file_stem: "corrected-shares",
            y_title: "Share of documents",
            y_label: fine_percent,
            ..ChartSpec::over_eras(&eras, series)
        };
        let pick = move |_, x: i32| {
            let era = eras[x as usize];
            app.show(
                format!("Labelled as {name}, {era}"),
                Selection::of_class(app.labelled(None), class).during(era),
            );
        };
        view! { <Chart spec caption="Each period is corrected by the errors among its own sampled documents." on_pick=pick /> }
    };
    view! {
        <div class="chart-control"><Choice label="Class to follow" options value=move || chosen.get() on_change=move |place| chosen.set(place) /></div>
        {chart}
    }
    .into_any()
}
