use leptos::prelude::*;
use strum::VariantArray;
use tidemark::events::{EventSettings, Stories};
use tidemark::similarity::{Combination, Measure, Similarity};
use tidemark::text::Weighting;

use crate::format::{counted, two_decimals};
use crate::state::app;
use crate::widgets::{Choice, Fold, Slider};

pub fn controls() -> AnyView {
    let settings = app().events.settings;
    let similarity = Memo::new(move |_| settings.read().similarity);
    let papers = Similarity::VARIANTS
        .iter()
        .map(|&similarity| (Some(similarity), format!("Single-Pass, {}", similarity.title())));
    let methods = [(None, "Automatic".into())].into_iter().chain(papers).collect();
    view! {
        <div class="fields">{move || if similarity.read().is_none() { plain(settings) } else { threshold(settings) }}</div>
        <Fold title="Method">
            <Choice label="Method" hint="Automatic weighs names, words and dates together. The others are those of Llidó et al." options=methods
                value=move || similarity.get() on_change=move |chosen| settings.update(|settings| settings.similarity = chosen) />
            {move || similarity.get().map(|similarity| single_pass(settings, similarity))}
        </Fold>
    }
    .into_any()
}

fn plain(settings: RwSignal<EventSettings>) -> AnyView {
    let lengths = vec![(Stories::Days, "Days".into()), (Stories::Months, "Months".into())];
    let show = |tightness: f64| {
        ["Loosest", "Loose", "Usual", "Tight", "Tightest"][(tightness * 4.9) as usize].to_owned()
    };
    view! {
        <Slider label="How tight an event is" hint="Looser joins more documents; tighter keeps more apart." range=(0.0, 1.0, 0.05)
            value=Signal::derive(move || f64::from(settings.read().tightness)) show
            on_change=move |value: f64| settings.update(|settings| settings.tightness = value as f32) />
        <Choice label="Stories last" hint="Days for an accident or a speech; months for a war or a trial." options=lengths
            value=move || settings.read().stories on_change=move |stories| settings.update(|settings| settings.stories = stories) />
    }
    .into_any()
}

fn slider(
    settings: RwSignal<EventSettings>,
    label: &'static str,
    hint: &'static str,
    most: f64,
    field: fn(&mut Measure) -> &mut f32,
) -> AnyView {
    view! {
        <Slider label hint range=(0.0, most, 0.01) value=Signal::derive(move || f64::from(*field(&mut settings.get().measure))) show=two_decimals
            on_change=move |value: f64| settings.update(|settings| *field(&mut settings.measure) = value as f32) />
    }
    .into_any()
}

fn threshold(settings: RwSignal<EventSettings>) -> AnyView {
    slider(
        settings,
        "Term threshold",
        "The similarity that a document must pass to join a cluster.",
        1.0,
        |measure| &mut measure.term_threshold,
    )
}

fn single_pass(settings: RwSignal<EventSettings>, similarity: Similarity) -> AnyView {
    let rho = || {
        slider(
            settings,
            "ρ",
            "How far the Minkowski distance forgives a difference in length.",
            0.5,
            |measure| &mut measure.rho,
        )
    };
    let combinations = vec![
        (Combination::Thresholds, "Each passes its threshold".into()),
        (Combination::Sum, "Their weighted sum passes".into()),
    ];
    let own = match similarity {
        Similarity::Terms => Vec::new(),
        Similarity::TimeCosine => vec![
            view! {
                <Choice label="Terms and dates" hint="The paper can be read either way." options=combinations value=move || settings.read().measure.combination
                    on_change=move |combination| settings.update(|settings| settings.measure.combination = combination) />
            }
            .into_any(),
            slider(settings, "Time threshold", "The similarity of dates to be passed, where each has its own.", 1.0, |measure| &mut measure.time_threshold),
            slider(settings, "Weight of terms", "In equation 3.", 1.0, |measure| &mut measure.term_weight),
            slider(settings, "Weight of dates", "In equation 3.", 1.0, |measure| &mut measure.time_weight),
            rho(),
        ],
        Similarity::EventTime => vec![
            slider(settings, "Event-time threshold", "0.36 admits event times under 7.7 days apart.", 1.0, |measure| &mut measure.event_threshold),
            rho(),
        ],
    };
    let weightings =
        vec![(Weighting::TfIdf, "TF-IDF".into()), (Weighting::Tf, "Raw counts, as in the paper".into())];
    view! {
        {own}
        <Choice label="Weight of a term" options=weightings value=move || settings.read().measure.weighting
            on_change=move |weighting| settings.update(|settings| settings.measure.weighting = weighting) />
        <Slider label="Window" hint="How long a cluster stays open after its latest document." range=(0.0, 1830.0, 1.0)
            value=Signal::derive(move || f64::from(settings.read().window)) show=|days: f64| counted(days as u32, "day")
            on_change=move |days: f64| settings.update(|settings| settings.window = days as u32) />
    }
    .into_any()
}
