//! One document at a time, with the keys that move on from it.

use gloo::utils::document;
use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use tidemark::api::ReviewAction;
use tidemark::project::{Card, Queue};
use wasm_bindgen::JsCast;
use web_sys::{HtmlElement, HtmlInputElement};

use super::picker::Picker;
use super::state::Step;
use crate::format::{counted, grouped};
use crate::state::app;
use crate::widgets::date_of;

pub fn review_step() -> AnyView {
    let app = app();
    let tally = app.reviewing.part(|report| report.tally);
    let caption = move || {
        let order = if app.labels.value.read().is_some() {
            "The most doubtful come first."
        } else {
            "They come in random order. Label a few of each class, then train, and the most doubtful will come first."
        };
        format!("{} to review. {order}", counted(tally.get().waiting, "document"))
    };
    let done = move || {
        view! {
            <p>"Nothing is left to review."</p>
            <button class="primary" on:click=move |_| app.go_to_step(Step::Export, ReviewAction::Look)>"Go on to export"</button>
        }
        .into_any()
    };
    view! { <section><h2>"Review"</h2><p class="caption">{caption}</p>{desk(Queue::Doubtful, Callback::new(move |()| done()))}</section> }.into_any()
}

/// `done` stands in when the queue is empty.
pub fn desk(queue: Queue, done: Callback<(), AnyView>) -> AnyView {
    let (app, is_blind) = (app(), queue == Queue::Audit);
    let reviewing = app.reviewing;
    let any_card = reviewing.part(|report| report.card.clone());
    let card = Memo::new(move |_| any_card.get().filter(|card| card.queue == queue));
    let (has_card, is_empty) =
        (Memo::new(move |_| card.read().is_some()), Memo::new(move |_| any_card.read().is_none()));
    let is_busy = Signal::derive(move || reviewing.job.is_running() || app.labels.job.is_running());
    let (can_undo, unlearned) =
        (reviewing.part(|report| report.can_undo), reviewing.part(|report| report.unlearned));
    let is_teachable =
        reviewing.part(|report| report.can_learn && report.tally.accepted + report.tally.waiting > 0);
    let can_train = move || is_teachable.get() && (unlearned.get() > 0 || app.labels.value.read().is_none());

    let act = move |action| {
        if !is_busy.get_untracked() {
            app.act(action);
        }
        focus_picker();
    };
    let train = move || {
        if untrack(can_train) && !is_blind && !is_busy.get_untracked() {
            app.retrain();
        }
        focus_picker();
    };
    let press = move |event: KeyboardEvent| {
        let is_typing = event
            .target()
            .and_then(|target| target.dyn_into::<HtmlInputElement>().ok())
            .is_some_and(|field| !field.value().is_empty());
        match event.key().as_str() {
            _ if !(event.ctrl_key() || event.meta_key()) => return,
            "z" if !is_typing => act(ReviewAction::Undo),
            "Enter" => train(),
            _ => return,
        }
        event.prevent_default();
    };
    // The box goes with the last document, and the focus must not go with it: Undo is still of use.
    let frame = NodeRef::<leptos::html::Div>::new();
    Effect::new(move || drop(frame.get().filter(|_| is_empty.get()).map(|frame| frame.focus())));
    let with_row = move |action: fn(_) -> ReviewAction| {
        card.get_untracked().into_iter().for_each(|card| act(action(card.row)))
    };
    let train_label = move || match (app.labels.value.read().is_some(), unlearned.get()) {
        (false, _) => "Train".into(),
        (true, 0) => "Retrain".into(),
        (true, count) => format!("Retrain with {} more", grouped(count)),
    };
    view! {
        <div class="desk" tabindex="-1" node_ref=frame class:waiting=move || app.labels.job.is_running() aria-busy=move || is_busy.get().to_string() on:keydown=press>
            {move || if has_card.get() {
                view! { <div class="case"><div aria-live="polite">{move || card.get().map(|card| reading(&card))}</div><Picker card is_busy /></div> }.into_any()
            } else {
                is_empty.get().then(|| view! { <div class="notice">{done.run(())}</div> }).into_any()
            }}
            <div class="actions">
                <button disabled=move || !can_undo.get() on:click=move |_| act(ReviewAction::Undo)>"Undo"</button>
                <button hidden=move || is_blind || !has_card.get() on:click=move |_| with_row(ReviewAction::PutOff)>"Later"</button>
                <button hidden=move || card.get().is_none_or(|card| !card.can_withdraw) on:click=move |_| with_row(ReviewAction::Withdraw)>"Withdraw my label"</button>
                <button hidden=is_blind disabled=move || !can_train() on:click=move |_| train()>{train_label}</button>
            </div>
            {move || has_card.get().then(|| keys(is_blind))}
            {super::why::why_fold(Signal::derive(move || card.get().and_then(|card| card.document.label.map(|_| card.document.document))))}
        </div>
    }
    .into_any()
}

pub(super) fn focus_picker() {
    if let Ok(Some(field)) = document().query_selector(".picker input") {
        field.unchecked_into::<HtmlElement>().focus().ok();
    }
}

fn keys(is_blind: bool) -> AnyView {
    let keys = [
        ("Enter", "take the marked class"),
        ("↑ ↓", "mark another"),
        ("Ctrl Z", "undo"),
        ("→", "later"),
        ("Ctrl Enter", "train"),
    ];
    let keys = keys[..if is_blind { 3 } else { 5 }]
        .iter()
        .map(|&(key, meaning)| view! { <span><kbd>{key}</kbd>{meaning}</span> });
    view! { <p class="keys">{keys.collect_view()}</p> }.into_any()
}

fn reading(card: &Card) -> AnyView {
    let view = &card.document;
    let text = if view.text.trim().is_empty() { "(no text)".into() } else { view.text.clone() };
    let mark = view
        .label
        .filter(|label| !label.has_known_words)
        .map(|_| view! { <span class="flag">"No known word"</span> });
    view! {
        <p class="about"><span>{view.name.clone()}</span><span>{date_of(view)}</span>{mark}</p>
        <p id="case-text" dir="auto" tabindex="0">{text}</p>
    }
    .into_any()
}
