//! The page. It computes nothing but layout: all else is asked of the workers.

mod charts;
mod collection;
mod dates;
mod download;
mod drift;
mod engine;
mod evaluate;
mod events;
mod format;
mod job;
mod label;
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
    if let Some(notice) = gloo::utils::document().get_element_by_id("starting") {
        notice.remove();
    }
    leptos::mount::mount_to_body(shell::Shell);
}
