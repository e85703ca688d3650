//! Words that rose, fell or changed class.

use leptos::prelude::*;
use tidemark::drift::{Era, Mover, Movers, Standing};
use tidemark::project::{Scope, Selection};

use super::word::word_link;
use crate::format::{counted, percent};
use crate::widgets::{Cells, DataTable, class_chip, count_link};

pub fn mover_tables(movers: &Movers) -> AnyView {
    let [early, late] = movers.ends;
    let table = |title: &'static str,
                 listed: &[Mover],
                 describe: fn(&Mover, Standing, Era) -> AnyView,
                 text_columns| {
        let row = |mover: &Mover| -> Cells {
            vec![
                word_link(&mover.spelling),
                describe(mover, mover.ends[0], early),
                describe(mover, mover.ends[1], late),
            ]
        };
        let body = if listed.is_empty() {
            view! { <p class="hint">"None, beyond what chance would give."</p> }.into_any()
        } else {
            let header = vec!["Word".to_owned(), early.to_string(), late.to_string()];
            view! { <DataTable label=title header rows={listed.iter().map(row).collect()} text_columns /> }
                .into_any()
        };
        view! { <div><h3>{title}</h3>{body}</div> }.into_any()
    };
    view! {
        <section id="movers">
            <h2>"Which words rose, fell or changed class"</h2>
            <p class="caption">"The share of texts that use a word, early and late. A rare word needs a larger change to be listed. Choose a word to follow it."</p>
            <div class="pair">{table("Rose", &movers.rose, share, 1)}{table("Fell", &movers.fell, share, 1)}</div>
            {table("Changed class", &movers.changed_class, leader, 3)}
        </section>
    }
    .into_any()
}

fn link(figure: String, mover: &Mover, era: Era) -> AnyView {
    let selection = Selection::of(Scope::WithTerm(mover.term)).during(era);
    count_link(figure, format!("“{}” in {era}", mover.spelling), selection)
}

fn share(mover: &Mover, standing: Standing, era: Era) -> AnyView {
    if standing.texts == 0 {
        return "none".into_any();
    }
    let decimals = (1.0 - (100.0 * standing.share).log10().floor()).max(1.0) as usize;
    link(format!("{:.decimals$}%", 100.0 * standing.share), mover, era)
}

fn leader(mover: &Mover, standing: Standing, era: Era) -> AnyView {
    let Some((class, dominance)) = standing.leader else { return ().into_any() };
    let texts = link(counted(standing.texts, "text"), mover, era);
    view! { {class_chip(class)}<small>{percent(dominance)}" of "{texts}</small> }.into_any()
}
