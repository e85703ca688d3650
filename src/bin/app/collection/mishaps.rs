//! The files and records that were skipped or mended, each with its reason.

use leptos::prelude::*;
use tidemark::project::{MishapPage, Outcome};

use crate::engine::Request;
use crate::format::grouped;
use crate::job::Job;
use crate::state::app;

const FIRST_LISTED: usize = 50;

pub fn mishap_fold(outcome: Outcome, is_open: RwSignal<bool>) -> AnyView {
    let (app, job, limit) = (app(), Job::new(), RwSignal::new(FIRST_LISTED));
    let page: RwSignal<Option<MishapPage>> = RwSignal::new(None);
    Effect::new(move || {
        if app.summary.read().is_some() {
            job.start(Request::Mishaps { outcome, limit: limit.get() }, move |response, is_latest| {
                if is_latest {
                    page.try_set(response.try_as_mishaps());
                }
            });
        }
    });
    let fold = move || {
        let page = page.get().filter(|page| page.total > 0)?;
        let title = match outcome {
            Outcome::Skipped => format!("Skipped files and records: {}", grouped(page.total)),
            Outcome::Remarked => format!("Mended or passed over: {}", grouped(page.total)),
        };
        let more = (page.total > page.listed.len()).then(|| {
            let words = format!("Show more of the other {}", grouped(page.total - page.listed.len()));
            view! { <li><button class="link" on:click=move |_| limit.update(|limit| *limit *= 4)>{words}</button></li> }
        });
        let items = page.listed.into_iter().map(|mishap| view! { <li>{mishap.message}</li> });
        let toggle = move |event: leptos::ev::MouseEvent| {
            event.prevent_default();
            is_open.update(|is_open| *is_open = !*is_open);
        };
        Some(view! {
            <details class="fold" open=is_open>
                <summary on:click=toggle>{title}</summary>
                <ul class="notes problems" tabindex="0">{items.collect_view()}{more}</ul>
            </details>
        })
    };
    fold.into_any()
}
