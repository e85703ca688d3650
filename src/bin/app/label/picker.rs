//! A box in which a label is chosen by keyboard. It takes typing, so it serves any number of classes,
//! and codes that are digits.

use gloo::utils::document;
use leptos::ev::KeyboardEvent;
use leptos::html::Input;
use leptos::prelude::*;
use tidemark::api::ReviewAction;
use tidemark::collection::ClassId;
use tidemark::project::{Card, Queue, ReviewReport};

use crate::format::short_of_certain;
use crate::state::app;
use crate::widgets::swatch;

const OPTIONS_LISTED: usize = 60;

#[derive(Clone, PartialEq)]
struct Offer {
    class: Option<ClassId>,
    name: String,
    remark: String,
}

/// The classes with a claim to the document, likeliest first.
fn suggestions(card: &Card) -> Vec<(ClassId, String)> {
    let (view, chance) = (&card.document, |confidence: f32| short_of_certain(confidence.into()));
    let label = view.label.filter(|label| label.has_known_words);
    let claims = [
        view.corrected.map(|class| (class, "your label".into())),
        view.class.map(|class| (class, "given".into())),
        label.map(|label| (label.class, chance(label.confidence))),
        label
            .and_then(|label| label.runner_up)
            .map(|(class, confidence)| (class, format!("runner-up, {}", chance(confidence)))),
    ];
    claims.into_iter().flatten().filter(|_| card.queue != Queue::Audit).collect()
}

fn offers(report: &ReviewReport, card: &Card, typed: &str) -> Vec<Offer> {
    let (claims, sought) = (suggestions(card), typed.trim().to_lowercase());
    let matches = (0..).map(ClassId).zip(&report.classes).filter_map(|(class, name)| {
        let lowered = name.to_lowercase();
        let claim = claims.iter().position(|claim| claim.0 == class);
        let rank = (lowered != sought, lowered.find(&sought)? > 0, claim.unwrap_or(usize::MAX));
        let remark = claim.map(|claim| claims[claim].1.clone()).unwrap_or_default();
        Some((rank, Offer { class: Some(class), name: name.clone(), remark }))
    });
    let mut matches: Vec<_> = matches.collect();
    matches.sort_by_key(|(rank, _)| *rank);
    let is_new = !sought.is_empty() && matches.first().is_none_or(|((is_other, ..), _)| *is_other);
    let coined = is_new.then(|| Offer { class: None, name: typed.trim().into(), remark: "new class".into() });
    matches.into_iter().take(OPTIONS_LISTED).map(|(_, offer)| offer).chain(coined).collect()
}

/// `is_busy` holds back keys while they would act on a document that is about to be replaced.
#[component]
pub fn Picker(card: Memo<Option<Card>>, is_busy: Signal<bool>) -> impl IntoView {
    let (app, field) = (app(), NodeRef::<Input>::new());
    let (typed, moved_to) = (RwSignal::new(String::new()), RwSignal::new(None::<usize>));
    let listed = Memo::new(move |_| {
        let both = app.reviewing.report.get().zip(card.get());
        both.map(|(report, card)| offers(&report, &card, &typed.read())).unwrap_or_default()
    });
    // With nothing typed and nothing suggested, Enter must not take whichever class stands first.
    let active = Memo::new(move |_| {
        let has_default = listed
            .read()
            .first()
            .is_some_and(|first| !first.remark.is_empty() || !typed.read().trim().is_empty());
        moved_to.get().or(has_default.then_some(0))
    });
    let type_in = move |text: String| {
        typed.set(text);
        moved_to.set(None);
    };
    let act = move |action: &dyn Fn(&Card) -> ReviewAction| {
        if let Some(card) = card.get_untracked().filter(|_| !is_busy.get_untracked()) {
            type_in(String::new());
            app.act(action(&card));
        }
    };
    let choose = move |name: String| act(&|card| ReviewAction::Decide(card.row, name.clone()));
    let press = move |event: KeyboardEvent| {
        let (is_command, is_empty) =
            (event.ctrl_key() || event.meta_key(), typed.read_untracked().is_empty());
        let (place, last) = (active.get_untracked(), listed.read_untracked().len().saturating_sub(1));
        match event.key().as_str() {
            _ if event.is_composing() => return,
            "Enter" if is_command || event.repeat() => return,
            "Enter" => place
                .and_then(|place| Some(listed.read_untracked().get(place)?.name.clone()))
                .into_iter()
                .for_each(choose),
            "ArrowDown" => moved_to.set(Some(place.map_or(0, |place| (place + 1).min(last)))),
            "ArrowUp" => moved_to.set(place.map(|place| place.saturating_sub(1))),
            "ArrowRight"
                if is_empty && card.get_untracked().is_some_and(|card| card.queue != Queue::Audit) =>
            {
                act(&|card| ReviewAction::PutOff(card.row));
            }
            "Escape" => type_in(String::new()),
            _ => return,
        }
        event.prevent_default();
    };
    Effect::new(move || {
        if let Some((field, steps)) = field.get().zip(document().get_element_by_id("steps")) {
            steps.scroll_into_view();
            field.focus().ok();
        }
    });
    Effect::new(move || {
        card.track();
        let element = |id: String| document().get_element_by_id(&id);
        let option = element(format!("offer-{}", active.get().unwrap_or(0)));
        if let Some((list, option)) = element("offers".into()).zip(option) {
            let below = option.get_bounding_client_rect().top() - list.get_bounding_client_rect().top();
            list.set_scroll_top(list.scroll_top() + below as i32 - list.client_height() / 2);
        }
    });
    let options = move || {
        let options = listed.get().into_iter().enumerate().map(|(place, Offer { class, name, remark })| {
            let chosen = name.clone();
            view! {
                <li id=format!("offer-{place}") role="option" aria-selected=move || (active.get() == Some(place)).to_string()
                    on:mousedown=|event| event.prevent_default() on:click=move |_| choose(chosen.clone())>
                    <span class="chip">{class.map(|class| swatch(app.class_colour(class)))}{name}</span><small>{remark}</small>
                </li>
            }
        });
        options.collect_view()
    };
    view! {
        <div class="picker">
            <input type="text" role="combobox" aria-label="Label" aria-controls="offers" aria-expanded="true" aria-autocomplete="list"
                aria-describedby="case-text" aria-activedescendant=move || active.get().map(|place| format!("offer-{place}"))
                placeholder="Type to find or add a class" autocomplete="off" autocapitalize="none" spellcheck="false" maxlength="200"
                node_ref=field prop:value=typed on:input=move |event| type_in(event_target_value(&event)) on:keydown=press />
            <ul id="offers" role="listbox" aria-label="Classes">{options}</ul>
        </div>
    }
    .into_any()
}
