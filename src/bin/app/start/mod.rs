//! What is this?

mod tagger;

use leptos::prelude::*;
use tagger::LiveTagger;

use crate::widgets::OpenActions;

const STEPS: [(&str, &str); 3] = [
    (
        "Measure the drift",
        "See for how long a word stays tied to one class, and so what an old document is still worth.",
    ),
    (
        "Test whether time helps",
        "Compare classifiers with and without time on your own data, with tests of significance.",
    ),
    (
        "Label new documents",
        "Let the best classifier label a second file, and download its rows with a confidence for each.",
    ),
];

#[component]
pub fn StartScreen() -> impl IntoView {
    view! {
        <div class="hero">
            <h1>"Words drift."<br />"Classify with time in mind."</h1>
            <p class="lede">
                "Tidemark reads the dates in your documents, measures how their topics drift, and labels new ones. "
                "It all runs in this tab, and nothing is uploaded."
            </p>
        </div>
        <OpenActions />
        <LiveTagger />
        <ol class="steps">{STEPS.map(|(title, text)| view! { <li><h2>{title}</h2><p>{text}</p></li> })}</ol>
        <p class="hint">"The methods follow Salles et al. on temporally robust classification, and Llidó et al. on time expressions."</p>
    }
}
