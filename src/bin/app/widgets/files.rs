use leptos::prelude::*;
use tidemark::simulate::Simulation;
use web_sys::{File, FileList, HtmlInputElement};

use crate::state::app;

pub fn files_of(list: Option<FileList>) -> Vec<File> {
    list.map_or_else(Vec::new, |list| (0..list.length()).filter_map(|place| list.get(place)).collect())
}

#[component]
pub fn FilePicker(
    label: &'static str,
    #[prop(optional)] multiple: bool,
    #[prop(optional)] primary: bool,
    #[prop(into)] on_pick: Callback<(Vec<File>,)>,
) -> impl IntoView {
    let pick = move |event| {
        let input: HtmlInputElement = event_target(&event);
        let files = files_of(input.files());
        // So that choosing the same file again is a change too.
        input.set_value("");
        if !files.is_empty() {
            on_pick.run((files,));
        }
    };
    view! {
        <label class="button" class:primary=primary>
            {label}
            <input class="unseen" type="file" multiple=multiple on:change=pick />
        </label>
    }
}

/// The two ways to get a collection.
#[component]
pub fn OpenActions() -> impl IntoView {
    let app = app();
    view! {
        <div class="entrances">
            <section class="dropzone">
                <h2>"Drop your documents here"</h2>
                <p>"One row each, with a text and, if you have them, a date and a label. CSV, TSV or JSON Lines, plain or gzipped."</p>
                <FilePicker label="Choose a file" multiple=true primary=true on_pick=move |files| app.open(files) />
            </section>
            <section>
                <h2>"Or try an example"</h2>
                <p>"Twenty years of a simulated newspaper, with drift that you can turn up."</p>
                <button on:click=move |_| app.simulate(Simulation::default())>"Open the example"</button>
            </section>
        </div>
    }
}
