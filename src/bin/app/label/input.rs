//! Choosing what to label.

use leptos::prelude::*;
use web_sys::File;

use crate::engine::Request;
use crate::format::counted;
use crate::state::app;
use crate::widgets::{FilePicker, MappingEditor, Switch, notes};
use crate::wire::FileHandle;

#[component]
pub fn InputActions(children: ChildrenFn) -> impl IntoView {
    let app = app();
    let open =
        move |mut files: Vec<File>| app.load_input(Request::OpenInput { file: FileHandle(files.remove(0)) });
    let has_documents = Memo::new(move |_| app.has_documents_to_label());
    let switch = move || {
        let (input, unlabelled) = (app.input.get()?, app.summary.get()?.unlabelled);
        let options = vec![(true, input.report.name.clone()), (false, counted(unlabelled, "unlabelled row"))];
        (unlabelled > 0).then(|| view! { <Switch label="What to label" options value=app.use_input /> })
    };
    let skipped = move || {
        let input = app.input.get().filter(|input| input.mishaps[0].total > 0 && app.use_input.get())?;
        Some(notes(vec![format!(
            "{} of {} could not be read. See “How the second file was read” below.",
            counted(input.mishaps[0].total, "record"),
            input.report.name
        )]))
    };
    move || {
        if has_documents.get() {
            return view! { <div class="actions">{children()}<FilePicker label="Choose a file to label" on_pick=open />{switch}</div>{skipped} }.into_any();
        }
        view! {
            <section class="dropzone">
                <h2>"Drop the file to label here"</h2>
                <p>"One row a document, with a text and, if you have it, a date. All its columns come back with the labels."</p>
                <FilePicker label="Choose a file to label" primary=true on_pick=open />
            </section>
        }
        .into_any()
    }
}

#[component]
pub fn InputColumns() -> impl IntoView {
    let app = app();
    let draft = RwSignal::new(Default::default());
    Effect::new(move || {
        if let Some(input) = app.input.get().filter(|_| !app.loading_input.is_running()) {
            draft.set(input.mapping.clone());
        }
    });
    let change = move |mapping| {
        draft.set(mapping);
        app.load_input(Request::RereadInput { mapping: draft.get_untracked() });
    };
    move || {
        let source = (*app.input.get().filter(|_| app.use_input.get())?).clone();
        Some(
            view! { <section><h2>"How the second file was read"</h2><MappingEditor source mapping=draft on_change=change has_labels=false /></section> },
        )
    }
}
