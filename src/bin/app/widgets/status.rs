use leptos::prelude::*;
use tidemark::error::Error;

use crate::format::{capitalised, percent};
use crate::job::{Job, Status};
use crate::screen::Screen;
use crate::state::{App, app};

/// A job's progress and its cancel button while it runs, and what went wrong if it fails.
#[component]
pub fn JobStatus(
    job: Job,
    /// The job starts again by itself once it is reset.
    #[prop(optional)]
    resumable: bool,
    /// It is too quick to need a progress bar, and has nothing to do with the collection.
    #[prop(optional)]
    quiet: bool,
) -> impl IntoView {
    move || match job.status.get() {
        Status::Idle | Status::Done => ().into_any(),
        Status::Running if quiet => ().into_any(),
        Status::Running => {
            let fraction = move || {
                job.progress.get().map(|progress| progress.fraction).filter(|&fraction| fraction > 0.0)
            };
            let stage = move || job.progress.get().map_or("Working".into(), |progress| progress.stage);
            view! {
                <div class="progress" role="status">
                    <span>{stage}</span>
                    <progress aria-label="Progress" value=fraction></progress>
                    <span class="number" aria-hidden="true">{move || fraction().map(percent)}</span>
                    <button on:click=move |_| job.cancel()>"Cancel"</button>
                </div>
            }
            .into_any()
        }
        Status::Cancelled => view! {
            <div class="notice" role="status">
                <p>"Cancelled. Nothing was lost."</p>
                {resumable.then(|| view! { <button on:click=move |_| job.reset()>"Resume"</button> })}
            </div>
        }
        .into_any(),
        Status::Failed(error) => {
            let way_out = match error.root() {
                Error::WorkerStopped(_) | Error::StaleResults if resumable => view! { <button on:click=move |_| job.reset()>"Try again"</button> }.into_any(),
                // A fault in the second file is mended where it is reported.
                _ if is_about_input(&error) => ().into_any(),
                _ if resumable && !quiet => view! { <a class="button" href=Screen::Collection.href()>"Check how the data was read"</a> }.into_any(),
                _ => ().into_any(),
            };
            let message =
                if matches!(error, Error::InFile { .. }) { error.to_string() } else { capitalised(error) };
            view! { <div class="notice problem" role="alert"><p>{message}</p>{way_out}</div> }.into_any()
        }
    }
}

fn is_about_input(error: &Error) -> bool {
    let input = app().input.get_untracked();
    matches!(error, Error::InFile { file, .. } if input.is_some_and(|input| input.report.name == *file))
}

/// Dims results, and takes them out of use, while they answer settings that have since changed, or a
/// collection that is being replaced.
#[component]
pub fn Results(#[prop(optional)] is_outdated: Option<RwSignal<bool>>, children: Children) -> impl IntoView {
    let App { loading, loading_input, .. } = app();
    let is_inert =
        move || is_outdated.is_some_and(|is| is.get()) || loading.is_running() || loading_input.is_running();
    view! { <div class="results" inert=is_inert>{children()}</div> }
}

pub fn notes(notes: Vec<String>) -> AnyView {
    let items = notes.into_iter().map(|note| view! { <li>{note}</li> }).collect_view();
    (!items.is_empty()).then(|| view! { <ul class="notes">{items}</ul> }).into_any()
}
