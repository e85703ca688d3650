//! What is this?

mod tagger;

use leptos::prelude::*;
use tagger::LiveTagger;

use crate::screen::Screen;
use crate::{examples, first_screen, keeping};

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
        {first_screen::hero()}
        {first_screen::entrances()}
        {keeping::kept_projects}
        {examples::example_list()}
        <LiveTagger />
        <ol class="steps">{STEPS.map(|(title, text)| view! { <li><h2>{title}</h2><p>{text}</p></li> })}</ol>
        <p class="hint">"The methods follow Salles et al. on temporally robust classification, and Llidó et al. on time expressions. "<a href=Screen::Lesson.href()>"See them worked through."</a></p>
    }
}
