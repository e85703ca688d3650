use leptos::prelude::*;
use tidemark::simulate::Simulation;

use super::controls::Seed;
use super::{Fold, Slider};
use crate::format::{grouped, percent};
use crate::state::app;

/// The simulator's sliders, while the collection is a simulated one.
#[component]
pub fn SimulatorFold() -> impl IntoView {
    let app = app();
    let is_simulated = Memo::new(move |_| app.simulation.read().is_some());
    move || is_simulated.get().then(Sliders)
}

#[component]
fn Sliders() -> impl IntoView {
    let app = app();
    // It runs ahead of the collection, so that quick changes add up.
    let draft = RwSignal::new(Simulation::default());
    Effect::new(move || {
        if let Some(simulation) = app.simulation.get().filter(|_| !app.loading.is_running()) {
            draft.set(simulation);
        }
    });
    let change = move |change: &dyn Fn(&mut Simulation)| {
        draft.update(change);
        app.simulate(draft.get_untracked());
    };
    let effect = move |label, hint, field: fn(&mut Simulation) -> &mut f64| {
        view! {
            <Slider label hint range=(0.0, 1.0, 0.05) value=Signal::derive(move || *field(&mut draft.get())) show=percent
                on_change=move |value| change(&|simulation| *field(simulation) = value) />
        }
    };
    let size = move |label, hint, range, field: fn(&mut Simulation) -> &mut usize| {
        view! {
            <Slider label hint range value=Signal::derive(move || *field(&mut draft.get()) as f64) show=|value: f64| grouped(value as u32)
                on_change=move |value: f64| change(&|simulation| *field(simulation) = value as usize) />
        }
    };
    view! {
        <Fold title="Simulator">
            {effect("Class drift", "How far the sections' shares of the paper move.", |simulation| &mut simulation.class_drift)}
            {effect("Term drift", "How fast people and places move from one section to another.", |simulation| &mut simulation.term_drift)}
            {effect("Similarity drift", "How far pairs of sections come to share their words.", |simulation| &mut simulation.similarity_drift)}
            {size("Size", "The number of documents.", (500.0, 50_000.0, 500.0), |simulation| &mut simulation.documents)}
            {size("Length", "About how many words each has.", (10.0, 200.0, 10.0), |simulation| &mut simulation.words)}
            <Seed hint="The same seed gives everyone the same documents." value=Signal::derive(move || draft.get().seed)
                on_change=move |seed| change(&|simulation| simulation.seed = seed) />
        </Fold>
    }
}
