//! Settings that several screens share.

use leptos::prelude::*;
use strum::VariantArray;
use tidemark::classify::FactorShape;
use tidemark::drift::FactorForm;
use tidemark::project::DateSource;
use tidemark::select::K_SWEEP;
use tidemark::text::Weighting;
use tidemark::time::Unit;

use super::controls::Seed;
use super::{Choice, Slider};
use crate::format::{capitalised, percent};
use crate::state::app;

#[component]
pub fn UnitChoice() -> impl IntoView {
    let app = app();
    let natural = Memo::new(move |_| app.summary.get().map_or(Unit::Year, |summary| summary.natural_unit));
    move || {
        let units = Unit::VARIANTS.iter().map(|&unit| (Some(unit), capitalised(unit)));
        let options =
            [(None, format!("From the data: {}", natural.get()))].into_iter().chain(units).collect();
        view! {
            <Choice label="Time unit" hint="Documents within one unit count as written at the same moment." options
                value=move || app.settings.get().unit on_change=move |unit| app.set_unit(unit) />
        }
    }
}

#[component]
pub fn DateSourceChoice() -> impl IntoView {
    let app = app();
    let options = vec![
        (DateSource::Published, "The publication date".into()),
        (DateSource::PublishedOrText, "That, or the text if undated".into()),
        (DateSource::EventTime, "The event time in the text".into()),
    ];
    view! {
        <Choice label="A document’s moment" hint="The date by which drift is measured and documents are weighed." options
            value=move || app.reading.read().dating.source on_change=move |source| app.redate(|dating| dating.source = source) />
    }
}

#[component]
pub fn FactorSettings() -> impl IntoView {
    let settings = app().settings;
    let forms = vec![(FactorForm::Mended, "Mended".into()), (FactorForm::Published, "As published".into())];
    view! {
        <UnitChoice />
        <DateSourceChoice />
        <Slider label="Alpha" hint="A word is tied to a class when more than this share of its documents are in that class."
            range=(0.5, 0.95, 0.05) value=Signal::derive(move || settings.get().factor.alpha) show=percent
            on_change=move |alpha| settings.update(|settings| settings.factor.alpha = alpha) />
        <Choice label="Form of the factor" hint="As published, rare words make it a spike. Mended, it passes over rare words, and moments without the word."
            options=forms value=move || settings.get().factor.form on_change=move |form| settings.update(|settings| settings.factor.form = form) />
    }
}

#[component]
pub fn ModelSettings() -> impl IntoView {
    let settings = app().settings;
    let weightings = vec![(Weighting::TfIdf, "TF-IDF".into()), (Weighting::Tf, "TF".into())];
    let fixed = [1, 5, 10].into_iter().chain(K_SWEEP).map(|k| (Some(k), k.to_string()));
    let ks = [(None, "Chosen by validation".into())].into_iter().chain(fixed).collect();
    let shapes = vec![
        (FactorShape::Measured, "As measured".into()),
        (FactorShape::Fitted, "Fitted by validation".into()),
        (FactorShape::PerTerm, "One for each word".into()),
    ];
    view! {
        <FactorSettings />
        <Choice label="Shape of the factor" hint="For Rocchio and KNN: made flatter or sharper to suit the collection, or each word." options=shapes
            value=move || settings.get().shape on_change=move |shape| settings.update(|settings| settings.shape = shape) />
        <Choice label="Word weights" hint="TF counts words. TF-IDF also gives rare words more weight." options=weightings
            value=move || settings.get().weighting on_change=move |weighting| settings.update(|settings| settings.weighting = weighting) />
        <Choice label="Neighbours (k)" hint="How many similar documents vote in KNN." options=ks
            value=move || settings.get().k on_change=move |k| settings.update(|settings| settings.k = k) />
        <Seed hint="The same seed gives the same folds and the same figures." value=Signal::derive(move || settings.get().seed)
            on_change=move |seed| settings.update(|settings| settings.seed = seed) />
    }
}
