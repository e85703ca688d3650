//! The address as a link to an example, a screen and settings. Nothing of the user's own goes in it.

use gloo::utils::window;
use leptos::prelude::*;
use tidemark::project::{NamedValues, Preferences};
use wasm_bindgen::JsValue;
use web_sys::UrlSearchParams;

use crate::screen::Screen;
use crate::state::App;

const EXAMPLE: &str = "example";

fn parameters() -> NamedValues {
    let hash = window().location().hash().unwrap_or_default();
    let query = hash.split_once('?').and_then(|(_, query)| UrlSearchParams::new_with_str(query).ok());
    let entries = query.iter().flat_map(|query| query.entries()).flatten();
    entries.filter_map(|entry| serde_wasm_bindgen::from_value(entry).ok()).collect()
}

impl App {
    /// Goes to a link as a click on it would, even if the address is that already.
    pub fn visit(self, hash: &str) {
        window()
            .history()
            .and_then(|history| history.push_state_with_url(&JsValue::NULL, "", Some(hash)))
            .ok();
        self.follow_link();
    }

    pub fn follow_link(self) {
        self.drawer.set(None);
        self.screen.set(Screen::current());
        window().scroll_to_with_x_and_y(0.0, 0.0);
        let named = parameters();
        let Some((_, example)) = named.iter().find(|(name, _)| name == EXAMPLE) else { return };
        let (now, is_open) =
            (untrack(|| self.preferences()), self.example.get_untracked().as_ref() == Some(example));
        match Preferences::from_named(&named) {
            // A moment later, or the change of screen would clear the notice.
            Err(error) => self.loading.wait_for("Opening the link", async { Err(error) }, |()| {}),
            Ok(wanted)
                if is_open
                    && (wanted.text, wanted.dating, wanted.simulation)
                        == (now.text, now.dating, now.simulation) =>
            {
                if wanted.settings.unit != now.settings.unit {
                    self.set_unit(wanted.settings.unit);
                }
                if wanted != now {
                    self.prefer(wanted);
                }
            }
            Ok(wanted) => self.open_example(example.clone(), wanted),
        }
    }

    pub fn link(self) -> String {
        let Some(example) = self.example.get() else { return self.screen.get().href() };
        let named = [(EXAMPLE.into(), example)].into_iter().chain(self.preferences().changed());
        let pairs: Vec<String> =
            named.map(|(name, value)| format!("{name}={}", js_sys::encode_uri_component(&value))).collect();
        format!("{}?{}", self.screen.get().href(), pairs.join("&"))
    }

    /// Keeps the address in step, so that it can be shared or reloaded at any time.
    pub fn keep_address(self) {
        Effect::new(move || {
            let link = self.link();
            // A click on a link changes the address some time before the app hears of it.
            let is_followed = Screen::current() == self.screen.get();
            if self.summary.read().is_some() && !self.loading.is_running() && is_followed {
                window()
                    .history()
                    .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some(&link)))
                    .ok();
            }
        });
    }
}
