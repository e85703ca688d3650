use leptos::prelude::*;
use strum::VariantArray;
use tidemark::classify::Method;
use tidemark::evaluate::Protocol;

use crate::state::app;
use crate::widgets::{Check, Choice, Switch};

#[component]
pub fn ProtocolSwitch() -> impl IntoView {
    let protocol = app().protocol;
    let options =
        vec![(Protocol::Folds, "Random folds".into()), (Protocol::Forward, "Forward in time".into())];
    let hint = move || match protocol.get() {
        Protocol::Folds => "Test documents are drawn from all dates, as in the paper.",
        Protocol::Forward => "Trains on the past and tests on what follows, as when labelling new documents.",
    };
    view! {
        <div class="actions">
            <Switch label="How to test" options value=protocol />
            <p class="hint">{hint}</p>
        </div>
    }
}

#[component]
pub fn PlanSettings() -> impl IntoView {
    let app = app();
    let methods = Method::VARIANTS.iter().map(|&method| {
        let toggle = move |is_wanted: bool| {
            let wanted = |other: &Method| if *other == method { is_wanted } else { app.methods.read_untracked().contains(other) };
            let methods: Vec<Method> = Method::VARIANTS.iter().copied().filter(wanted).collect();
            // The last one stays.
            app.methods.set(if methods.is_empty() { vec![method] } else { methods });
        };
        view! { <Check label=method.title() value=Signal::derive(move || app.methods.read().contains(&method)) on_change=toggle /> }
    });
    let folds = [2, 3, 5, 10, 20].map(|folds| (folds, folds.to_string())).into();
    view! {
        <Choice label="Folds" hint="Each document is tested once, by a model trained on the other folds." options=folds
            value=move || app.settings.get().folds on_change=move |folds| app.settings.update(|settings| settings.folds = folds) />
        <fieldset class="wide"><legend>"Classifiers"</legend>{methods.collect_view()}</fieldset>
    }
}
