//! Accuracy by training period and test period.

use leptos::prelude::*;
use tidemark::evaluate::Ageing;
use tidemark::project::Selection;

use crate::charts::{Chart, ChartSpec, Colour, Series, Shape};
use crate::format::{counted, percent};
use crate::state::app;

pub fn ageing_chart(ageing: &Ageing) -> AnyView {
    let (app, eras) = (app(), ageing.eras.clone());
    let series = eras.iter().zip(&ageing.accuracy).map(|(era, accuracy)| Series {
        name: era.to_string(),
        colour: Colour::Accent,
        points: (0..).zip(accuracy.iter().copied()).collect(),
    });
    let spec = ChartSpec {
        title: "How fast a model ages".into(),
        file_stem: "ageing",
        shape: Shape::Heat,
        x_title: "Tested on".into(),
        y_title: "Trained on",
        y_label: percent,
        ..ChartSpec::over_eras(&eras, series.collect())
    };
    let last = eras.len() - 1;
    let caption = format!(
        "On {}, a model trained on {} is right {} of the time, and one trained on the period itself {}. Each row is a linear SVM that learned from {}; each column is tested on documents that no row saw.",
        eras[last],
        eras[0],
        percent(ageing.accuracy[0][last]),
        percent(ageing.accuracy[last][last]),
        counted(ageing.trained_on, "document"),
    );
    let pick = move |_, x: i32| {
        app.show(eras[x as usize].to_string(), Selection::default().during(eras[x as usize]))
    };
    view! { <Chart spec caption on_pick=pick /> }.into_any()
}
