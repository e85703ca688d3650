//! Choosing how many labels to accept unseen.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::ReviewAction;
use tidemark::project::LabelReport;
use tidemark::select::CoveragePoint;

use super::outcome::Outcome;
use super::state::Step;
use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::{counted, fine_percent, grouped, percent, short_of_certain};
use crate::state::app;
use crate::widgets::Slider;

/// With fewer held-out documents than this, their accuracy is too rough to draw.
const FEWEST_HELD_OUT: usize = 20;

pub fn accept_step(report: Arc<LabelReport>) -> AnyView {
    let curve = if report.coverage.is_empty() {
        view! { <p class="notice">"There were too few labelled texts to test the classifier on, so no label is accepted unseen."</p> }.into_any()
    } else {
        curve(Arc::new(report.coverage.clone()))
    };
    view! { {curve}<Outcome report /> }.into_any()
}

fn x_of(point: &CoveragePoint) -> i32 {
    (100.0 * point.coverage + 1e-9) as i32
}

fn held_out_accuracy(point: &CoveragePoint) -> Option<f64> {
    (point.held_out >= FEWEST_HELD_OUT).then(|| point.held_out_right as f64 / point.held_out as f64)
}

fn curve(points: Arc<Vec<CoveragePoint>>) -> AnyView {
    let app = app();
    let (accepted, tally) =
        (app.reviewing.part(|report| report.accepted), app.reviewing.part(|report| report.tally));
    let measured = points.iter().filter_map(|point| Some((x_of(point), held_out_accuracy(point)?)));
    let series = vec![
        Series {
            name: "Expected, from the confidences".into(),
            colour: Colour::Accent,
            points: points.iter().map(|point| (x_of(point), point.accuracy)).collect(),
        },
        Series {
            name: "Measured on held-out documents".into(),
            colour: Colour::Muted,
            points: measured.collect(),
        },
    ];
    let spec = ChartSpec {
        title: "Accuracy against coverage".into(),
        file_stem: "coverage",
        y_title: "Accuracy of the accepted labels",
        x_label: Arc::new(|share| format!("{share}%")),
        y_label: fine_percent,
        from_zero: false,
        ..ChartSpec::lines("Labels accepted".into(), series)
    };

    // On the slider, zero accepts nothing and each further place is a point of the curve.
    let (steps, points) = (points.len() as f64, StoredValue::new(points));
    let point_at = move |place: f64| points.read_value().get((place as usize).checked_sub(1)?).copied();
    let place_of = move |x: i32| points.read_value().partition_point(|point| x_of(point) <= x) as f64;
    let accept = move |place| {
        app.act(ReviewAction::Accept { accuracy: point_at(place).map_or(2.0, |point| point.accuracy) })
    };
    let value = Signal::derive(move || accepted.get().map_or(0.0, |point| place_of(x_of(&point))));
    let highlight = Signal::derive(move || accepted.get().map(|point| (0, x_of(&point))));
    let consequence = move || {
        let tally = tally.get();
        let kept = accepted.get().map_or("No label is accepted unseen.".into(), |point| {
            let measured = held_out_accuracy(&point).map(|share| {
                format!(
                    " In a test on {} that were as confident, {} were right.",
                    counted(point.held_out, "labelled document"),
                    percent(share)
                )
            });
            format!(
                "About {} of the {} should be right.{}",
                short_of_certain(point.accuracy),
                counted(tally.accepted, "accepted label"),
                measured.unwrap_or_default()
            )
        });
        format!("{kept} That leaves {} to review.", grouped(tally.waiting))
    };
    view! {
        <Chart spec highlight on_pick=move |_, x| accept(place_of(x))
            caption="The most confident labels are accepted first, so the more you accept, the more of them are wrong." gesture="Click the curve to choose." />
        <div class="acceptance">
            <Slider label="Labels to accept unseen" range=(0.0, steps, 1.0) value
                show=move |place| percent(point_at(place).map_or(0.0, |point| point.coverage)) on_change=accept />
            <p role="status">{consequence}</p>
            <button class="primary" on:click=move |_| app.go_to_step(Step::Review, ReviewAction::Look)>"Review the rest"</button>
        </div>
    }
    .into_any()
}
