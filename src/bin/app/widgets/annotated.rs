//! A text whose time expressions explain themselves.

use std::sync::Arc;

use leptos::ev::KeyboardEvent;
use leptos::prelude::*;
use tidemark::project::{Annotated, Expression, Origin};

use crate::format::language_names;

/// `chosen` is the place of the expression that is being explained.
#[component]
pub fn AnnotatedText(annotated: Arc<Annotated>, chosen: RwSignal<usize>) -> impl IntoView {
    let pieces = annotated.expressions.iter().enumerate().map(|(place, (before, expression))| {
        let press = move |event: KeyboardEvent| {
            if matches!(event.key().as_str(), "Enter" | " ") {
                event.prevent_default();
                chosen.set(place);
            }
        };
        let (class, value) = match expression.origin {
            Origin::Removed => ("removed", "removed"),
            Origin::Corrected => ("corrected", expression.value.as_str()),
            Origin::Found if expression.kind == "DURATION" => ("", "duration"),
Origin::Found if expression.unresolved.is_some() => ("unresolved", "unresolved"),
            Origin::Found => ("", expression.value.as_str()),
        };
        view! {
            {before.clone()}
            <mark class=class role="button" tabindex="0" aria-pressed=move || (chosen.get() == place).to_string() on:click=move |_| chosen.set(place) on:keydown=press>
                {expression.key.words.clone()}<small>{value.to_owned()}</small>
            </mark>
        }
    });
    let caveat = (!annotated.has_grammar).then(|| {
        view! { <p class="hint">"Words are read in "{language_names("and")}". In this language, only dates in figures are found."</p> }
    });
    view! { <p class="annotated" dir="auto" lang=annotated.has_grammar.then(|| annotated.language.code())>{pieces.collect_view()}{annotated.ending.clone()}</p>{caveat} }.into_any()
}

pub fn explanation(expression: &Expression) -> AnyView {
    let value = match expression.origin {
        Origin::Found => expression.value.clone(),
        Origin::Corrected => format!("{} (your correction)", expression.value),
        Origin::Removed => format!("{} (removed by you)", expression.value),
    };
    let notation = expression
        .entity
        .as_ref()
        .map_or(expression.code.clone(), |entity| format!("{} → {entity}", expression.code));
    let facts = [
        ("Words", Some(format!("“{}”", expression.key.words))),
        ("Value", Some(value)),
        ("Type", Some(expression.kind.to_lowercase())),
        ("Anchor", Some(expression.anchor.clone())),
        ("Not on the calendar, because", expression.unresolved.clone()),
        ("In Llidó’s notation", Some(notation)),
    ];
    let facts = facts
        .into_iter()
        .filter_map(|(name, fact)| fact.map(|fact| view! { <div><dt>{name}</dt><dd>{fact}</dd></div> }));
    view! { <dl class="explanation" aria-live="polite">{facts.collect_view()}</dl> }.into_any()
}
