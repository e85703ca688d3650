//! How did my classes and their words change?

mod factor;
mod popularity;

use leptos::prelude::*;
use tidemark::drift::DriftReport;
use tidemark::time::Distance;

use crate::format::{counted, percent};
use crate::state::app;
use crate::widgets::{FactorSettings, Fold, JobStatus, Results, SimulatorFold};
use factor::FactorChart;
use popularity::{PopularityChart, ReferenceSlider, StableTerms};

#[component]
pub fn DriftScreen() -> impl IntoView {
    let query = app().drift;
    let drift = move || query.value.get();
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || drift().map_or("How fast does this collection drift?".into(), |drift| headline(&drift))}</h1>
        </Results>
        <p class="lede">
            "The temporal adjustment factor is the weight that a training document gets for its distance in time. "
            "It is measured from how long words stay tied to one class."
        </p>
        <SimulatorFold />
        <Fold title="Settings"><FactorSettings /></Fold>
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>
            {move || drift().filter(|drift| drift.moments.len() > 1).map(|drift| view! { <FactorChart drift /> })}
        </Results>
        <ReferenceSlider />
        <Results is_outdated=query.is_outdated>
            {move || drift().map(|drift| view! { <PopularityChart drift={drift.clone()} /><StableTerms drift /> })}
        </Results>
    }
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
