use std::sync::Arc;

use leptos::html::Dialog;
use leptos::prelude::*;
use tidemark::api::ReviewAction;
use tidemark::collection::{ClassId, DocumentId};
use tidemark::project::{DocumentPage, DocumentView, Selection};

use super::{JobStatus, class_chip, pager};
use crate::collection::{dated_by, more_about, quotation};
use crate::engine::Request;
use crate::format::short_of_certain;
use crate::job::Job;
use crate::label::Step;
use crate::state::app;

const OPENING_CHARACTERS: usize = 280;

/// The documents behind whatever was last clicked.
#[component]
pub fn Drawer() -> impl IntoView {
    let drawer = app().drawer;
    let dialog = NodeRef::<Dialog>::new();
    Effect::new(move || match (dialog.get(), drawer.read().is_some()) {
        (Some(dialog), true) if !dialog.open() => drop(dialog.show_modal()),
        (Some(dialog), false) => dialog.close(),
        _ => {}
    });
    let close_on_backdrop = move |event: leptos::ev::MouseEvent| {
        if event.target() == event.current_target() {
            drawer.set(None);
        }
    };
    view! {
        <dialog class="drawer" aria-labelledby="drawer-title" node_ref=dialog on:close=move |_| drawer.set(None) on:click=close_on_backdrop>
            <div>
                <header>
                    <h2 id="drawer-title">{move || drawer.get().map(|(title, _)| title)}</h2>
                    <button on:click=move |_| drawer.set(None)>"Close"</button>
                </header>
                {move || drawer.get().map(|(_, selection)| view! { <DocumentList selection per_page=20 /> })}
            </div>
        </dialog>
    }
}

#[component]
pub fn DocumentList(
    selection: Selection,
    per_page: usize,
    /// With this, the list is an index: a document is picked from it, the first by default.
    #[prop(optional)]
    picked: Option<RwSignal<Option<DocumentId>>>,
) -> impl IntoView {
    let (job, offset) = (Job::new(), RwSignal::new(0));
    let page: RwSignal<Option<Arc<DocumentPage>>> = RwSignal::new(None);
    // A corrected date can move a document into a list or out of it.
    let correcting = app().correcting;
    Effect::new(move || {
        correcting.status.track();
        job.start(
            Request::Documents { selection: selection.clone(), offset: offset.get(), limit: per_page },
            move |response, is_latest| {
                if is_latest {
                    let found = response.try_as_documents().map(Arc::new);
                    if let Some(picked) = picked.filter(|picked| picked.read_untracked().is_none()) {
                        picked.set(found.as_ref().and_then(|page| Some(page.documents.first()?.document)));
                    }
                    page.set(found);
                }
            },
        );
    });
    view! {
        {pager("document", per_page, offset, Signal::derive(move || page.get().map(|page| (page.offset, page.total))))}
        <JobStatus job />
        <ol class="documents">{move || page.get().map(|page| page.documents.iter().map(|document| picked.map_or_else(|| entry(document), |picked| index_entry(document, picked))).collect_view())}</ol>
    }
}

pub fn date_of(document: &DocumentView) -> String {
    match (document.date, document.written_date.as_str()) {
        (Some(date), _) if document.is_dated_from_text => format!("{date} (from the text)"),
        (Some(date), _) => match document.particulars.date_origin {
            Some(origin) => format!("{date} ({})", dated_by(origin)),
            None => date.to_string(),
        },
        (None, "") => "no date".into(),
        (None, written) => format!("no date (written “{written}”)"),
    }
}

fn index_entry(document: &DocumentView, picked: RwSignal<Option<DocumentId>>) -> AnyView {
    let number = Some(document.document);
    view! {
        <li class="pickable">
            <button aria-pressed=move || (picked.get() == number).to_string() on:click=move |_| picked.set(number)>
                <span dir="auto">{document.text.chars().take(OPENING_CHARACTERS).collect::<String>()}</span>
                <span class="about"><span>{document.name.clone()}</span><span>{date_of(document)}</span></span>
            </button>
        </li>
    }
    .into_any()
}

fn labelled_as(class: ClassId) -> AnyView {
    view! { <span class="predicted">"labelled as "{class_chip(class)}</span> }.into_any()
}

/// What the classifier and the user said of a document to label.
fn verdicts(document: &DocumentView) -> Option<AnyView> {
    let (app, number) = (app(), document.document);
    let verdict = match (document.corrected, document.label) {
        (Some(class), _) => {
            view! { <span class="predicted">"your label: "{class_chip(class)}</span> }.into_any()
        }
        (None, label) => {
            let label = label?;
            let runner_up = label.runner_up.map(|(class, _)| format!("runner-up: {}", app.class_name(class)));
            let grounds = if label.has_known_words {
                view! { <span>{short_of_certain(label.confidence.into())}" confident"</span><span>{runner_up}</span> }.into_any()
            } else {
                view! { <span class="flag">"no known word"</span> }.into_any()
            };
            vec![labelled_as(label.class), grounds].into_any()
        }
    };
    let open = move |_| app.go_to_step(Step::Review, ReviewAction::Open(number));
    Some(view! { {verdict}<button class="link" on:click=open>"Review this"</button> }.into_any())
}

fn entry(document: &DocumentView) -> AnyView {
    let predicted = document.predicted.map(labelled_as);
    view! { <li>{document_text(document)}<p class="about">{document_about(document)}{predicted}{verdicts(document)}{more_about(document)}</p></li> }.into_any()
}

/// Its name, date and class.
pub fn document_about(document: &DocumentView) -> AnyView {
    view! { <span>{document.name.clone()}</span><span>{date_of(document)}</span>{document.class.map(class_chip)} }.into_any()
}

/// Its opening, and the rest on request.
pub fn document_text(document: &DocumentView) -> AnyView {
    let is_whole = RwSignal::new(false);
    let text = if document.text.trim().is_empty() { "(no text)".into() } else { document.text.clone() };
    let cut = text.char_indices().nth(OPENING_CHARACTERS).map(|(end, _)| end);
    let text = move || {
        match cut.filter(|_| !is_whole.get()) {
        Some(end) => view! { {format!("{}… ", &text[..end])}<button class="link" on:click=move |_| is_whole.set(true)>"more"</button> }.into_any(),
        None => text.clone().into_any(),
    }
    };
    view! { <p dir="auto">{text}</p>{quotation(document)} }.into_any()
}
