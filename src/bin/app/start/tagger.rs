//! A text that is tagged as it is typed.

use leptos::prelude::*;
use tidemark::api::Response;
use tidemark::extract::LANGUAGES;
use tidemark::project::Annotated;

use crate::engine::Request;
use crate::job::Query;
use crate::widgets::{AnnotatedText, Choice, JobStatus, explanation};

const EXAMPLE: &str = "The harbour reopened on Friday, two weeks after the storm. Its wall cracked on 14 May and fell the next day, and repairs may go on until next spring.";
const EXAMPLE_DATE: &str = "2021-06-01";

#[component]
pub fn LiveTagger() -> impl IntoView {
    let (text, published) = (RwSignal::new(EXAMPLE.to_owned()), RwSignal::new(EXAMPLE_DATE.to_owned()));
    let (language, chosen) = (RwSignal::new(None), RwSignal::new(0));
    let query: Query<Annotated> = Query::new();
    query.follow(
        || true,
        move || Request::AnnotateText {
            text: text.get(),
            published: published.get(),
            language: language.get(),
        },
        Response::try_as_annotated,
    );
    let named = LANGUAGES.iter().map(|&language| (Some(language), language.to_string()));
    let languages = [(None, "Detect".into())].into_iter().chain(named).collect();
    let explained = move || {
        let annotated = query.value.get()?;
        Some(explanation(&annotated.expressions.get(chosen.get()).or(annotated.expressions.last())?.1))
    };
    let remark = move || match query.value.get()? {
        annotated if annotated.parts > 1 => {
            Some("Only the start of this long text is shown. Open it in a file to read it all.")
        }
        annotated => annotated.expressions.is_empty().then_some("No time expression found."),
    };
    view! {
        <section class="live">
            <h2>"Or type a text, and watch its dates resolve"</h2>
            <div class="pair">
                <div>
                    <textarea aria-label="Text" rows="5" dir="auto" spellcheck="false" bind:value=text></textarea>
                    <div class="fields">
                        <div class="field">
                            <label><span>"Published on"</span><input type="text" spellcheck="false" autocomplete="off" bind:value=published /></label>
                            <p class="hint">"A day, a month, a year or nothing."</p>
                        </div>
                        <Choice label="Language" options=languages value=move || language.get() on_change=move |chosen| language.set(chosen) />
                    </div>
                </div>
                <div>
                    <JobStatus job=query.job resumable=true quiet=true />
                    {move || query.value.get().map(|annotated| view! { <AnnotatedText annotated chosen /> })}
                    <p class="hint">{remark}</p>
                    {explained}
                </div>
            </div>
        </section>
    }
}
