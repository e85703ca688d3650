//! What is this?

use leptos::prelude::*;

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
                "Tidemark measures how the topics and words of a dated collection change, and uses that to label new documents. "
                "It all runs in this tab: nothing to install, and nothing is uploaded."
            </p>
        </div>
        <OpenActions />
        <ol class="steps">{STEPS.map(|(title, text)| view! { <li><h2>{title}</h2><p>{text}</p></li> })}</ol>
        <p class="hint">"The method is that of Salles et al., “Automatic Document Classification Temporally Robust” (2010)."</p>
    }
}
