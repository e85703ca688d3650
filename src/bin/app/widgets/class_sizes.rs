use std::cmp::Reverse;

use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::project::{Scope, Selection};

use super::{DataTable, bar, class_chip, count_link};
use crate::format::grouped;
use crate::state::app;

/// The most classes that a table lists.
pub const CLASSES_LISTED: usize = 200;

/// The classes that have documents, largest first. Each count opens its documents.
#[component]
pub fn ClassSizes(
    title: &'static str,
    /// For each class.
    sizes: Vec<u32>,
    scope: Scope,
    /// What stands before a class's name in the title of its documents.
    #[prop(optional)]
    prefix: &'static str,
) -> impl IntoView {
    let app = app();
    let mut classes: Vec<(ClassId, u32)> =
        (0..).map(ClassId).zip(sizes).filter(|&(_, size)| size > 0).collect();
    classes.sort_by_key(|&(_, size)| Reverse(size));
    let rows = classes.iter().take(CLASSES_LISTED).map(|&(class, size)| {
        let documents = count_link(
            grouped(size),
            format!("{prefix}{}", app.class_name(class)),
            Selection::of_class(scope, class),
        );
        vec![
            class_chip(class),
            bar(f64::from(size) / f64::from(classes[0].1), app.class_colour(class)),
            documents,
        ]
    });
    let rows = rows.collect();
    let more = (classes.len() > CLASSES_LISTED)
        .then(|| format!("The {CLASSES_LISTED} largest of {}.", grouped(classes.len())));
    (!classes.is_empty()).then(|| {
        view! {
            <section>
                <h2>{title}</h2>
                <div class="tall"><DataTable label=title header=vec!["Class", "Size", "Documents"] rows text_columns=2 /></div>
                <p class="hint">{more}</p>
            </section>
        }
    })
}
