//! How did my classes and their words change?

mod ageing;
mod effects;
mod factor;
mod movers;
mod popularity;
mod state;
mod word;

use std::sync::Arc;

use gloo::utils::document;
use leptos::prelude::*;
use tidemark::drift::DriftReport;
use tidemark::time::Distance;

use crate::format::{counted, percent};
use crate::state::app;
use crate::widgets::{FactorSettings, Fold, JobStatus, Results, simulator};
use factor::FactorChart;
use popularity::{PopularityChart, ReferenceSlider, StableTerms};
pub use state::Changes;
use word::WordExplorer;

#[component]
pub fn DriftScreen() -> impl IntoView {
    let query = app().drift;
    let spans_time = Memo::new(|_| state::spans_time(app()));
    let drift = move || query.value.get();
    let [sliders, simulator_fold] = simulator();
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || drift().map_or("How fast does this collection drift?".into(), |drift| headline(&drift))}</h1>
        </Results>
        <p class="lede">
            "Words change sides, so an old document says less about a new one. "
            "Its weight, the factor, is measured from how long words stay tied to one class."
        </p>
        {sliders}
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>
            {move || drift().filter(|drift| drift.moments.len() > 1).map(|drift| view! { <FactorChart drift /> })}
        </Results>
        <div class="folds">
            {simulator_fold}
            <Fold title="Settings"><FactorSettings /></Fold>
            {move || spans_time.get().then(factor::fitted_factors)}
        </div>
        {move || spans_time.get().then(contents)}
        {move || spans_time.get().then(changes)}
        <ReferenceSlider />
        <Results is_outdated=query.is_outdated>
            {move || drift().map(|drift| view! { <PopularityChart drift={drift.clone()} /><StableTerms drift /> })}
        </Results>
    }
}

/// The page is long, and its address is taken by the screen's name, so these scroll instead of linking.
fn contents() -> AnyView {
    let parts = [
        ("ageing", "How a model ages"),
        ("class-shares", "Class shares"),
        ("term-classes", "Words’ classes"),
        ("self-similarity", "Similarity"),
        ("movers", "Rising and falling words"),
        ("word", "Follow a word"),
    ];
    let links = parts.map(|(id, name)| {
        let scroll =
            move |_| document().get_element_by_id(id).into_iter().for_each(|part| part.scroll_into_view());
        view! { <button class="link" on:click=scroll>{name}</button> }
    });
    view! { <p class="contents">{links.into_iter().collect_view()}</p> }.into_any()
}

fn changes() -> AnyView {
    let Changes { effects, ageing, .. } = app().changes;
    view! {
        <JobStatus job=ageing.job resumable=true />
        <Results is_outdated=ageing.is_outdated>{move || ageing.value.get().map(|ageing| ageing::ageing_chart(&ageing))}</Results>
        <JobStatus job=effects.job resumable=true quiet=true />
        <Results is_outdated=effects.is_outdated>
            {move || effects.value.get().map(|effects| vec![effects::effect_charts(effects.clone()), movers::mover_tables(&effects.movers)])}
        </Results>
        <WordExplorer />
    }
    .into_any()
}

fn headline(drift: &DriftReport) -> String {
    if let Some(caveat) = drift.caveat() {
        return caveat;
    }
    let unit = drift.unit.to_string();
    let factor = drift.factor(drift.options.form);
    let past: Vec<Distance> =
        factor.points.iter().rev().map(|point| point.distance).filter(|distance| distance.0 < 0).collect();
    let (Some(&near), Some(&far)) = (past.first(), past.get(4).or(past.last())) else {
        return format!(
            "Only the first {unit} has enough documents to measure from, so the past has no weight of its own."
        );
    };
    let age = |distance: Distance| counted(-distance.0, &unit);
    let further = if far == near {
        String::new()
    } else {
        format!(", and after {}, {}", age(far), percent(factor.at(far)))
    };
    format!("After {} a document keeps {} of its weight{further}.", age(near), percent(factor.at(near)))
}

/// This screen's part of a report.
pub fn report(drift: Arc<DriftReport>) -> AnyView {
    let charts = (drift.moments.len() > 1)
        .then(|| view! { <FactorChart drift={drift.clone()} /><PopularityChart drift={drift.clone()} /> });
    view! { <p>{headline(&drift)}</p>{charts} }.into_any()
}
