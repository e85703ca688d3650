//! The paper's Figures 1 and 2, and the words behind them.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::drift::DriftReport;
use tidemark::project::{Scope, Selection};
use tidemark::time::{Date, Moment};

use super::word::word_link;
use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::{counted, grouped, percent};
use crate::state::app;
use crate::widgets::{DataTable, Slider, cell, class_chip, count_link};

/// Stays in place while the chart under it is redrawn, so that it keeps the focus.
#[component]
pub fn ReferenceSlider() -> impl IntoView {
    let app = app();
    let moments =
        Memo::new(move |_| app.drift.value.get().map(|drift| drift.moments.clone()).unwrap_or_default());
    let reference = Memo::new(move |_| app.drift.value.get().map(|drift| drift.popularity.reference));
    let at = move |place: f64| moments.read().get(place as usize).copied();
    move || {
        let last = moments.read().len().checked_sub(1).filter(|&last| last > 0)?;
        let value = Signal::derive(move || {
            moments.read().iter().position(|&moment| Some(moment) == reference.get()).unwrap_or(0) as f64
        });
        Some(view! {
            <div class="reference">
                <Slider label="Reference moment" range=(0.0, last as f64, 1.0) value
                    show=move |place| at(place).map(|date| date.to_string()).unwrap_or_default()
                    on_change=move |place| app.reference.set(at(place)) />
            </div>
        })
    }
}

#[component]
pub fn PopularityChart(drift: Arc<DriftReport>) -> impl IntoView {
    let app = app();
    let (unit, popularity) = (drift.unit, &drift.popularity);
    let colours = [Colour::Accent, Colour::Contrast, Colour::Muted, Colour::Ink];
    let series = popularity.curves.iter().zip(colours).map(|(curve, colour)| Series {
        name: format!(
            "Alpha {}{}",
            percent(curve.alpha),
            if curve.alpha == drift.options.alpha { " (in use)" } else { "" }
        ),
        colour,
        points: drift
            .moments
            .iter()
            .zip(&curve.counts)
            .map(|(date, &count)| (date.moment.0, count.into()))
            .collect(),
    });
    let spec = ChartSpec {
        title: format!("For how long the words of {} keep their class", popularity.reference),
        file_stem: "popularity",
        y_title: "Stable words",
        y_label: |count| grouped(count as u32),
        ..ChartSpec::over_time(unit, series.collect())
    };
    let caption = format!(
        "Of the {} counted in {}, how many are tied to one class all the way to each {unit}. Figures 1 and 2 of Salles et al.",
        counted(popularity.terms, "word"),
        popularity.reference
    );
    let pick = move |_, x| {
        let period = Date::new(unit, Moment(x));
        app.show(period.to_string(), Selection { period: Some(period), ..Selection::default() });
    };
    view! { <Chart spec caption on_pick=pick /> }
}

#[component]
pub fn StableTerms(drift: Arc<DriftReport>) -> impl IntoView {
    let (reference, examples) = (drift.popularity.reference, &drift.popularity.examples);
    let rows = examples.iter().map(|example| {
        let selection = Selection { period: Some(reference), ..Selection::of(Scope::WithTerm(example.term)) };
        let period = if example.first == example.last {
            format!("{} only", example.first)
        } else {
            format!("{} to {}", example.first, example.last)
        };
        let documents = count_link(
            grouped(example.documents),
            format!("“{}” in {reference}", example.spelling),
            selection,
        );
        vec![word_link(&example.spelling), class_chip(example.class), cell(period), documents]
    });
    let rows = rows.collect();
    (!examples.is_empty()).then(|| {
        view! {
            <section>
                <h2>{format!("The most used stable words of {reference}")}</h2>
                <p class="caption">"A word’s stability period is the unbroken run of moments in which one class dominates it."</p>
                <DataTable label="Stable words" header=vec!["Word", "Class", "Stability period", "Documents"] rows text_columns=3 />
            </section>
        }
    })
}
