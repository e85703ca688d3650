//! The controls that make the files be read again.

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::import::Mapping;
use tidemark::project::{SourceSummary, Summary};
use tidemark::text::Language;

use crate::format::grouped;
use crate::state::app;
use crate::widgets::{Check, Choice, MappingEditor, paged};

/// With more tables in use than this, one is shown at a time.
const TABLES_SHOWN: usize = 3;

#[component]
pub fn Files() -> impl IntoView {
    let (app, chosen) = (app(), RwSignal::new(None));
    let editors = move || {
        let summary = app.summary.get()?;
        let in_use: Vec<usize> =
            (0..summary.sources.len()).filter(|&place| !summary.sources[place].mapping.is_left_out).collect();
        if in_use.len() <= TABLES_SHOWN {
            return Some(
                in_use.into_iter().map(|place| editor(&summary, place, false)).collect_view().into_any(),
            );
        }
        let unsettled = in_use.iter().copied().find(|&place| is_unsettled(&summary.sources[place]));
        let shown = chosen.get().filter(|place| in_use.contains(place)).or(unsettled).unwrap_or(in_use[0]);
        let options = in_use.iter().map(|&place| (place, summary.sources[place].report.title())).collect();
        let choice = view! { <Choice label="Table" hint="A change applies to every table with the same columns." options value=move || shown on_change=move |place| chosen.set(Some(place)) /> };
        Some(view! { <div class="fields">{choice}</div>{editor(&summary, shown, true)} }.into_any())
    };
    let advice = move || {
        app.summary
            .get()?
            .classes
            .is_empty()
            .then_some(" Drift and Evaluate need a label column, such as a topic or a journal.")
    };
    view! {
        <section>
            <h2>"How the files were read"</h2>
            <p class="caption">"Tidemark guessed the part that each column plays. Change any that it got wrong."{advice}</p>
            {tables_in_use()}
            {editors}
        </section>
    }
}

pub fn is_unsettled(source: &SourceSummary) -> bool {
    !source.mapping.is_left_out && (source.date_doubt.is_some() || source.mapping.text.is_empty())
}

fn editor(summary: &Summary, place: usize, changes_alike: bool) -> AnyView {
    let (app, source) = (app(), summary.sources[place].clone());
    let is_changed = |&other: &usize| {
        other == place || (changes_alike && summary.sources[other].columns == source.columns)
    };
    let changed: Vec<usize> = (0..summary.sources.len()).filter(is_changed).collect();
    let mapping = Signal::derive(move || app.reading.read().mappings.get(place).cloned().unwrap_or_default());
    let change = move |mapping: Mapping| {
        app.reread(|reading| {
            for &other in &changed {
                reading.mappings[other] =
                    Mapping { is_left_out: reading.mappings[other].is_left_out, ..mapping.clone() };
            }
        });
    };
    view! { <MappingEditor source mapping on_change=change /> }.into_any()
}

/// A check box for each sheet and file, where there is a choice.
fn tables_in_use() -> AnyView {
    let app = app();
    let names = Memo::new(move |_| {
        let summary = app.summary.get();
        let sources = summary.iter().flat_map(|summary| &summary.sources);
        sources
            .map(|source| format!("{} ({})", source.report.title(), grouped(source.rows)))
            .collect::<Vec<_>>()
    });
    let check = move |place: usize| {
        let label = names.read_untracked().get(place).cloned().unwrap_or_default();
        let value = Signal::derive(move || {
            app.reading.read().mappings.get(place).is_some_and(|mapping| !mapping.is_left_out)
        });
        view! { <Check label value on_change=move |is_used: bool| app.reread(|reading| reading.mappings[place].is_left_out = !is_used) /> }
    };
    let checks = move || {
        let total = Some(names.read().len()).filter(|&total| total > 1)?;
        let checks = paged("table", total, move |shown| shown.map(check).collect_view().into_any());
        Some(
            view! { <fieldset class="tables-in-use"><legend>"Sheets and files in use"</legend>{checks}</fieldset> },
        )
    };
    checks.into_any()
}

#[component]
pub fn TextSettings() -> impl IntoView {
    let app = app();
    let text = move || app.reading.read().text;
    let detected = Memo::new(move |_| {
        app.summary
            .get()
            .filter(|summary| summary.text_options.language.is_none())
            .map(|summary| summary.language)
    });
    let language = move || {
        let automatic = detected.get().map_or("Detect".into(), |language| format!("Detected: {language}"));
        let options = [(None, automatic)]
            .into_iter()
            .chain(Language::VARIANTS.iter().map(|&language| (Some(language), language.to_string())))
            .collect();
        view! {
            <Choice label="Language" hint="It decides the stop words and the stems." options value=move || text().language
                on_change=move |language| app.reread(|reading| reading.text.language = language) />
        }
    };
    view! {
        {language}
        <fieldset>
            <legend>"Words"</legend>
            <Check label="Drop stop words, such as “the”" value=Signal::derive(move || text().drop_stop_words)
                on_change=move |drop| app.reread(|reading| reading.text.drop_stop_words = drop) />
            <Check label="Stem, so that “taxes” is “tax”" value=Signal::derive(move || text().stem)
                on_change=move |stem| app.reread(|reading| reading.text.stem = stem) />
        </fieldset>
    }
}
