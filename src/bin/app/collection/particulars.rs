//! What a list shows of a document's origin, and the changes that can be made to that one document.

use leptos::html::Input;
use leptos::prelude::*;
use tidemark::import::DateOrigin;
use tidemark::project::{Amend, DocumentView, Group, Scope, Selection};

use crate::screen::Screen;
use crate::state::app;
use crate::widgets::{JobStatus, count_link};

/// Follows the word "dated".
pub fn dated_by(origin: DateOrigin) -> String {
    match origin {
        DateOrigin::User => "by you".into(),
        DateOrigin::Mail => "by the mail that carried it".into(),
        origin => format!("by the {origin}"),
    }
}

pub fn quotation(document: &DocumentView) -> Option<AnyView> {
    let quoted = Some(document.particulars.quoted.clone()).filter(|quoted| !quoted.is_empty())?;
    Some(view! { <details class="quotation"><summary>"Quoted text"</summary><p dir="auto">{quoted}</p></details> }.into_any())
}

pub fn more_about(document: &DocumentView) -> AnyView {
    let (app, particulars) = (app(), &document.particulars);
    if let Some(label) = particulars.excluded_as.clone() {
        return view! { <span>{label}</span><span>"not in the collection"</span> }.into_any();
    }
    let mail = particulars.mail.map(|mail| {
        let words = if mail == document.document { "Its attachments" } else { "Its mail" };
        count_link(words.into(), "A mail and its attachments".into(), Selection::of(Scope::Mail(mail)))
    });
    // Elsewhere a list may be of the file to label, whose documents are not the collection's.
    let changes = (app.screen.get_untracked() == Screen::Collection).then(|| changes(document));
    let has_several_tables = app.summary.get_untracked().is_some_and(|summary| summary.sources.len() > 1);
    let citation = (has_several_tables && particulars.citation != document.name)
        .then(|| view! { <span>{particulars.citation.clone()}</span> });
    view! { {citation}{mail}{changes} }.into_any()
}

fn changes(document: &DocumentView) -> AnyView {
    let (app, number, is_editing) = (app(), document.document, RwSignal::new(false));
    let current = document.date.map(|date| date.to_string()).unwrap_or_default();
    let field = NodeRef::<Input>::new();
    field.on_load(|field| drop(field.focus()));
    let submit = move |event: leptos::ev::SubmitEvent| {
        event.prevent_default();
        app.amend(Amend::SetDate(
            Group::Document(number),
            field.get().map(|field| field.value()).unwrap_or_default(),
        ));
    };
    let form = move || {
        is_editing.get().then(|| view! {
            <form class="redate" on:submit=submit>
                <input type="text" aria-label="New date" placeholder="1999-06-01" value=current.clone() node_ref=field />
                <button>"Set date"</button>
                // The page's own notice lies behind an open drawer.
                {app.drawer.read_untracked().is_some().then(|| view! { <JobStatus job=app.loading quiet=true /> })}
            </form>
        })
    };
    view! {
        <span class="changes">
            <button class="link" aria-expanded=move || is_editing.get().to_string() on:click=move |_| is_editing.update(|is| *is = !*is)>"Change date"</button>
            <button class="link" on:click=move |_| app.amend(Amend::Exclude(Group::Document(number)))>"Exclude"</button>
        </span>
        {form}
    }
    .into_any()
}
