//! Counts by date, as bars to drag across.

use leptos::prelude::*;
use tidemark::project::Histogram;
use tidemark::time::{Date, Moment, Period};

use super::{Chart, ChartSpec, Colour, Series, Shape};
use crate::format::grouped;

/// `parts` share their bins. `on_brush` gets the days that were dragged across.
pub fn histogram(
    (title, file_stem, y_title): (&str, &'static str, &'static str),
    gesture: &'static str,
    parts: Vec<(&str, Colour, &Histogram)>,
    brushed: Signal<Option<Period>>,
    on_brush: impl Fn(Period) + 'static,
) -> AnyView {
    let unit = parts[0].2.first.precision;
    let series = parts.into_iter().map(|(name, colour, histogram)| Series {
        name: name.into(),
        colour,
        points: (histogram.first.moment.0..)
            .zip(histogram.counts.iter().map(|&count| count.into()))
            .collect(),
    });
    let spec = ChartSpec {
        title: title.into(),
        file_stem,
        shape: Shape::StackedBars,
        y_title,
        y_label: |count| if count.fract() == 0.0 { grouped(count as u32) } else { String::new() },
        ..ChartSpec::over_time(unit, series.collect())
    };
    let in_moments =
        move || brushed.get().map(|period| (unit.moment_of(period.first).0, unit.moment_of(period.last).0));
    let brush = RwSignal::new(untrack(in_moments));
    Effect::watch(in_moments, move |range, _, _| brush.set(*range), false);
    let report = move |range: &Option<(i32, i32)>, _: Option<&_>, _| {
        if let Some((first, last)) = range.filter(|_| *range != untrack(in_moments)) {
            let date = |moment| Date::new(unit, Moment(moment));
            on_brush(Period { first: date(first).first_day(), last: date(last).last_day() });
        }
    };
    Effect::watch(move || brush.get(), report, false);
    view! { <Chart spec gesture on_pick=move |_: usize, x| brush.set(Some((x, x))) brush /> }.into_any()
}
