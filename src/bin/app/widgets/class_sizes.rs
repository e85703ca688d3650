use std::cmp::Reverse;

use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::project::{Scope, Selection};

use super::{bar, class_chip, count_link, long_table};
use crate::format::grouped;
use crate::state::app;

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
    let total = classes.len();
    let row = move |place: usize| {
        let (class, size) = classes[place];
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
    };
    let columns = (vec!["Class", "Size", "Documents"], 2);
    (total > 0).then(
        || view! { <section><h2>{title}</h2>{long_table((title, "class"), columns, total, row)}</section> },
    )
}
