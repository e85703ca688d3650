//! The paper's Figure 3.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::drift::{DriftReport, FactorForm};
use tidemark::project::Selection;
use tidemark::time::{Date, Moment};

use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::{counted, two_decimals};
use crate::state::app;

#[component]
pub fn FactorChart(drift: Arc<DriftReport>) -> impl IntoView {
    let app = app();
    let mut forms = [(FactorForm::Mended, "Mended"), (FactorForm::Published, "As published")];
    forms.sort_by_key(|&(form, _)| form != drift.options.form);
    let series = forms.iter().zip([(Colour::Accent, " (in use)"), (Colour::Muted, "")]).map(
        |(&(form, name), (colour, remark))| Series {
            name: format!("{name}{remark}"),
            colour,
            points: drift.factor(form).points.iter().map(|point| (point.distance.0, point.factor)).collect(),
        },
    );
    let spec = ChartSpec {
        title: "The factor by distance".into(),
        file_stem: "factor",
        y_title: "Weight",
        x_label: Arc::new(
            |distance| if distance > 0 { format!("+{distance}") } else { distance.to_string() },
        ),
        y_label: two_decimals,
        ..ChartSpec::lines(format!("Distance in {}s", drift.unit), series.collect())
    };
    let reference = drift.popularity.reference;
    let moments = drift.moments.clone();
    let pick = move |_, distance: i32| {
        // Seen from the reference moment, or from the nearest one that has documents at this distance.
        let is_held = |moment: i32| moments.binary_search_by_key(&moment, |date| date.moment.0).is_ok();
        let origins = moments.iter().filter(|origin| is_held(origin.moment.0 + distance));
        let Some(origin) = origins.min_by_key(|origin| (origin.moment - reference.moment).0.abs()) else {
            return;
        };
        let period = Date::new(origin.precision, Moment(origin.moment.0 + distance));
        let gap = counted(distance.abs(), &origin.precision.to_string());
        let title = if distance == 0 {
            period.to_string()
        } else {
            format!("{period}, {gap} {} {origin}", if distance < 0 { "before" } else { "after" })
        };
        app.show(title, Selection { period: Some(period), ..Selection::default() });
    };
    let caption = "Left of zero are documents older than the one being classified; right of it, newer ones. The paper’s Figure 3.";
    view! { <Chart spec caption on_pick=pick /> }
}
