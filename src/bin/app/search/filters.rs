//! How the query was read, and the ways to narrow it.

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::collection::{ClassId, MAX_CLASSES};
use tidemark::project::{Relation, SearchOutline, TimeUse};
use tidemark::search::Placement;
use tidemark::similarity::Similarity;

use crate::format::{capitalised, language_names};
use crate::state::app;
use crate::widgets::Choice;

pub fn reading(outline: Memo<Option<SearchOutline>>) -> AnyView {
    let searching = app().searching;
    let link = move |name: &'static str, time: TimeUse| {
        view! { <button class="link" on:click=move |_| searching.change(|search| search.time = time)>{name}</button> }.into_any()
    };
    let content = move || {
        let Some(SearchOutline { reading, .. }) = outline.get() else {
            return format!(
                "Type words, a time or both, in {}: “flood since 2015”, “elecciones entre 1994 y 1996”.",
                language_names("or")
            )
            .into_any();
        };
        let search = searching.search.get();
        if search.like.is_some() {
            let back = view! { <button class="link" on:click=move |_| searching.change(|search| search.like = None)>"Back to the search"</button> };
            return view! { <span>"Like "<b dir="auto">{searching.model}</b></span>{back} }.into_any();
        }
        let part = |name: &'static str, value: String| {
            (!value.is_empty()).then(|| view! { <span>{name}" "<b>{value}</b></span> })
        };
        let other_reading = match search.time {
            TimeUse::Read => {
                (!reading.clauses.is_empty()).then(|| link("Read it as plain words", TimeUse::AsWords))
            }
            TimeUse::AsWords | TimeUse::Ignored => Some(link("Read the time again", TimeUse::Read)),
        };
        let parts = [
            part("Words", reading.words.join(", ")),
            part("In no document", reading.unknown.join(", ")),
            part("Time", reading.time_in_words().unwrap_or_default()),
        ];
        (parts, other_reading).into_any()
    };
    view! { <p class="query-reading" role="status">{content}</p> }.into_any()
}

pub fn filters(outline: Memo<Option<SearchOutline>>) -> AnyView {
    let app = app();
    let (searching, search) = (app.searching, app.searching.search);
    let has_time = Memo::new(move |_| {
        outline.read().as_ref().is_some_and(|outline| !outline.reading.clauses.is_empty())
    });
    let time = move || {
        let relations = [
            (None, "Any of its dates"),
            (Some(Relation::Written), "When it was written"),
            (Some(Relation::Reports), "Its event time"),
            (Some(Relation::Mentions), "A date it mentions"),
        ];
        let named = Placement::VARIANTS.iter().map(|&placement| (Some(placement), capitalised(placement)));
        let placements = [(None, "As typed".into())].into_iter().chain(named).collect();
        has_time.get().then(|| view! {
            <Choice label="Match on" options=relations.map(|(relation, name)| (relation, name.into())).into() value=move || search.read().relation
                on_change=move |relation| searching.change(|search| search.relation = relation) />
            <Choice label="Relation to that time" options=placements value=move || search.read().placement
                on_change=move |placement| searching.change(|search| search.placement = placement) />
        })
    };
    let is_like = Memo::new(move |_| search.read().like.is_some());
    let similarity = move || {
        let options = Similarity::VARIANTS
            .iter()
            .map(|&similarity| (Some(similarity), similarity.title().into()))
            .collect();
        let choose = move |chosen: Option<Similarity>| {
            searching.change(|search| {
                search.like.iter_mut().zip(chosen).for_each(|(like, chosen)| like.1 = chosen)
            })
        };
        is_like.get().then(|| view! { <Choice label="Similarity" options value=move || search.read().like.map(|like| like.1) on_change=choose /> })
    };
    let class = move || {
        let mut classes: Vec<ClassId> = app.summary.get()?.largest_classes(MAX_CLASSES);
        classes.sort();
        let options: Vec<_> = [(None, "All".into())]
            .into_iter()
            .chain(classes.into_iter().map(|class| (Some(class), app.class_name(class))))
            .collect();
        (options.len() > 2).then(|| view! { <Choice label="Class" options value=move || search.read().class on_change=move |class| searching.change(|search| search.class = class) /> })
    };
    view! { <div class="fields">{time}{similarity}{class}</div> }.into_any()
}
