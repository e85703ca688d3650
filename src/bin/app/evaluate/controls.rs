use leptos::prelude::*;
use strum::VariantArray;
use tidemark::classify::Method;
use tidemark::evaluate::Protocol;
use tidemark::project::Summary;

use crate::state::app;
use crate::widgets::{Check, Choice, Switch};

#[component]
pub fn ProtocolSwitch() -> impl IntoView {
    let protocol = app().protocol;
    let options =
        vec![(Protocol::Folds, "Random folds".into()), (Protocol::Forward, "Forward in time".into())];
    let summary = app().summary;
    let hint = move || match protocol.get() {
        Protocol::Folds if summary.get().is_some_and(|summary| has_newer_to_label(&summary)) => {
            "Test documents are drawn from all dates. Your unlabelled ones are newer: test forward in time to learn how they will fare."
        }
        Protocol::Folds => "Test documents are drawn from all dates.",
        Protocol::Forward => "Trains on the past and tests on what follows, as when labelling new documents.",
    };
    view! {
        <div class="actions">
            <Switch label="How to test" options value=protocol />
            <p class="hint">{hint}</p>
        </div>
    }
}

/// Whether most of the unlabelled documents are as new as the newest labelled one.
fn has_newer_to_label(summary: &Summary) -> bool {
    let last = summary.counts.iter().filter(|count| count.1.is_some()).map(|count| count.0).max();
    let newer = summary.counts.iter().filter(|count| count.1.is_none() && Some(count.0) >= last);
    2 * newer.map(|count| count.2 as usize).sum::<usize>() > summary.unlabelled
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
