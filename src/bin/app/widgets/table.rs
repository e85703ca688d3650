use leptos::prelude::*;

use super::paged;

pub type Cells = Vec<AnyView>;

pub fn cell(text: impl Into<String>) -> AnyView {
    text.into().into_any()
}

/// The first cell of each row is its heading.
#[component]
pub fn DataTable(
    #[prop(into)] label: String,
    header: Vec<impl Into<String>>,
    rows: Vec<Cells>,
    /// How many columns hold words. The rest hold numbers, and are set to the right.
    #[prop(default = 1)]
    text_columns: usize,
) -> impl IntoView {
    table(label, header.into_iter().map(Into::into).collect(), rows, text_columns)
}

/// A table of any length. `row` is asked only for the rows that are shown.
pub fn long_table(
    (label, noun): (&str, &'static str),
    (header, text_columns): (Vec<impl Into<String>>, usize),
    total: usize,
    row: impl Fn(usize) -> Cells + Send + Sync + 'static,
) -> AnyView {
    let (label, header): (String, Vec<String>) = (label.into(), header.into_iter().map(Into::into).collect());
    paged(noun, total, move |shown| {
        table(label.clone(), header.clone(), shown.map(&row).collect(), text_columns)
    })
}

fn table(label: String, header: Vec<String>, rows: Vec<Cells>, text_columns: usize) -> AnyView {
    let header = header
        .into_iter()
        .enumerate()
        .map(|(column, name)| view! { <th scope="col" class:number={column >= text_columns}>{name}</th> });
    let rows = rows.into_iter().map(|cells| {
        let mut cells = cells.into_iter();
        let heading = cells.next();
        let rest = cells
            .zip(1..)
            .map(|(cell, column)| view! { <td class:number={column >= text_columns}>{cell}</td> });
        view! { <tr><th scope="row">{heading}</th>{rest.collect_view()}</tr> }
    });
    view! {
        <div class="scroll" role="region" aria-label=label tabindex="0">
            <table>
                <thead><tr>{header.collect_view()}</tr></thead>
                <tbody>{rows.collect_view()}</tbody>
            </table>
        </div>
    }
    .into_any()
}
