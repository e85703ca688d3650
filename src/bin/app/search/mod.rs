//! What mentions this, around then?

mod filters;
mod hits;
mod state;

use leptos::prelude::*;
use tidemark::project::{Search, SearchOutline};

use crate::format::counted;
use crate::state::app;
use crate::widgets::{JobStatus, Results};
pub use state::Searching;

#[component]
pub fn SearchScreen() -> impl IntoView {
    let searching = app().searching;
    let query = searching.results;
    let outline = Memo::new(move |_| {
        query.value.get().filter(|_| searching.is_asked()).map(|page| page.outline.clone())
    });
    let type_in = move |event| {
        let text = event_target_value(&event);
        searching.change(|search| {
            *search = Search { text, relation: search.relation, class: search.class, ..Search::default() }
        });
    };
    let field = NodeRef::<leptos::html::Input>::new();
    field.on_load(|field| drop(field.focus()));
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || outline.get().as_ref().map_or("What mentions this, around then?".into(), headline)}</h1>
        </Results>
        <input type="search" class="query" aria-label="Words and a time" placeholder="strike in March 1987" autocomplete="off" spellcheck="false" dir="auto" node_ref=field
            prop:value=move || searching.search.read().text.clone() on:input=type_in />
        {filters::reading(outline)}
        {filters::filters(outline)}
        <JobStatus job=query.job resumable=true />
        {hits::results(outline)}
    }
}

fn headline(outline: &SearchOutline) -> String {
    match outline.total {
        0 => "Nothing found.".into(),
        total => format!("{} found.", counted(total, "document")),
    }
}
