//! A file's first rows, the part each column plays, and the rows that were not read as they stood.

use leptos::prelude::*;
use tidemark::import::{DateOrder, Mapping};
use tidemark::project::{MishapPage, SourceSummary};

use super::{Check, Choice, DataTable, cell, paged};
use crate::format::{counted, grouped};

/// More columns than this are offered in the lists, but not drawn.
const COLUMNS_DRAWN: usize = 60;

const ORDERS: [(DateOrder, &str); 3] = [
    (DateOrder::DayFirst, "Day first"),
    (DateOrder::MonthFirst, "Month first"),
    (DateOrder::YearFirst, "Year first"),
];

#[component]
pub fn MappingEditor(
    source: SourceSummary,
    #[prop(into)] mapping: Signal<Mapping>,
    #[prop(into)] on_change: Callback<(Mapping,)>,
    /// A file that is to be labelled has no use for a label column.
    #[prop(default = true)]
    has_labels: bool,
) -> impl IntoView {
    let change = move |change: &dyn Fn(&mut Mapping)| {
        let mut changed = mapping.get_untracked();
        change(&mut changed);
        on_change.run((changed,));
    };
    let role = |label: &'static str, field: fn(&mut Mapping) -> &mut Option<usize>| {
        let columns = source.columns.iter().enumerate().map(|(column, name)| (Some(column), name.clone()));
        let options = [(None, "None".into())].into_iter().chain(columns).collect();
        view! { <Choice label options value=move || *field(&mut mapping.get()) on_change=move |column| change(&|mapping| *field(mapping) = column) /> }.into_any()
    };
    let roles = [
        Some(role("Date column", |mapping| &mut mapping.date)),
        has_labels.then(|| role("Label column", |mapping| &mut mapping.label)),
        Some(role("Id column", |mapping| &mut mapping.id)),
    ];
    // Among many columns, those that are text come first, so that they can be seen.
    let mut columns: Vec<(usize, String)> = source.columns.iter().cloned().enumerate().collect();
    if columns.len() > COLUMNS_DRAWN {
        columns.sort_by_key(|(column, _)| !source.mapping.text.contains(column));
    }
    let text = move |&(column, ref name): &(usize, String)| {
        let toggle = move |is_text: bool| {
            change(&|mapping| {
                mapping.text.retain(|&other| other != column);
                mapping.text.extend(is_text.then_some(column));
                mapping.text.sort_unstable();
            });
        };
        view! { <Check label=name.clone() value=Signal::derive(move || mapping.get().text.contains(&column)) on_change=toggle /> }
    };
    let texts = paged("column", columns.len(), move |shown| {
        columns[shown].iter().map(text).collect_view().into_any()
    });
    let set_order = move |order| change(&|mapping| mapping.date_order = order);
    let orders = [(None, "From the data")]
        .into_iter()
        .chain(ORDERS.map(|(order, name)| (Some(order), name)))
        .map(|(order, name)| (order, name.into()))
        .collect();
    let question = source.date_doubt.clone().map(|doubt| {
        let answers = ORDERS.map(|(order, name)| view! { <button on:click=move |_| set_order(Some(order))>{name}</button> });
        view! { <div class="notice problem" role="alert"><p><strong>"Which comes first in these dates? "</strong>{doubt}"."</p>{answers}</div> }
    });
    let report = &source.report;
    let rows = counted(source.rows, if source.holds_documents { "document" } else { "row" });
    let facts: Vec<&str> = [&rows, &report.format, &report.encoding]
        .map(String::as_str)
        .into_iter()
        .filter(|fact| !fact.is_empty())
        .collect();
    let mishaps =
        source.mishaps.iter().zip([("skipped", true), ("mended or passed over", false)]).map(
            |(page, (outcome, open))| problems(format!("{} {outcome}", grouped(page.total)), page, open),
        );
    view! {
        <div class="mapping">
            <h3>{report.title()}<small>{facts.join(", ")}</small></h3>
            {question}
            {source.mapping.text.is_empty().then(|| view! { <p class="notice problem" role="alert">"Choose at least one column of text."</p> })}
            <div class="fields">
                {roles}
                <Choice label="Order in dates" options=orders value=move || mapping.get().date_order on_change=set_order />
                <fieldset class="wide"><legend>"Text columns, joined if several"</legend>{texts}</fieldset>
            </div>
            {preview(&source)}
            {mishaps.collect_view()}
        </div>
    }
    .into_any()
}

fn preview(source: &SourceSummary) -> AnyView {
    let mapping = &source.mapping;
    let header = source.columns.iter().enumerate().take(COLUMNS_DRAWN).map(|(column, name)| {
        let roles = [
            (mapping.text.contains(&column), "text"),
            (mapping.date == Some(column), "date"),
            (mapping.label == Some(column), "label"),
            (mapping.id == Some(column), "id"),
        ];
        match roles.iter().find(|(plays, role)| *plays && !name.eq_ignore_ascii_case(role)) {
            Some((_, role)) => format!("{name} → {role}"),
            None => name.clone(),
        }
    });
    let rows = source.preview.iter().map(|row| row.iter().take(COLUMNS_DRAWN).map(cell).collect()).collect();
    view! { <DataTable label=format!("First rows of {}", source.report.title()) header={header.collect::<Vec<_>>()} rows text_columns=COLUMNS_DRAWN /> }.into_any()
}

fn problems(title: String, page: &MishapPage, open: bool) -> Option<AnyView> {
    let listed = page.listed.clone();
    let items = paged("problem", listed.len(), move |shown| {
        let items = listed[shown].iter().map(|mishap| view! { <li>{mishap.message.clone()}</li> });
        view! { <ul class="notes problems">{items.collect_view()}</ul> }.into_any()
    });
    let more = (page.total > page.listed.len())
        .then(|| format!("And {} more.", grouped(page.total - page.listed.len())));
    (page.total > 0).then(|| view! { <details class="fold" open=open><summary>{title}</summary>{items}<p class="hint">{more}</p></details> }.into_any())
}
