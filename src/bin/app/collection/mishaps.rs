//! The files and records that were skipped or mended, each with its reason.

use leptos::prelude::*;
use tidemark::project::{MishapPage, Outcome};

use crate::engine::Request;
use crate::format::grouped;
use crate::job::Job;
use crate::state::app;
use crate::widgets::pager;

const PER_PAGE: usize = 10;

pub fn mishap_fold(outcome: Outcome, is_open: RwSignal<bool>) -> AnyView {
    let (app, job, offset) = (app(), Job::new(), RwSignal::new(0));
    let page: RwSignal<Option<MishapPage>> = RwSignal::new(None);
    Effect::watch(move || app.summary.track(), move |_, _, _| offset.set(0), false);
    Effect::new(move || {
        if app.summary.read().is_some() {
            job.start(
                Request::Mishaps { outcome, limit: offset.get() + PER_PAGE },
                move |response, is_latest| {
                    if is_latest {
                        page.try_set(response.try_as_mishaps());
                    }
                },
            );
        }
    });
    let total = Memo::new(move |_| page.read().as_ref().map_or(0, |page| page.total));
    let items = move || {
        let page = page.read();
        let shown = page.iter().flat_map(|page| &page.listed).skip(offset.get_untracked());
        shown.map(|mishap| view! { <li>{mishap.message.clone()}</li> }).collect_view()
    };
    let toggle = move |event: leptos::ev::MouseEvent| {
        event.prevent_default();
        is_open.update(|is_open| *is_open = !*is_open);
    };
    let fold = move || {
        let total = Some(total.get()).filter(|&total| total > 0)?;
        let title = match outcome {
            Outcome::Skipped => format!("Skipped files and records: {}", grouped(total)),
            Outcome::Remarked => format!("Mended or passed over: {}", grouped(total)),
        };
        let turner = (total > PER_PAGE)
            .then(|| pager("problem", PER_PAGE, offset, Signal::derive(move || Some((offset.get(), total)))));
        Some(view! {
            <details class="fold" open=is_open>
                <summary on:click=toggle>{title}</summary>
                {turner}
                <ul class="notes problems">{items}</ul>
            </details>
        })
    };
    fold.into_any()
}
