//! The hits and their histogram, or what to loosen.

use leptos::prelude::*;
use tidemark::project::{HitView, Relation, SearchOutline, headline};
use tidemark::similarity::Similarity;

use super::state::PER_PAGE;
use crate::charts::{Colour, histogram};
use crate::format::{counted, two_decimals};
use crate::state::app;
use crate::widgets::{Results, document_about, pager, with_hits};

pub fn results(outline: Memo<Option<SearchOutline>>) -> AnyView {
    let searching = app().searching;
    let query = searching.results;
    let brushed = Signal::derive(move || searching.search.read().brushed);
    let counts = Memo::new(move |_| outline.read().as_ref()?.histogram.clone());
    let chart = move || {
        let brush = move |period| searching.change(|search| search.brushed = Some(period));
        let counts = counts.get().filter(|counts| counts.counts.len() > 1)?;
        Some(histogram(
            ("Hits by date", "hits-by-date", "Documents"),
            "Drag across the chart to keep those dates.",
            vec![("Hits", Colour::Accent, &counts)],
            brushed,
            brush,
        ))
    };
    let selection = move || {
        let clear = move |_| searching.change(|search| search.brushed = None);
        brushed.get().map(|period| view! { <div class="actions"><span>{format!("Dated {}", period.in_words())}</span><button on:click=clear>"Show all dates"</button></div> })
    };
    let has_hits = move || outline.read().as_ref().is_some_and(|outline| outline.total > 0);
    view! {
        <Results is_outdated=query.is_outdated>
            {move || outline.get().filter(|outline| outline.total == 0).map(advice)}
            <div class="search-results">
                <section hidden=move || !has_hits()>
                    {pager("document", PER_PAGE, searching.offset, Signal::derive(move || query.value.get().map(|page| (page.offset, page.outline.total))))}
                    <ol class="documents">{move || query.value.get().map(|page| page.hits.iter().map(entry).collect_view())}</ol>
                </section>
                <div>{chart}{selection}</div>
            </div>
        </Results>
    }
    .into_any()
}

fn advice(outline: SearchOutline) -> AnyView {
    let searching = app().searching;
    let shortfall = outline.shortfall();
    let buttons = outline.advice.into_iter().map(|wider| {
        let name = format!("{} ({})", wider.change, counted(wider.hits, "document"));
        view! { <button on:click=move |_| searching.change(|search| *search = wider.search.clone())>{name}</button> }
    });
    view! { <div class="notice advice"><p>{shortfall}</p>{buttons.collect_view()}</div> }.into_any()
}

fn entry(hit: &HitView) -> AnyView {
    let app = app();
    let (is_whole, snippet, text) = (RwSignal::new(false), hit.snippet.clone(), hit.view.text.clone());
    let is_cut = snippet.iter().map(|piece| piece.0.as_str()).collect::<String>() != text;
    let (document, opening) = (hit.view.document, headline(&text));
    let shown = move || {
        if is_whole.get() { text.clone().into_any() } else { with_hits(&snippet) }
    };
    let time = hit.time.and_then(|(relation, period)| match relation {
        Relation::Written => None,
        Relation::Mentions => Some(format!("mentions {}", period.in_words())),
        Relation::Reports => Some(format!("event time {}", period.in_words())),
    });
    let more_like = move |_| {
        app.searching.model.set(opening.clone());
        let measure = app.events.settings.read_untracked().measure;
        app.searching.change(|search| {
            search.like = Some((document, search.like.map_or(Similarity::Terms, |like| like.1), measure));
            search.brushed = None;
        });
    };
    view! {
        <li>
            <p dir="auto" class:snippet=move || !is_whole.get()>{shown}</p>
            <p class="about">
                {document_about(&hit.view)}{time.map(|time| view! { <span>{time}</span> })}<span>{format!("score {}", two_decimals(hit.score.into()))}</span>
                {is_cut.then(|| view! { <button class="link" on:click=move |_| is_whole.update(|is_whole| *is_whole = !*is_whole)>{move || if is_whole.get() { "Show less" } else { "Read it" }}</button> })}
                <button class="link" on:click=more_like>"More like this"</button>
            </p>
        </li>
    }
    .into_any()
}
