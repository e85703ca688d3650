//! One document's dates and its event time, on a small timeline.

use leptos::prelude::*;
use tidemark::project::Annotated;
use tidemark::time::{Date, Period, Unit};

use crate::charts::Colour;
use crate::format::counted;

pub fn entity_timeline(annotated: &Annotated) -> Option<AnyView> {
    let published =
        annotated.published.map(|date| (format!("Published {date}"), Period::from(date), Colour::Ink));
    let event = annotated.event.map(|event| {
        let source = if event.from_text { "" } else { " (assumed)" };
        (format!("Event time {}{source}", days(event.period)), event.period, Colour::Contrast)
    });
    let entities = annotated.entities.iter().map(|entity| {
        let weight = if entity.weight > 1 { format!(" ×{}", entity.weight) } else { String::new() };
        (format!("{}{weight}", days(entity.period)), entity.period, Colour::Accent)
    });
    let rows: Vec<(String, Period, Colour)> = published.into_iter().chain(event).chain(entities).collect();

    // Logarithmic away from the first row, so that last week and last century can both be seen.
    let centre = rows.first()?.1.middle();
    let ends = |period: Period| {
        [(period.first - centre).num_days() as f64 - 0.5, (period.last - centre).num_days() as f64 + 0.5]
            .map(|days| (days / 7.0).asinh())
    };
    let left = rows.iter().map(|row| ends(row.1)[0]).fold(-0.5, f64::min);
    let right = rows.iter().map(|row| ends(row.1)[1]).fold(0.5, f64::max);
    let percent = |length: f64| format!("{:.2}%", 100.0 * length / (right - left));
    let rows = rows.iter().map(|(label, period, colour)| {
        let [start, end] = ends(*period);
        view! {
            <li>
                <span>{label.clone()}</span>
                <span class="track" style=("--centre", percent(-left))><span style:left=percent(start - left) style:width=percent(end - start) style:background=colour.css()></span></span>
            </li>
        }
    });
    let more = if annotated.entities_left_out > 0 {
        format!(" Not shown: {}.", counted(annotated.entities_left_out, "less mentioned date"))
    } else {
        String::new()
    };
    Some(view! { <ul class="entities" aria-label="This document’s dates">{rows.collect_view()}</ul><p class="hint">"Distant times are drawn closer than they are."{more}</p> }.into_any())
}

/// A whole year or month is written as such.
fn days(period: Period) -> String {
    let whole = [Unit::Day, Unit::Month, Unit::Quarter, Unit::Year, Unit::Decade]
        .map(|unit| Date::new(unit, unit.moment_of(period.first)));
    whole
        .into_iter()
        .find(|&date| Period::from(date) == period)
        .map_or_else(|| format!("{} to {}", period.first, period.last), |date| date.to_string())
}
