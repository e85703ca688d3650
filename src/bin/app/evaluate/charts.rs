use std::sync::Arc;

use leptos::prelude::*;
use tidemark::classify::Method;
use tidemark::evaluate::{Evaluation, MethodReport};
use tidemark::project::{Scope, Selection};
use tidemark::time::{Date, Moment};

use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::state::app;

/// Shown at first: nine lines at once cannot be read.
const FEATURED: [Method; 3] = [Method::KnnScores, Method::Svm, Method::TemporalSvm];

fn series(report: &MethodReport, points: impl Iterator<Item = (i32, f64)>) -> Series {
    let colour = match report.method {
        Method::TemporalSvm => Colour::Accent,
        Method::KnnScores => Colour::Contrast,
        Method::Svm => Colour::Muted,
        Method::RichSvm => Colour::Class(3),
        Method::Knn => Colour::Class(6),
        Method::Auto => Colour::Ink,
        Method::KnnDocuments => Colour::Class(0),
        Method::Rocchio => Colour::Class(2),
        Method::RocchioDocuments => Colour::Class(4),
        Method::RocchioScores => Colour::Class(5),
    };
    Series { name: report.method.title().into(), colour, points: points.collect() }
}

fn tested_with(method: Method) -> Selection {
    Selection::of(Scope::Tested { method, predicted: None })
}

#[component]
pub fn AccuracyOverTime(evaluation: Arc<Evaluation>) -> impl IntoView {
    let (app, unit) = (app(), evaluation.unit);
    let methods: Vec<Method> = evaluation.methods.iter().map(|report| report.method).collect();
    let is_crowded = methods.len() > FEATURED.len() && methods.iter().any(|method| FEATURED.contains(method));
    let lines = evaluation
        .methods
        .iter()
        .map(|report| series(report, report.over_time.iter().map(|point| (point.moment.0, point.accuracy))));
    let spec = ChartSpec {
        title: "Accuracy over time".into(),
        file_stem: "accuracy-over-time",
        y_title: "Accuracy (%)",
        from_zero: false,
        hidden: (0..methods.len())
            .filter(|&place| is_crowded && !FEATURED.contains(&methods[place]))
            .collect(),
        ..ChartSpec::over_time(unit, lines.collect())
    };
    let pick = move |series: usize, x| {
        let (method, period) = (methods[series], Date::new(unit, Moment(x)));
        app.show(
            format!("{period}, tested with {}", method.title()),
            Selection { period: Some(period), ..tested_with(method) },
        );
    };
    let caption = format!("By the {unit} of the test documents. A {unit} with few documents swings widely.");
    evaluation
        .methods
        .iter()
        .any(|report| !report.over_time.is_empty())
        .then(|| view! { <Chart spec caption on_pick=pick /> })
}

#[component]
pub fn Sweep(evaluation: Arc<Evaluation>) -> impl IntoView {
    let app = app();
    let swept = evaluation.methods.iter().filter(|report| report.sweep.len() > 1);
    let methods: Vec<Method> = swept.clone().map(|report| report.method).collect();
    let lines = swept.map(|report| {
        series(report, report.sweep.iter().map(|point| (point.k as i32, point.scores.macro_f1)))
    });
    let spec = ChartSpec {
        title: "KNN by its number of neighbours".into(),
        file_stem: "k-sweep",
        y_title: "Macro-F1",
        from_zero: false,
        ..ChartSpec::lines("k".into(), lines.collect())
    };
    let caption = "Test scores for each k. The tables do not take the best of these: they choose k inside each training part.";
    (!methods.is_empty()).then(|| {
        let pick = move |series: usize, _| {
            app.show(
                format!("Tested with {}, at the chosen k", methods[series].title()),
                tested_with(methods[series]),
            )
        };
        view! { <Chart spec caption on_pick=pick /> }
    })
}
