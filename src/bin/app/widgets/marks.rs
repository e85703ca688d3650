//! Marks that stand in a line of text or a cell.

use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::project::Selection;
use tidemark::search::Snippet;

use crate::charts::Colour;
use crate::state::app;

pub fn swatch(colour: Colour) -> AnyView {
    view! { <span class="swatch" style:background=colour.css()></span> }.into_any()
}

pub fn class_chip(class: ClassId) -> AnyView {
    let app = app();
    view! { <span class="chip">{swatch(app.class_colour(class))}{app.class_name(class)}</span> }.into_any()
}

/// `share` is from 0 to 1.
pub fn bar(share: f64, colour: Colour) -> AnyView {
    view! { <span class="bar"><span style:width=format!("{:.1}%", 100.0 * share) style:background=colour.css()></span></span> }.into_any()
}

pub fn with_hits(snippet: &Snippet) -> AnyView {
    let piece = |(text, is_hit): (String, bool)| {
        if is_hit { view! { <b class="hit">{text}</b> }.into_any() } else { text.into_any() }
    };
    snippet.iter().cloned().map(piece).collect_view().into_any()
}

/// A figure that opens the documents behind it.
pub fn count_link(figure: String, title: String, selection: Selection) -> AnyView {
    let app = app();
    let hint = format!("Show: {title}");
    view! { <button class="link" title=hint on:click=move |_| app.show(title.clone(), selection.clone())>{figure}</button> }.into_any()
}
