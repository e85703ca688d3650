//! The parts of index.html that are there before the app is. The app takes them over as they stand,
//! with any file that was chosen meanwhile.

use gloo::events::EventListener;
use gloo::utils::document;
use leptos::html::Div;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{Element, HtmlInputElement};

use crate::examples::SIMULATOR;
use crate::screen::Screen;
use crate::state::App;
use crate::widgets::take_files;

fn element(id: &str) -> Element {
    document().get_element_by_id(id).expect("index.html has this element")
}

thread_local! {
    static PARTS: [Element; 2] = ["hero", "entrances"].map(element);
}

pub fn take_over(app: App) {
    PARTS.with(|_| ());
    let to_example = move |_: &_| app.visit(&format!("{}?example={SIMULATOR}", Screen::Drift.href()));
    EventListener::new(&element("open-example"), "click", to_example).forget();
    for id in ["choose-files", "choose-folder"] {
        let picker: HtmlInputElement = element(id).unchecked_into();
        let target = picker.clone();
        let open = move || {
            Some(take_files(&picker))
                .filter(|files| !files.is_empty())
                .into_iter()
                .for_each(|files| app.open(files))
        };
        open();
        EventListener::new(&target, "change", move |_| open()).forget();
    }
    element("starting").remove();
}

fn adopted(part: usize) -> AnyView {
    let frame = NodeRef::<Div>::new();
    frame.on_load(move |frame| drop(PARTS.with(|parts| frame.append_child(&parts[part]))));
    view! { <div node_ref=frame></div> }.into_any()
}

pub fn hero() -> AnyView {
    adopted(0)
}

/// The ways to get a collection.
pub fn entrances() -> AnyView {
    adopted(1)
}
