//! One word's dominance over time, its stability periods and its passages.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use gloo::utils::document;
use leptos::ev::SubmitEvent;
use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::drift::{CLASSES_FOLLOWED, TermHistory};
use tidemark::project::{Scope, Selection, TermReport};
use tidemark::time::{Date, Moment};

use crate::charts::{Chart, ChartSpec, Series, Shape};
use crate::format::{counted, grouped, percent};
use crate::state::app;
use crate::widgets::{JobStatus, Results, Switch, class_chip, count_link, long_table, with_hits};

/// A word that opens in the explorer.
pub fn word_link(spelling: &str) -> AnyView {
    let (chosen, word) = (app().changes.chosen, spelling.to_owned());
    let follow = move |_| {
        chosen.set(Some(word.clone()));
        if let Some(explorer) = document().get_element_by_id("word") {
            explorer.scroll_into_view();
        }
    };
    view! { <button class="link" title="Follow this word" on:click=follow>{spelling.to_owned()}</button> }
        .into_any()
}

#[component]
pub fn WordExplorer() -> impl IntoView {
    let changes = app().changes;
    let (typed, as_shares) = (RwSignal::new(String::new()), RwSignal::new(true));
    Effect::new(move || typed.set(changes.word.get().unwrap_or_default()));
    let follow = move |event: SubmitEvent| {
        event.prevent_default();
        changes.chosen.set(Some(typed.get_untracked()).filter(|word| !word.trim().is_empty()));
    };
    let options = vec![(true, "Dominance".into()), (false, "Documents".into())];
    view! {
        <form id="word" class="chart-control" on:submit=follow>
            <div class="field"><label><span>"Word to follow"</span>
                <input type="text" autocapitalize="none" spellcheck="false" prop:value=typed on:input=move |event| typed.set(event_target_value(&event)) />
            </label></div>
            <button>"Follow"</button>
        </form>
        <JobStatus job=changes.term.job />
        <Results is_outdated=changes.term.is_outdated>
            {move || changes.term.value.get().map(|report| chart(&report, as_shares.get()))}
            <div class="actions" hidden=move || changes.term.value.read().is_none()><Switch label="What the bars show" options value=as_shares /></div>
            {move || changes.term.value.get().map(|report| details(&report))}
        </Results>
    }
    .into_any()
}

/// The classes that use the word, those that use it most first.
fn classes(history: &TermHistory) -> Vec<(ClassId, u32)> {
    let mut totals: BTreeMap<ClassId, u32> = BTreeMap::new();
    for &(class, count) in history.uses.iter().flat_map(|used| &used.documents) {
        *totals.entry(class).or_default() += count;
    }
    let mut classes: Vec<(ClassId, u32)> = totals.into_iter().collect();
    classes.sort_by_key(|&(_, total)| Reverse(total));
    classes
}

fn chart(report: &TermReport, as_shares: bool) -> AnyView {
    let (app, history, word) = (app(), &report.history, report.spelling.clone());
    let (term, unit, mut classes) = (history.term, history.unit, classes(history));
    let caption = format!(
        "It is in {} with a date and a label, most of all in “{}”. A class’s dominance is its share of the word’s documents.{}",
        counted(classes.iter().map(|class| class.1).sum::<u32>(), "document"),
        app.class_name(classes[0].0),
        if classes.len() > CLASSES_FOLLOWED {
            format!(" Only its {CLASSES_FOLLOWED} main classes are drawn.")
        } else {
            String::new()
        }
    );
    classes.truncate(CLASSES_FOLLOWED);
    let series = classes.iter().map(|&(class, _)| {
        let points = history.uses.iter().filter_map(|used| {
            let count = used.documents.iter().find(|documents| documents.0 == class)?.1;
            Some((used.moment.moment.0, f64::from(count) / if as_shares { used.total().into() } else { 1.0 }))
        });
        Series { name: app.class_name(class), colour: app.class_colour(class), points: points.collect() }
    });
    let spec = ChartSpec {
        title: format!("The classes of “{word}”"),
        file_stem: "dominance",
        shape: Shape::StackedBars,
        y_title: if as_shares { "Dominance" } else { "Documents" },
        y_label: if as_shares { percent } else { |count| grouped(count as u32) },
        ..ChartSpec::over_time(unit, series.collect())
    };
    let pick = move |series: usize, x| {
        let (class, period) = (classes[series].0, Date::new(unit, Moment(x)));
        let selection =
            Selection { period: Some(period), ..Selection::of_class(Scope::WithTerm(term), class) };
        app.show(format!("“{word}” in {}, {period}", app.class_name(class)), selection);
    };
    view! { <Chart spec caption on_pick=pick /> }.into_any()
}

fn details(report: &TermReport) -> AnyView {
    let (history, word) = (&report.history, &report.spelling);
    let with_word = Selection::of(Scope::WithTerm(history.term));
    let (periods, spelling, scope) = (history.periods.clone(), word.clone(), with_word.scope);
    let row = move |place: usize| {
        let (class, era) = periods[place];
        vec![
            count_link(era.to_string(), format!("“{spelling}” in {era}"), Selection::of(scope).during(era)),
            class_chip(class),
        ]
    };
    let periods = if history.periods.is_empty() {
        view! { <p class="hint">"None: no class dominates it in a moment with enough of its documents."</p> }
            .into_any()
    } else {
        long_table(
            ("Stability periods", "period"),
            (vec!["Period", "Dominant class"], 2),
            history.periods.len(),
            row,
        )
    };
    let quotes = report.quotes.iter().map(|quote| {
        view! { <li><p dir="auto" class="snippet">{with_hits(&quote.snippet)}</p><p class="about"><span>{quote.date.to_string()}</span>{class_chip(quote.class)}</p></li> }
    });
    view! {
        <div class="pair">
            <div><h3>"Stability periods"</h3>{periods}</div>
            <div>
                <h3>"Passages"</h3>
                <ol class="documents quotes">{quotes.collect_view()}</ol>
                <p class="chart-tools">{count_link("Read all its documents".into(), format!("“{word}”"), with_word)}</p>
            </div>
        </div>
    }
    .into_any()
}
