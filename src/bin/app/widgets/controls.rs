use leptos::prelude::*;

use crate::format::grouped;

/// A longer menu is slow to draw and no use to read, so it gets a box that narrows it.
const MOST_OPTIONS: usize = 60;

/// Settings that most people can leave closed.
#[component]
pub fn Fold(title: &'static str, children: Children) -> impl IntoView {
    view! {
        <details class="fold">
            <summary>{title}</summary>
            <div class="fields">{children()}</div>
        </details>
    }
}

/// A fold whose contents are computed only while it is open.
pub fn watched_fold(title: &'static str, is_open: RwSignal<bool>, body: AnyView) -> AnyView {
    let toggle = move |event| is_open.set(event_target::<web_sys::Element>(&event).has_attribute("open"));
    view! { <details class="fold" on:toggle=toggle><summary>{title}</summary>{body}</details> }.into_any()
}

fn field(label: String, hint: &'static str, control: AnyView) -> AnyView {
    let hint = (!hint.is_empty()).then(|| view! { <p class="hint">{hint}</p> });
    view! { <div class="field"><label><span>{label}</span>{control}</label>{hint}</div> }.into_any()
}

#[component]
pub fn Choice<T: Clone + PartialEq + Send + Sync + 'static>(
    #[prop(into)] label: String,
    #[prop(optional)] hint: &'static str,
    options: Vec<(T, String)>,
    value: impl Fn() -> T + Send + Sync + 'static,
    on_change: impl Fn(T) + Send + Sync + 'static,
) -> impl IntoView {
    let (values, names): (Vec<T>, Vec<String>) = options.into_iter().unzip();
    let known = values.clone();
    let chosen = Signal::derive(move || {
        let value = value();
        known.iter().position(|other| *other == value)
    });
    field(
        label.clone(),
        hint,
        select(label, names, chosen, Box::new(move |place| on_change(values[place].clone()))),
    )
}

/// Apart from [`Choice`], so that its code is not repeated for each type of value.
fn select(
    label: String,
    names: Vec<String>,
    chosen: Signal<Option<usize>>,
    on_change: Box<dyn Fn(usize) + Send + Sync>,
) -> AnyView {
    let (total, names, sought) = (names.len(), StoredValue::new(names), RwSignal::new(String::new()));
    let listed = move || {
        let (names, sought) = (names.read_value(), sought.read().trim().to_lowercase());
        let matches = (0..total).filter(|&place| names[place].to_lowercase().contains(&sought));
        let mut listed: Vec<usize> = matches.take(MOST_OPTIONS).collect();
        listed.splice(..0, chosen.get().filter(|place| !listed.contains(place)));
        listed
    };
    let option = move |place: usize| view! { <option value=place prop:selected=move || chosen.get() == Some(place)>{names.read_value()[place].clone()}</option> };
    let finder = (total > MOST_OPTIONS).then(|| {
        view! { <input type="text" class="finder" aria-label=format!("Narrow the list: {label}") placeholder=format!("Find among {}", grouped(total)) autocomplete="off" bind:value=sought /> }
    });
    view! {
        {finder}
        <select aria-label=label on:change=move |event| event_target_value(&event).parse().into_iter().for_each(&on_change)>
            <For each=listed key=|&place| place children=option />
        </select>
    }
    .into_any()
}

/// Shows its value as it is dragged, and reports it when it is let go.
#[component]
pub fn Slider(
    label: &'static str,
    #[prop(optional)] hint: &'static str,
    /// The least value, the greatest and the step.
    range: (f64, f64, f64),
    #[prop(into)] value: Signal<f64>,
    #[prop(into)] show: Callback<(f64,), String>,
    #[prop(into)] on_change: Callback<(f64,)>,
) -> impl IntoView {
    let dragged = RwSignal::new(None);
    let shown = move || dragged.get().unwrap_or_else(|| value.get());
    Effect::new(move || {
        value.track();
        dragged.set(None);
    });
    let control = view! {
        <span class="slider">
            <input
                type="range"
                min=range.0
                max=range.1
                step=range.2
                aria-label=label
                aria-valuetext=move || show.run((shown(),))
                prop:value=shown
                on:input=move |event| dragged.set(event_target_value(&event).parse().ok())
                on:change=move |event| event_target_value(&event).parse().into_iter().for_each(|value| on_change.run((value,)))
            />
            <span aria-hidden="true">{move || show.run((shown(),))}</span>
        </span>
    };
    field(label.into(), hint, control.into_any())
}

#[component]
pub fn Check(
    #[prop(into)] label: String,
    #[prop(into)] value: Signal<bool>,
    #[prop(into)] on_change: Callback<(bool,)>,
) -> impl IntoView {
    view! {
        <label class="check">
            <input type="checkbox" prop:checked=value on:change=move |event| on_change.run((event_target_checked(&event),)) />
            {label}
        </label>
    }
}

#[component]
pub fn Seed(
    hint: &'static str,
    #[prop(into)] value: Signal<u32>,
    #[prop(into)] on_change: Callback<(u32,)>,
) -> impl IntoView {
    let change = move |event| {
        let input: web_sys::HtmlInputElement = event_target(&event);
        match input.value().parse() {
            Ok(seed) => on_change.run((seed,)),
            Err(_) => input.set_value(&value.get_untracked().to_string()),
        }
    };
    field(
        "Seed".into(),
        hint,
        view! { <input type="number" min="0" step="1" prop:value=value on:change=change /> }.into_any(),
    )
}

/// A choice among a few things, all in view.
#[component]
pub fn Switch<T: Copy + PartialEq + Send + Sync + 'static>(
    label: &'static str,
    options: Vec<(T, String)>,
    value: RwSignal<T>,
) -> impl IntoView {
    let buttons = options.into_iter().map(|(option, name)| {
        let choose = move |_| value.maybe_update(|value| std::mem::replace(value, option) != option);
        view! { <button aria-pressed=move || (value.get() == option).to_string() on:click=choose>{name}</button> }
    });
    view! { <div class="switch" role="group" aria-label=label>{buttons.collect_view()}</div> }
}
