use leptos::prelude::*;
use tidemark::extract::EventOptions;

use crate::format::counted;
use crate::state::app;
use crate::widgets::{Choice, DateSourceChoice, Slider};

#[component]
pub fn DatingSettings() -> impl IntoView {
    let app = app();
    let dating = move || app.reading.read().dating;
    let slider = move |label, hint, range, noun: &'static str, field: fn(&mut EventOptions) -> &mut u32| {
        view! {
            <Slider label hint range value=Signal::derive(move || f64::from(*field(&mut dating().event))) show=move |value: f64| counted(value as u32, noun)
                on_change=move |value: f64| app.redate(|dating| *field(&mut dating.event) = value as u32) />
        }
    };
    let orders = vec![
        (None, "By the texts and their language".into()),
        (Some(true), "Day first".into()),
        (Some(false), "Month first".into()),
    ];
    view! {
        {slider("Threshold", "How often a run of days must be mentioned to be the event time.", (1.0, 10.0, 1.0), "mention", |event| &mut event.threshold)}
        {slider("Gap", "How far apart two dates may be and still belong to one run.", (0.0, 30.0, 1.0), "day", |event| &mut event.gap)}
        {slider("Greatest distance", "How far the event time may be from publication: the paper’s maxdist.", (0.0, 365.0, 1.0), "day", |event| &mut event.max_distance)}
        <Choice label="Order in the texts’ dates" hint="Whether 04/09/1999 is in September or in April." options=orders
            value=move || dating().day_first on_change=move |order| app.redate(|dating| dating.day_first = order) />
        <DateSourceChoice />
    }
}
