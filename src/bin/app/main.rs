//! The page. It computes nothing but layout: all else is asked of the workers.

mod charts;
mod collection;
mod dates;
mod download;
mod drift;
mod engine;
mod evaluate;
mod events;
mod examples;
mod first_screen;
mod format;
mod job;
mod keeping;
mod label;
mod lesson;
mod link;
mod opening;
mod project;
mod screen;
mod search;
mod shell;
mod start;
mod state;
mod widgets;
#[path = "../wire/mod.rs"]
mod wire;

fn main() {
    console_error_panic_hook::set_once();
    let place = gloo::utils::document().get_element_by_id("app").expect("index.html has a place for the app");
    leptos::mount::mount_to(wasm_bindgen::JsCast::unchecked_into(place), shell::Shell).forget();
}
