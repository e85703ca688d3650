//! Events against known topics, and Figure 1 of Llidó et al.

use std::sync::Arc;

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::project::CurvePoint;
use tidemark::similarity::Similarity;

use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::two_decimals;
use crate::state::app;
use crate::widgets::{DataTable, JobStatus, Results, cell};

pub fn scores() -> AnyView {
    let app = app();
    let events = app.events;
    let has_labels = move || app.summary.get().is_some_and(|summary| !summary.classes.is_empty());
    view! {
        <section hidden=move || events.found.value.read().is_none()>
            <h2>"How good are these events?"</h2>
            <p class="caption" hidden=move || !has_labels()>"These scores mean something only where each label names one event, and not a topic or a folder."</p>
            <p class="caption" hidden=has_labels>"To score them, open a file whose label column holds each document’s true event."</p>
            <Results is_outdated=events.found.is_outdated><p class="agreement">{move || events.found.value.get()?.against_labels()}</p></Results>
            <div class="actions" hidden=move || !has_labels() || events.wants_curve.get()>
                <button on:click=move |_| events.wants_curve.set(true)>"Compare the paper’s three similarities"</button>
            </div>
            <JobStatus job=events.curve.job resumable=true />
            <Results is_outdated=events.curve.is_outdated>{move || events.curve.value.get().map(|points| figure(&points))}</Results>
        </section>
    }
    .into_any()
}

fn figure(points: &[CurvePoint]) -> AnyView {
    let settings = app().events.settings;
    let of = |similarity| points.iter().filter(move |point| point.similarity == similarity);
    let series = Similarity::VARIANTS.iter().zip([Colour::Muted, Colour::Contrast, Colour::Accent]).map(
        |(&similarity, colour)| Series {
            name: similarity.title().into(),
            colour,
            points: of(similarity).map(|point| (point.threshold, point.agreement.f1)).collect(),
        },
    );
    let hundredths = |threshold: i32| two_decimals(f64::from(threshold) / 100.0);
    let spec = ChartSpec {
        title: "F1 against the term threshold".into(),
        file_stem: "f1-by-threshold",
        y_title: "Overall F1",
        x_label: Arc::new(hundredths),
        y_label: |f1| format!("{f1:.3}"),
        from_zero: false,
        ..ChartSpec::lines("Term threshold".into(), series.collect())
    };
    let apply = move |series: usize, threshold: i32| {
        settings.update(|settings| {
            settings.similarity = Some(Similarity::VARIANTS[series]);
            settings.measure.term_threshold = threshold as f32 / 100.0;
        });
    };
    let rows = Similarity::VARIANTS.iter().filter_map(|&similarity| {
        let best = of(similarity).max_by(|one, other| one.agreement.f1.total_cmp(&other.agreement.f1))?;
        let seconds = of(similarity).map(|point| point.seconds).sum::<f64>() / of(similarity).count() as f64;
        let figures = [
            format!("{:.3}", best.agreement.f1),
            format!("{:.3}", best.agreement.b_cubed_f1),
            hundredths(best.threshold),
            format!("{seconds:.3} s"),
        ];
        Some([similarity.title().into()].into_iter().chain(figures).map(cell).collect())
    });
    view! {
        <Chart spec caption="Figure 1 of Llidó et al. on your documents, by Single-Pass." gesture="Click a point to use it." on_pick=apply />
        <DataTable label="The three similarities" header=vec!["Similarity", "Best F1", "B-cubed F1 there", "Threshold", "Mean run time"] rows=rows.collect() />
    }
    .into_any()
}
