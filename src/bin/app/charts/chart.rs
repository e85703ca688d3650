use std::sync::Arc;

use leptos::prelude::*;

use super::plot::Plot;
use super::{ChartSpec, export};
use crate::widgets::{cell, long_table, swatch};

#[component]
pub fn Chart(
    spec: ChartSpec,
    #[prop(optional, into)] caption: String,
    /// What the pointer does. It stands among the tools, which a report leaves out.
    #[prop(default = "Click the chart to read its documents.")]
    gesture: &'static str,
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
                <span class="gesture">{gesture}</span>
                <span>"Download"{download("SVG", export::svg)}{download("PNG", export::png)}{download("CSV", export::csv)}</span>
            </div>
            {move || shows_table.get().then(|| table(tabled.clone()))}
        </figure>
    }
    .into_any()
}

fn table(spec: Arc<ChartSpec>) -> AnyView {
    let (title, header, xs) = (spec.title.clone(), spec.header(), spec.xs());
    long_table((&title, "row"), (header, 1), xs.len(), move |place| {
        spec.row(xs[place], spec.y_label).into_iter().map(cell).collect()
    })
}
