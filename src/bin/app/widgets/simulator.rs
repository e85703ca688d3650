use leptos::prelude::*;
use tidemark::simulate::Simulation;

use super::controls::Seed;
use super::{Fold, Slider};
use crate::format::{grouped, percent};
use crate::state::app;

#[component]
pub fn SimulatorFold() -> impl IntoView {
    simulator()
}

/// While the collection is a simulated one: the sliders of its drift, and a fold with the rest.
pub fn simulator() -> [AnyView; 2] {
    let app = app();
    let is_simulated = Memo::new(move |_| app.simulation.read().is_some());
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
    let drift = move || {
        view! {
            <div class="fields simulator" role="group" aria-label="Simulated drift">
                {effect("Class drift", "Sections grow and shrink.", |simulation| &mut simulation.class_drift)}
                {effect("Term drift", "People and places change section.", |simulation| &mut simulation.term_drift)}
                {effect("Similarity drift", "Sections come to share words.", |simulation| &mut simulation.similarity_drift)}
            </div>
        }
    };
    let rest = move || {
        view! {
            <Fold title="Simulator">
                {size("Size", "The number of documents.", (500.0, 50_000.0, 500.0), |simulation| &mut simulation.documents)}
                {size("Length", "About how many words each has.", (10.0, 200.0, 10.0), |simulation| &mut simulation.words)}
                <Seed hint="The same seed gives everyone the same documents." value=Signal::derive(move || draft.get().seed)
                    on_change=move |seed| change(&|simulation| simulation.seed = seed) />
            </Fold>
        }
    };
    [(move || is_simulated.get().then(drift)).into_any(), (move || is_simulated.get().then(rest)).into_any()]
}
