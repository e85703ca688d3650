use leptos::prelude::*;

use crate::format::{counted, grouped};

/// Says which part of a list is shown, and turns its pages. `page` gives the offset shown and the total.
pub fn pager(
    noun: &'static str,
    per_page: usize,
    offset: RwSignal<usize>,
    page: Signal<Option<(usize, usize)>>,
) -> AnyView {
    let range = move || {
        page.get().map(|(first, total)| {
            if total <= per_page {
                return counted(total, noun);
            }
            format!(
                "{} to {} of {}",
                grouped(first + 1),
                grouped(total.min(first + per_page)),
                counted(total, noun)
            )
        })
    };
    let (first, total) =
        (move || page.get().map_or(0, |page| page.0), move || page.get().map_or(0, |page| page.1));
    view! {
        <div class="pager">
            <span role="status">{range}</span>
            <span hidden=move || total() <= per_page>
                <button disabled=move || first() == 0 on:click=move |_| offset.set(first().saturating_sub(per_page))>"Previous"</button>
                <button disabled=move || { first() + per_page >= total() } on:click=move |_| offset.set(first() + per_page)>"Next"</button>
            </span>
        </div>
    }
    .into_any()
}
