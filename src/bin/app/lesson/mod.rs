//! How does it work? The papers' formulas on a collection small enough to check by eye.

use leptos::prelude::*;
use tidemark::api::Response;
use tidemark::extract::EventOptions;
use tidemark::project::WorkedTable;

use crate::engine::Request;
use crate::format::{counted, percent};
use crate::job::Query;
use crate::widgets::{DataTable, JobStatus, Results, Slider};

const COLLECTION: &str = "2001, Science, pluto orbit\n2001, Science, pluto orbit\n2001, Film, star\n2002, Science, pluto orbit\n2002, Film, star\n2002, Science, star\n2003, Film, pluto star\n2003, Film, pluto\n2003, Science, pluto orbit";
const STORY: &str = "The river burst its banks on Sunday and was still rising on Monday. Sunday's flood recalls that of 3 May 1987. The council meets next Friday.";

/// Each table's title, its formula and what it means.
type Step = (&'static str, &'static str, &'static str);

const FACTOR_STEPS: [Step; 4] = [
    (
        "1. Dominance",
        "Dominance(t, c) = DF(t, c) / Σ DF(t, c′)",
        "Of a year’s documents that have a word, the share that belong to its commonest class. Above alpha, that class dominates the word.",
    ),
    (
        "2. Stability periods",
        "S(t, r) = the longest run of years around r with one dominant class",
        "Seen from each year, for how long the word stays with the same class.",
    ),
    (
        "3. Popularity",
        "F(r, δ) = f(δ) / |V(r)|",
        "Of the words used in one year, the share whose stability period reaches another.",
    ),
    (
        "4. The factor",
        "factor(δ) = FAvg(δ) / the highest FAvg",
        "The mean popularity at each distance, scaled to reach 1. It is the weight that a training document gets at that distance from the one being classified.",
    ),
];

const EVENT_STEPS: [Step; 3] = [
    (
        "5. Time expressions",
        "value = the words, resolved against the date of publication",
        "The tense of the sentence decides which Sunday is meant.",
    ),
    (
        "6. Event time",
        "event time = the most mentioned run of days near publication",
        "Days no more than the gap apart make a run. With no run near enough, it is the day of publication and its eve.",
    ),
    (
        "7. The time model’s operators",
        "format, shift, abstract, refine, start and end",
        "The paper’s Table 1, on each date of the story.",
    ),
];

fn steps(steps: &'static [Step], request: impl Fn() -> Request + Copy + 'static) -> AnyView {
    let query: Query<Vec<WorkedTable>> = Query::new();
    query.follow(|| true, request, Response::try_as_worked);
    let step = |(&(title, formula, meaning), table): (&Step, &WorkedTable)| {
        let row = |row: &Vec<(String, bool)>| {
            row.iter()
                .map(|(text, counts)| view! { <span class:counts=*counts>{text.clone()}</span> }.into_any())
                .collect()
        };
        view! {
            <h3>{title}</h3>
            <p class="formula">{formula}</p>
            <p class="caption">{meaning}</p>
            <DataTable label=title header=table.header.clone() rows=table.rows.iter().map(row).collect() text_columns=usize::MAX />
        }
    };
    let tables =
        move || query.value.get().map(|tables| steps.iter().zip(tables.iter()).map(step).collect_view());
    view! { <div><JobStatus job=query.job resumable=true quiet=true /><Results is_outdated=query.is_outdated>{tables}</Results></div> }.into_any()
}

#[component]
pub fn LessonScreen() -> impl IntoView {
    let (lines, alpha) = (RwSignal::new(COLLECTION.to_owned()), RwSignal::new(0.5));
    let (story, published) = (RwSignal::new(STORY.to_owned()), RwSignal::new("2021-06-01".to_owned()));
    let event = RwSignal::new(EventOptions::default());
    let days = move |label, most, field: fn(&mut EventOptions) -> &mut u32| {
        view! {
            <Slider label range=(0.0, most, 1.0) value=Signal::derive(move || f64::from(*field(&mut event.get()))) show=|days: f64| counted(days as u32, "day")
                on_change=move |days: f64| event.update(|event| *field(event) = days as u32) />
        }
    };
    view! {
        <h1>"Words change sides, and stories date themselves."</h1>
        <p class="lede">"Edit the tiny collection or the story, and every number follows. They come from the same code that works on your documents."</p>
        <section class="lesson">
            <div>
                <h2>"From words to the factor"</h2>
                <p class="caption">"One document a line: a year, a class and its words. Here “pluto” leaves Science for Film."</p>
                <textarea aria-label="The tiny collection" rows="10" spellcheck="false" bind:value=lines></textarea>
                <Slider label="Alpha" range=(0.5, 0.95, 0.05) value=alpha show=percent on_change=move |value| alpha.set(value) />
                <p class="hint">"This is the factor as published. On real collections Tidemark by default leaves out rare words, and passes over years in which a word is not used."</p>
            </div>
            {steps(&FACTOR_STEPS, move || Request::WorkFactor { lines: lines.get(), alpha: alpha.get() })}
        </section>
        <section class="lesson">
            <div>
                <h2>"From dates to the event time"</h2>
                <textarea aria-label="The story" rows="6" spellcheck="false" dir="auto" bind:value=story></textarea>
                <div class="field"><label><span>"Published on"</span><input type="text" autocomplete="off" bind:value=published /></label></div>
                {days("Gap", 10.0, |event| &mut event.gap)}
                {days("Greatest distance", 60.0, |event| &mut event.max_distance)}
            </div>
            {steps(&EVENT_STEPS, move || Request::WorkEventTime { text: story.get(), published: published.get(), event: event.get() })}
        </section>
    }
}
