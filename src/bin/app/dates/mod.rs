//! When did the things in these texts happen?

mod export;
mod reader;
mod settings;
mod timeline;

use leptos::prelude::*;
use tidemark::project::{Chronicle, Relation, Scope, Selection};
use tidemark::time::{Date, Moment};

use crate::format::{counted, grouped, language_names};
use crate::state::app;
use crate::widgets::{DocumentList, Fold, JobStatus, Results, Switch, count_link};
use export::Exports;
use reader::Reader;
use settings::DatingSettings;
use timeline::{Timeline, Zoom};

#[component]
pub fn DatesScreen() -> impl IntoView {
    let app = app();
    let query = app.chronicle;
    let chronicle = move || query.value.get();
    let view = Memo::new(move |_| chronicle().and_then(|chronicle| chronicle.view.clone()));
    let unit = Memo::new(move |_| view.read().as_ref().map(|view| view.first.precision));

    let (brush, relation, picked) =
        (RwSignal::new(None), RwSignal::new(Relation::Mentions), RwSignal::new(None));
    // The brush counts its moments in the unit.
    Effect::watch(move || unit.get(), move |_, _, _| brush.set(None), false);
    let brushed = Memo::new(move |_| {
        let ((first, last), unit) = (brush.get()?, unit.get_untracked()?);
        Some((Date::new(unit, Moment(first)), Date::new(unit, Moment(last))))
    });
    let scope = Memo::new(move |_| {
        let has_expressions = chronicle()?.with_expressions > 0;
        let unbrushed = if has_expressions { Scope::WithExpressions } else { Scope::All };
        Some(brushed.get().map_or(unbrushed, |(first, last)| Scope::InTime(relation.get(), first, last)))
    });
    // New dating settings can change which documents are in a scope.
    let dating = Memo::new(move |last: Option<&Option<_>>| {
        if query.is_outdated.get() {
            last.copied().flatten()
        } else {
            app.summary.get().map(|summary| summary.dating)
        }
    });
    let list = move || {
        dating.get();
        picked.set(None);
        scope.get().map(|scope| view! { <DocumentList selection=Selection::of(scope) per_page=8 picked /> })
    };
    let relations = move || {
        let options = vec![
            (Relation::Mentions, "Mention it".into()),
            (Relation::Written, "Written then".into()),
            (Relation::Reports, "Event time".into()),
        ];
        brushed.get().map(|_| view! { <Switch label="Which documents" options value=relation /> })
    };
    let title = move || match brushed.get() {
        None => "Documents".into(),
        Some((first, last)) if first == last => first.in_words(),
        Some((first, last)) => format!("{} to {}", first.in_words(), last.in_words()),
    };
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || chronicle().map_or("Which times do these texts mention?".into(), |chronicle| headline(&chronicle))}</h1>
            <p class="lede">{move || chronicle().map(|chronicle| lede(&chronicle))}</p>
        </Results>
        <Exports />
        <Fold title="Settings"><DatingSettings /></Fold>
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>{move || view.get().map(|view| view! { <Timeline view brush relation /> })}</Results>
        <Zoom view brushed brush />
        <div class="reading" hidden=move || scope.read().is_none()>
            <section><h2>{title}</h2>{relations}{list}</section>
            <Reader picked />
        </div>
    }
}

fn headline(chronicle: &Chronicle) -> String {
    if chronicle.expressions == 0 {
        return "No time expression was found in these texts.".into();
    }
    format!(
        "{} in {}.",
        counted(chronicle.expressions, "time expression"),
        counted(chronicle.with_expressions, "document")
    )
}

fn lede(chronicle: &Chronicle) -> AnyView {
    if chronicle.expressions == 0 {
        return format!("Tidemark reads dates, times and durations in {}.", language_names("and")).into_any();
    }
    let with_event_time = count_link(
        counted(chronicle.with_event_time, "document"),
        "Documents whose text gives an event time".into(),
        Selection::of(Scope::WithEventTime),
    );
    view! { {format!("{} of them can be placed on the calendar. In ", grouped(chronicle.placed))}{with_event_time}" they tell when the event happened." }.into_any()
}
