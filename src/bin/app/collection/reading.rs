//! The controls that make the files be read again.

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::text::Language;

use crate::state::app;
use crate::widgets::{Check, Choice, MappingEditor};

#[component]
pub fn Files() -> impl IntoView {
    let app = app();
    let editors = move || {
        let sources = app.summary.get().map(|summary| summary.sources.clone()).unwrap_or_default();
        let editors = sources.into_iter().enumerate().map(|(place, source)| {
            let mapping = Signal::derive(move || app.reading.read().mappings.get(place).cloned().unwrap_or_default());
            view! { <MappingEditor source mapping on_change=move |mapping| app.reread(|reading| reading.mappings[place] = mapping) /> }
        });
        editors.collect_view()
    };
    view! {
        <section>
            <h2>"How the columns were read"</h2>
            <p class="caption">"Tidemark guessed the part that each column plays. Change any that it got wrong."</p>
            {editors}
        </section>
    }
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
