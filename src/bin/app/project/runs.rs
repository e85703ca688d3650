//! Pinned runs, side by side.

use leptos::prelude::*;
use tidemark::project::Run;

use crate::format::two_decimals;
use crate::state::app;
use crate::widgets::{Cells, DataTable, cell};

pub fn pinned_runs() -> AnyView {
    let app = app();
    let (pinned, query) = (app.pinned_runs, app.evaluation);
    let unpinned = move || app.latest_run.get().filter(|run| !pinned.read().contains(run));
    let is_current = move || {
        !query.is_outdated.get()
            && !app.loading.is_running()
            && query.value.get().is_some_and(|evaluation| evaluation.complete)
    };
    let table = move || {
        let (runs, latest) = (pinned.get(), unpinned().filter(|_| is_current()));
        let unpin = |place: usize| {
            view! { <button class="link" aria-label=format!("Unpin run {}", place + 1) on:click=move |_| pinned.update(|runs| drop(runs.remove(place)))>"Unpin"</button> }.into_any()
        };
        let actions = [cell("Pinned")]
            .into_iter()
            .chain((0..runs.len()).map(unpin))
            .chain(latest.is_some().then(|| cell("no")))
            .collect();
        (!runs.is_empty()).then(|| view! { <section class="runs"><h2>"Pinned runs"</h2>{comparison(&runs, latest.as_ref(), Some(actions))}</section> })
    };
    view! {
        <div class="actions">
            <button disabled=move || !is_current() || unpinned().is_none() on:click=move |_| { let run = untrack(unpinned); pinned.update(|runs| runs.extend(run)); }>"Pin this run"</button>
            <span class="hint">"Then change a setting, to see the two side by side."</span>
        </div>
        {table}
    }
    .into_any()
}

/// Each name once, in the order in which they first appear.
fn union<'a>(names: impl Iterator<Item = &'a String>) -> Vec<&'a String> {
    let mut union = Vec::new();
    names.for_each(|name| union.extend((!union.contains(&name)).then_some(name)));
    union
}

pub(super) fn comparison(pinned: &[Run], latest: Option<&Run>, last_row: Option<Cells>) -> AnyView {
    let runs: Vec<&Run> = pinned.iter().chain(latest).collect();
    let titles = (1..=pinned.len()).map(|number| format!("Run {number}")).chain(latest.map(|_| "Now".into()));
    let (mut rows, mut shared): (Vec<Cells>, Vec<String>) = Default::default();
    for name in union(runs.iter().flat_map(|run| &run.settings).map(|(name, _)| name)) {
        let values: Vec<&str> = runs
            .iter()
            .map(|run| run.settings.iter().find(|(other, _)| other == name).map_or("–", |(_, value)| value))
            .collect();
        if values.iter().all(|value| *value == values[0]) {
            shared.push(format!("{name} {}", values[0]));
        } else {
            let marked = values.iter().map(|&value| {
                view! { <span class:differs={value != values[0]}>{value.to_owned()}</span> }.into_any()
            });
            rows.push(
                [view! { <span class="differs">{name.clone()}</span> }.into_any()]
                    .into_iter()
                    .chain(marked)
                    .collect(),
            );
        }
    }
    for name in union(runs.iter().flat_map(|run| &run.scores).map(|score| &score.classifier)) {
        let scores = runs.iter().map(|run| match run.scores.iter().find(|score| score.classifier == *name) {
            Some(score) => {
                view! { {two_decimals(score.macro_f1)}" "<small>{two_decimals(score.accuracy)}</small> }
                    .into_any()
            }
            None => cell("–"),
        });
        rows.push([cell(name)].into_iter().chain(scores).collect());
    }
    rows.extend(last_row);
    let header: Vec<String> = ["Setting or classifier".into()].into_iter().chain(titles).collect();
    view! {
        <p class="caption">"The settings that differ are marked. Each score is macro-F1, with accuracy beside it."</p>
        <DataTable label="Runs side by side" header rows />
        <p class="hint">{format!("The same in all: {}.", shared.join(" · "))}</p>
    }
    .into_any()
}
