use std::sync::Arc;

use leptos::prelude::*;

use super::plot::Plot;
use super::{ChartSpec, export};
use crate::format::grouped;
use crate::widgets::{DataTable, cell, swatch};

const MOST_TABLE_ROWS: usize = 400;

#[component]
pub fn Chart(
    spec: ChartSpec,
    #[prop(into)] caption: String,
    /// Gets the series and the x of the mark that was clicked.
    #[prop(into)]
    on_pick: Callback<(usize, i32)>,
    /// With this, dragging across the chart sets a range of x, and so does a click.
    #[prop(optional)]
    brush: Option<RwSignal<Option<(i32, i32)>>>,
    /// A range of x to shade.
    #[prop(optional)]
    highlight: Option<Signal<Option<(i32, i32)>>>,
) -> impl IntoView {
    let hidden = RwSignal::new(spec.hidden.clone());
    let shows_table = RwSignal::new(false);
    let spec = Arc::new(spec);
    let legend = spec.series.iter().enumerate().filter(|_| spec.has_legend() && spec.series.len() > 1).map(|(place, series)| {
        let is_shown = move || !hidden.read().contains(&place);
        let toggle = move |_| {
            hidden.update(|hidden| match hidden.iter().position(|&other| other == place) {
                Some(found) => drop(hidden.remove(found)),
                None => hidden.push(place),
            });
        };
        view! { <button aria-pressed=move || is_shown().to_string() on:click=toggle>{swatch(series.colour)}{series.name.clone()}</button> }
    });
    let download = |format: &'static str, export: fn(&ChartSpec, &[usize])| {
        let spec = spec.clone();
        view! { <button class="link" aria-label=format!("Download as {format}") on:click=move |_| export(&spec, &hidden.read_untracked())>{format}</button> }
    };
    let (plotted, tabled) = (spec.clone(), spec.clone());
    view! {
        <figure class="chart" id=spec.file_stem>
            <figcaption><h2>{spec.title.clone()}</h2><p>{caption}</p></figcaption>
            <div class="legend">{legend.collect_view()}</div>
            <Plot spec=plotted hidden on_pick brush highlight />
            <div class="chart-tools">
                <button class="link" aria-expanded=move || shows_table.get().to_string() on:click=move |_| shows_table.update(|shows| *shows = !*shows)>
                    {move || if shows_table.get() { "Hide the table" } else { "Show as a table" }}
                </button>
                <span>"Download"{download("SVG", export::svg)}{download("PNG", export::png)}{download("CSV", export::csv)}</span>
            </div>
            {move || shows_table.get().then(|| table(&tabled))}
        </figure>
    }
    .into_any()
}

fn table(spec: &ChartSpec) -> AnyView {
    let (header, rows) = spec.table(spec.y_label);
    let more = (rows.len() > MOST_TABLE_ROWS).then(|| {
        format!("The first {MOST_TABLE_ROWS} of {} rows. The CSV has them all.", grouped(rows.len()))
    });
    let rows = rows.take(MOST_TABLE_ROWS).map(|row| row.into_iter().map(cell).collect()).collect();
    view! { <div class="tall"><DataTable label=spec.title.clone() header rows /></div><p class="hint">{more}</p> }.into_any()
}
