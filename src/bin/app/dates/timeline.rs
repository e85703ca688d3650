//! The collection's timeline, to brush and to zoom.

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::project::{ChronicleView, Relation};
use tidemark::time::{Date, Period};

use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::format::grouped;
use crate::state::app;

type Brush = RwSignal<Option<(i32, i32)>>;

#[component]
pub fn Timeline(view: ChronicleView, brush: Brush, relation: RwSignal<Relation>) -> impl IntoView {
    let unit = view.first.precision;
    let series = Relation::VARIANTS.iter().zip(&view.counts).map(|(relation, counts)| {
        let (name, colour) = match relation {
            Relation::Written => ("Written", Colour::Muted),
            Relation::Mentions => ("Mentioned", Colour::Accent),
            Relation::Reports => ("Event time", Colour::Contrast),
        };
        Series {
            name: name.into(),
            colour,
            points: (view.first.moment.0..).zip(counts.iter().map(|&count| count.into())).collect(),
        }
    });
    let spec = ChartSpec {
        title: "Written against mentioned".into(),
        file_stem: "written-and-mentioned",
        y_title: "Documents",
        y_label: |count| grouped(count as u32),
        ..ChartSpec::over_time(unit, series.collect())
    };
    let pick = move |series: usize, x| {
        relation.set(Relation::VARIANTS[series]);
        brush.set(Some((x, x)));
    };
    let caption = format!("Times longer than a {unit} are left out at this zoom.");
    view! { <Chart spec caption gesture="Drag across the chart to list its documents." on_pick=pick brush /> }
}

#[component]
pub fn Zoom(
    view: Memo<Option<ChronicleView>>,
    brushed: Memo<Option<(Date, Date)>>,
    brush: Brush,
) -> impl IntoView {
    let window = app().window;
    let period = |(first, last): (Date, Date)| Period { first: first.first_day(), last: last.last_day() };
    // Four times as wide, as far as there are dates.
    let wider = Memo::new(move |_| {
        let view = view.get()?;
        let shown = period((view.first, view.last));
        let reach = chrono::TimeDelta::days((shown.length() + 1) * 3 / 2);
        let wider = Period {
            first: (shown.first - reach).max(view.extent.first.min(shown.first)),
            last: (shown.last + reach).min(view.extent.last.max(shown.last)),
        };
        (wider != shown).then_some(wider)
    });
    view! {
        <div class="actions" hidden=move || view.read().is_none()>
            <button disabled=move || brushed.read().is_none() on:click=move |_| window.set(brushed.get_untracked().map(period))>"Zoom to the selection"</button>
            <button disabled=move || wider.read().is_none() on:click=move |_| window.set(wider.get_untracked())>"Zoom out"</button>
            <button disabled=move || window.read().is_none() && brushed.read().is_none() on:click=move |_| { window.set(None); brush.set(None); }>"Reset"</button>
        </div>
    }
}
