//! One event: its documents, why each is there, and the ways to change it.

use gloo::utils::document;
use leptos::prelude::*;
use tidemark::api::{EventRequest, Response};
use tidemark::collection::DocumentId;
use tidemark::project::{EventAction, EventDetail};
use wasm_bindgen::JsCast;
use web_sys::HtmlElement;

use super::Pending;
use super::list::period_of;
use crate::engine::Request;
use crate::format::counted;
use crate::job::Query;
use crate::state::app;
use crate::widgets::{JobStatus, document_about, document_text, pager};

const PER_PAGE: usize = 6;

/// The view, and the number of the event in it.
pub(super) fn detail(pending: RwSignal<Option<Pending>>) -> (AnyView, Memo<Option<u32>>) {
    let events = app().events;
    let (offset, selected) = (RwSignal::new(0), RwSignal::new(Vec::<DocumentId>::new()));
    let query: Query<EventDetail> = Query::new();
    let request = move || {
        events.found.value.track();
        Request::Events(EventRequest::Detail {
            document: events.picked.get().unwrap_or(0),
            offset: offset.get(),
            limit: PER_PAGE,
        })
    };
    query.follow(
        move || events.is_current() && events.picked.read().is_some(),
        request,
        Response::try_as_event_detail,
    );
    Effect::new(move || {
        events.picked.track();
        events.found.value.track();
        offset.set(0);
        selected.set(Vec::new());
        pending.set(None);
    });
    let card = Memo::new(move |_| query.value.get().map(|detail| detail.card.clone()));
    let lead = move || card.read_untracked().as_ref().map_or(0, |card| card.lead);
    let await_choice = move |edit| {
        pending.set(Some(edit));
        let list =
            document().get_element_by_id("event-list").and_then(|list| list.dyn_into::<HtmlElement>().ok());
        list.map(|list| list.focus());
    };
    let members = move || {
        let entries = query.value.get()?.members.clone().into_iter().map(|(view, reason)| {
            let document = view.document;
            let toggle = move |event| selected.update(|selected| {
                selected.retain(|&other| other != document);
                selected.extend(event_target_checked(&event).then_some(document));
            });
            view! {
                <li class="member">
                    <input type="checkbox" aria-label=format!("Select {}", view.name) prop:checked=move || selected.read().contains(&document) on:change=toggle />
                    <div>{document_text(&view)}<p class="about">{document_about(&view)}</p><p class="about reason">{reason}</p></div>
                </li>
            }
        });
        Some(entries.collect_view())
    };
    let about = move || {
        card.get().map(|card| {
            format!("Event {} · {} · {}", card.number, period_of(&card), counted(card.size, "document"))
        })
    };
    let can_split = move || card.get().is_some_and(|card| (1..card.size).contains(&selected.read().len()));
    let split = move |_| {
        let documents = selected.get_untracked();
        events.edit(EventAction::Move { documents, into: None });
    };
    let view = view! {
        <section class="event" aria-label="The chosen event" hidden=move || card.read().is_none() inert=move || query.is_outdated.get() || events.editing.is_running()>
            <input type="text" class="title" dir="auto" aria-label="Title of the event" title="Type to rename it" maxlength="300" prop:value=move || card.get().map(|card| card.title)
                on:change=move |event| events.edit(EventAction::Rename { event: lead(), title: event_target_value(&event) }) />
            <p class="hint">{about}</p>
            <div class="actions">
                <button on:click=move |_| await_choice(Pending::Merge(lead()))>"Merge with…"</button>
                <button disabled=move || !can_split() on:click=split>"Split off"</button>
                <button disabled=move || selected.read().is_empty() on:click=move |_| await_choice(Pending::Move(selected.get_untracked()))>"Move to…"</button>
                <button disabled=move || events.edits.get() == 0 on:click=move |_| events.edit(EventAction::Undo)>"Undo"</button>
            </div>
            <p class="hint">{move || match events.edits.get() {
                0 => "Tick documents to split or move them. Type over the title to rename it.".into(),
                edits => format!("{} made. They are kept when the settings change.", counted(edits, "edit")),
            }}</p>
            <JobStatus job=events.editing quiet=true />
            <JobStatus job=query.job resumable=true quiet=true />
            {pager("document", PER_PAGE, offset, Signal::derive(move || query.value.get().map(|detail| (detail.offset, detail.card.size))))}
            <ol class="documents">{members}</ol>
        </section>
    };
    (view.into_any(), Memo::new(move |_| card.read().as_ref().map(|card| card.number)))
}
