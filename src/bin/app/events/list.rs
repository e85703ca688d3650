//! The timeline: when events began, and a bar for each.

use leptos::prelude::*;
use tidemark::api::{EventRequest, Response};
use tidemark::project::{EventAction, EventCard, EventList};
use tidemark::time::Period;

use super::{Pending, detail};
use crate::charts::{Colour, histogram};
use crate::engine::Request;
use crate::format::counted;
use crate::job::Query;
use crate::state::app;
use crate::widgets::{JobStatus, Switch, pager};

const PER_PAGE: usize = 8;

pub fn timeline() -> AnyView {
    let events = app().events;
    let (filter, offset, pending) = (events.filter, RwSignal::new(0), RwSignal::new(None::<Pending>));
    let query: Query<EventList> = Query::new();
    let request = move || {
        events.found.value.track();
        Request::Events(EventRequest::List { filter: filter.get(), offset: offset.get(), limit: PER_PAGE })
    };
    query.follow(move || events.is_current(), request, Response::try_as_event_list);
    Effect::watch(move || (filter.get(), events.settings.get()), move |_, _, _| offset.set(0), false);
    Effect::new(move || {
        if let Some(first) = query
            .value
            .get()
            .and_then(|list| Some(list.cards.first()?.lead))
            .filter(|_| events.picked.read_untracked().is_none())
        {
            events.picked.set(Some(first));
        }
    });
    let is_by_date = RwSignal::new(filter.read_untracked().is_by_date);
    Effect::watch(
        move || is_by_date.get(),
        move |&is_by_date, _, _| filter.update(|filter| filter.is_by_date = is_by_date),
        false,
    );

    let (detail, open_number) = detail::detail(pending);
    let choose = move |card: &EventCard| match pending.try_update(Option::take).flatten() {
        Some(Pending::Merge(event)) => events.edit(EventAction::Merge { event, into: card.lead }),
        Some(Pending::Move(documents)) => {
            events.edit(EventAction::Move { documents, into: Some(card.lead) });
            events.picked.set(Some(card.lead));
        }
        None => events.picked.set(Some(card.lead)),
    };
    let rows = move || {
        let list = query.value.get()?;
        let row = |card: &EventCard| {
            let (is_open, chosen) = (
                {
                    let number = card.number;
                    move || open_number.get() == Some(number)
                },
                card.clone(),
            );
            view! {
                <li class="pickable">
                    <button aria-pressed=move || is_open().to_string() disabled=move || is_open() && pending.read().is_some() on:click=move |_| choose(&chosen)>
                        <span dir="auto">{card.title.clone()}</span>
                        <span class="about"><span>{period_of(card)}</span><span>{counted(card.size, "document")}</span></span>
                        <span class="about" dir="auto">{card.key_terms.join(" · ")}</span>
                        {card.period.zip(list.span).map(bar)}
                    </button>
                </li>
            }
        };
        Some(list.cards.iter().map(row).collect_view())
    };
    let prompt = move || {
        let task = match pending.get()? {
            Pending::Merge(_) => "Choose the event to merge it with.".into(),
            Pending::Move(documents) => {
                format!("Choose the event to move {} to.", counted(documents.len(), "document"))
            }
        };
        Some(
            view! { <div class="notice" role="status"><p>{task}</p><button on:click=move |_| pending.set(None)>"Cancel"</button></div> },
        )
    };
    let orders = vec![(false, "Largest".into()), (true, "By date".into())];
    view! {
        {zoomable_chart(query)}
        <div class="reading events">
            <section id="event-list" tabindex="-1">
                <h2>{move || filter.read().window.map_or("Events".into(), |window| format!("Events of {}", window.in_words()))}</h2>
                <div class="actions">
                    <input type="text" aria-label="Find an event" placeholder="Find by its words" autocomplete="off" prop:value=move || filter.read().words.clone()
                        on:input=move |event| filter.update(|filter| filter.words = event_target_value(&event)) />
                    <Switch label="Order" options=orders value=is_by_date />
                </div>
                {prompt}
                {pager("event", PER_PAGE, offset, Signal::derive(move || query.value.get().map(|list| (list.offset, list.total))))}
                <JobStatus job=query.job resumable=true quiet=true />
                <ol class="documents" inert=query.is_outdated>{rows}</ol>
            </section>
            {detail}
        </div>
    }
    .into_any()
}

pub(super) fn period_of(card: &EventCard) -> String {
    card.period.map_or("No date".into(), Period::in_words)
}

fn bar((period, span): (Period, Period)) -> AnyView {
    let place = |day: chrono::NaiveDate, extra| {
        (100.0 * ((day - span.first).num_days() + extra) as f64 / (span.length() + 1) as f64)
            .clamp(0.0, 100.0)
    };
    let (left, right) = (place(period.first, 0).min(99.0), place(period.last, 1));
    view! { <span class="track"><span style:left=format!("{left:.1}%") style:width=format!("{:.1}%", right - left)></span></span> }.into_any()
}

fn zoomable_chart(query: Query<EventList>) -> AnyView {
    let filter = app().events.filter;
    let wider: RwSignal<Vec<Option<Period>>> = RwSignal::default();
    let zoom =
        move |window| filter.update(|filter| wider.update(|wider| wider.push(filter.window.replace(window))));
    let histograms = Memo::new(move |_| query.value.get()?.histograms.clone());
    let chart = move || {
        let [shared, lone] = histograms.get()?;
        let parts =
            vec![("Several documents", Colour::Accent, &shared), ("One document", Colour::Faint, &lone)];
        Some(histogram(
            ("When events began", "events-over-time", "Events"),
            "Click or drag across the chart to zoom in.",
            parts,
            Signal::stored(None),
            zoom,
        ))
    };
    let is_whole = move || filter.read().window.is_none();
    view! {
        {chart}
        <div class="actions" hidden=is_whole>
            <button on:click=move |_| filter.update(|filter| filter.window = wider.try_update(Vec::pop).flatten().flatten())>"Zoom out"</button>
            <button on:click=move |_| { wider.set(Vec::new()); filter.update(|filter| filter.window = None); }>"Show all"</button>
        </div>
    }
    .into_any()
}
