use gloo::utils::window;
use leptos::prelude::*;
use leptos::task::spawn_local;
use wasm_bindgen::JsValue;

use super::store::{self, Entry, Trouble};
use crate::format::counted;
use crate::opening::confirmed;
use crate::project::project_file_button;
use crate::screen::Screen;
use crate::state::app;
use crate::widgets::{DataTable, cell};

/// Whatever about keeping the user has to decide, above every screen.
pub fn question() -> Option<AnyView> {
    let app = app();
    let keeping = app.keeping;
    let for_this_visit =
        view! { <button on:click=move |_| keeping.keep_for_this_visit()>"This visit only"</button> };
    if let Some(trouble) = keeping.trouble.get() {
        let is_overtaken = trouble == Trouble::Overtaken;
        let (cause, remedy) = match trouble {
            Trouble::Overtaken => {
                ("this project was changed or erased in another tab".into(), "Keep this as a copy")
            }
            Trouble::Refused(cause) => (cause, "Try again"),
        };
        let retry = move |_| {
            if is_overtaken {
                keeping.begin_anew();
            }
            keeping.keep();
        };
        let message = format!(
            "Your latest work is not saved: {cause}. It is still here in this tab, and what was saved before is unharmed."
        );
        return Some(view! { <div class="keeping problem" role="alert"><p>{message}</p><button on:click=retry>{remedy}</button>{project_file_button()}{for_this_visit}</div> }.into_any());
    }
    if keeping.is_open_elsewhere.get() {
        let message = "This project is also open in another tab. The first to change it saves it; the other can then keep a copy.";
        return Some(view! { <div class="keeping" role="status"><p>{message}</p></div> }.into_any());
    }
    (keeping.is_kept.read().is_none() && app.has_own_work()).then(|| {
        view! {
            <div class="keeping" role="group" aria-label="Keeping your work">
                <p>"Should your work outlast this tab? Kept, it is stored in this browser, where others who use it can open it."</p>
                <button on:click=move |_| keeping.keep()>"Keep it on this device"</button>
                {for_this_visit}
            </div>
        }
        .into_any()
    })
}

pub fn standing() -> Option<&'static str> {
    let (app, keeping) = (app(), app().keeping);
    app.has_own_work().then(|| match (keeping.is_kept.get(), keeping.is_secured()) {
        (Some(true), true) => "Saved",
        (Some(true), false) if keeping.trouble.read().is_none() => "Saving…",
        _ => "Not kept",
    })
}

pub fn kept_projects() -> Option<AnyView> {
    let (app, keeping) = (app(), app().keeping);
    let open_id = keeping.stored.read().as_ref().map(|(entry, _)| entry.id.clone());
    let row = |entry: Entry| {
        let Entry { id, name, documents, saved, .. } = entry;
        let (to_open, question) =
            (id.clone(), format!("Delete “{name}” from this device? This cannot be undone."));
        let open = move |_| {
            if app.may_replace_collection() {
                app.reopen(to_open.clone(), Some(Screen::Collection));
            }
        };
        let title = if open_id.as_ref() == Some(&id) {
            cell(format!("{name} (open)"))
        } else {
            view! { <button class="link" on:click=open>{name.clone()}</button> }.into_any()
        };
        let delete = move |_| {
            if confirmed(&question) {
                keeping.delete(id.clone());
            }
        };
        let when = js_sys::Date::new(&saved.into()).to_locale_string("default", &JsValue::UNDEFINED);
        vec![title, cell(counted(documents, "document")), cell(when), view! { <button class="link" aria-label=format!("Delete {name}") on:click=delete>"Delete"</button> }.into_any()]
    };
    let rows: Vec<_> = keeping.entries.get().into_iter().map(row).collect();
    (!rows.is_empty()).then(|| view! { <section class="kept"><h2>"Kept on this device"</h2><DataTable label="Kept projects" header=vec!["Project", "Size", "Saved", "Action"] rows text_columns=3 /></section> }.into_any())
}

pub fn storage_section() -> AnyView {
    let (app, keeping) = (app(), app().keeping);
    keeping.list();
    let erase = move |_| {
        if !confirmed(
            "Erase every project that is kept on this device, and close what is open? This cannot be undone.",
        ) {
            return;
        }
        keeping.keep_for_this_visit();
        spawn_local(async move {
            if let Err(trouble) = store::erase_everything().await {
                return keeping.trouble.set(Some(trouble));
            }
            // A reload is what frees the workers' memory.
            keeping.secured.set(keeping.changes.get_untracked());
            window()
                .history()
                .and_then(|history| history.replace_state_with_url(&JsValue::NULL, "", Some("#/start")))
                .ok();
            window().location().reload().ok();
        });
    };
    view! {
        {kept_projects}
        <section>
            <h2>"Storage"</h2>
            <p class="caption">{move || match keeping.is_kept.get() {
                Some(true) if app.has_own_work() => "This project is saved in this browser as it changes. Delete it above to stop keeping it.",
                _ => "Nothing of what is open is stored. It goes when this tab does.",
            }}</p>
            <div class="actions">
                <button hidden=move || keeping.is_kept.get() != Some(false) || !app.has_own_work() on:click=move |_| keeping.keep()>"Keep it on this device"</button>
                <button on:click=erase>"Erase everything"</button>
            </div>
        </section>
    }
    .into_any()
}
