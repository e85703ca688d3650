use std::ops::Range;

use leptos::prelude::*;

use crate::format::{counted, grouped};

/// About a screenful.
const ROWS_PER_PAGE: usize = 25;
const ROWS_ON_PAPER: usize = 200;

/// As a context, it says that no page can be turned.
#[derive(Clone)]
pub struct OnPaper;

/// A list that the page holds whole, and draws a part at a time.
pub fn paged(
    noun: &'static str,
    total: usize,
    draw: impl Fn(Range<usize>) -> AnyView + Send + Sync + 'static,
) -> AnyView {
    pages(noun, total, Box::new(draw))
}

/// Apart from [`paged`], so that its code is not repeated for each list.
fn pages(
    noun: &'static str,
    total: usize,
    draw: Box<dyn Fn(Range<usize>) -> AnyView + Send + Sync>,
) -> AnyView {
    if use_context::<OnPaper>().is_some() {
        let cut = (total > ROWS_ON_PAPER)
            .then(|| format!("The first {ROWS_ON_PAPER} of {}.", counted(total, noun)));
        return view! { {draw(0..total.min(ROWS_ON_PAPER))}<p class="hint">{cut}</p> }.into_any();
    }
    if total <= ROWS_PER_PAGE {
        return draw(0..total);
    }
    let offset = RwSignal::new(0);
    let turner = pager(noun, ROWS_PER_PAGE, offset, Signal::derive(move || Some((offset.get(), total))));
    view! { {turner}{move || draw(offset.get()..total.min(offset.get() + ROWS_PER_PAGE))} }.into_any()
}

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
