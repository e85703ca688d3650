use leptos::prelude::*;

use super::JobStatus;
use crate::download::saver;
use crate::engine::Request;
use crate::job::Job;

/// A file that the engine writes: its button's name, its file name, its media type and its request.
pub type Download = (&'static str, &'static str, &'static str, Request);

pub fn downloads(label: &'static str, files: Vec<Download>) -> AnyView {
    let job = Job::new();
    let buttons = files.into_iter().map(|(name, file, media_type, request)| {
        let download = move |_| job.start(request.clone(), saver(file.into(), media_type));
        view! { <button on:click=download>{name}</button> }
    });
    view! { <div class="actions" role="group" aria-label=label><span class="hint">"Download as"</span>{buttons.collect_view()}</div><JobStatus job /> }.into_any()
}
