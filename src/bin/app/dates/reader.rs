//! One document with its expressions, which can be corrected.

use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use tidemark::api::Response;
use tidemark::collection::DocumentId;
use tidemark::project::{Annotated, Correction, Expression, Origin};

use crate::engine::Request;
use crate::format::grouped;
use crate::job::Query;
use crate::state::app;
use crate::widgets::{AnnotatedText, JobStatus, Results, entity_timeline, explanation};

#[component]
pub fn Reader(picked: RwSignal<Option<DocumentId>>) -> impl IntoView {
    let app = app();
    let (part, chosen) = (RwSignal::new(0), RwSignal::new(0));
    let document = Memo::new(move |_| picked.get());
    Effect::watch(move || document.get(), move |_, _, _| part.set(0), false);
    Effect::watch(move || part.get(), move |_, _, _| chosen.set(0), false);
    Effect::watch(move || chosen.get(), move |_, _, _| app.correcting.dismiss(), false);
    let query: Query<Annotated> = Query::new();
    let request = move || {
        app.summary.track();
        Request::Annotate { document: document.get().unwrap_or_default(), part: part.get() }
    };
    query.follow(move || document.read().is_some(), request, Response::try_as_annotated);

    let annotated = move || query.value.get().filter(|_| document.read().is_some());
    let heading = move || {
        annotated().map(|annotated| view! { <h2>{annotated.name.clone()}" "<small>{annotated.language.to_string()}</small></h2> })
    };
    let pager = move || {
        let annotated = annotated().filter(|annotated| annotated.parts > 1)?;
        let (shown, parts) = (annotated.part, annotated.parts);
        Some(view! {
            <div class="pager">
                <span>{format!("Part {} of {}", grouped(shown + 1), grouped(parts))}</span>
                <span>
                    <button disabled={shown == 0} on:click=move |_| part.set(shown - 1)>"Previous part"</button>
                    <button disabled={shown + 1 == parts} on:click=move |_| part.set(shown + 1)>"Next part"</button>
                </span>
            </div>
        })
    };
    let card = move || {
        let expression = annotated()?.expressions.get(chosen.get())?.1.clone();
        let document = document.get_untracked()?;
        Some(
            view! { <div class="card">{explanation(&expression)}<CorrectionForm document expression /><JobStatus job=app.correcting /></div> },
        )
    };
    view! {
        <section class="reader">
            <JobStatus job=query.job resumable=true />
            <Results is_outdated=query.is_outdated>
                {heading}
                {pager}
                <div class="text" role="region" aria-label="The document" tabindex="0">{move || annotated().map(|annotated| view! { <AnnotatedText annotated chosen /> })}</div>
                {card}
                {move || annotated().and_then(|annotated| entity_timeline(&annotated))}
            </Results>
        </section>
    }
}

#[component]
fn CorrectionForm(document: DocumentId, expression: Expression) -> impl IntoView {
    let app = app();
    let (key, value) = (StoredValue::new(expression.key), RwSignal::new(expression.value));
    let correct = move |correction| app.correct(document, key.get_value(), correction);
    let submit = move |event: SubmitEvent| {
        event.prevent_default();
        correct(Some(Correction::Value(value.get_untracked())));
    };
    view! {
        <form class="actions" inert=move || app.correcting.is_running() on:submit=submit>
            <input type="text" aria-label="Corrected value" spellcheck="false" autocomplete="off" bind:value=value />
            <button>"Correct"</button>
            <button type="button" hidden={expression.origin == Origin::Removed} on:click=move |_| correct(Some(Correction::Removed))>"Remove"</button>
            <button type="button" hidden={expression.origin == Origin::Found} on:click=move |_| correct(None)>"Restore"</button>
        </form>
    }
}
