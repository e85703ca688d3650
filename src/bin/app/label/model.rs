//! Saving the model, and labelling with one that was saved.

use leptos::prelude::*;
use leptos::task::spawn_local;
use tidemark::api::ModelRequest;
use tidemark::error::Error;
use web_sys::File;

use super::export::{download, file_stem};
use crate::download::save;
use crate::engine::Request;
use crate::format::counted;
use crate::job::{Job, Status};
use crate::state::app;
use crate::widgets::{FilePicker, JobStatus, watched_fold};

pub fn save_section() -> AnyView {
    let labels = app().labels;
    view! {
        <section hidden=move || labels.value.read().is_none()>
            <h2>"The model"</h2>
            <p class="caption">"Keep it to label new documents later, here or with "<code>"tidemark apply"</code>", without your training file."</p>
            <p class="caption">{move || labels.value.get().map(|report| report.disclosure())}</p>
            <div class="actions">{download("Download the model", false, "model.tidemodel", "application/octet-stream", |_| Request::Model(ModelRequest::Save))}</div>
        </section>
    }
    .into_any()
}

pub fn apply_fold() -> AnyView {
    let (app, job, outcome) = (app(), Job::new(), RwSignal::new(None::<String>));
    let apply = move |mut files: Vec<File>| {
        let file = gloo::file::File::from(files.remove(0));
        let (use_input, name) = (app.use_input.get_untracked(), format!("{}-labelled.csv", file_stem(app)));
        outcome.set(None);
        spawn_local(async move {
            let model = match gloo::file::futures::read_as_bytes(&file).await {
                Ok(model) => model,
                Err(error) => {
                    return job
                        .status
                        .set(Status::Failed(Error::Unopened(error.to_string()).in_file(&file.name())));
                }
            };
            job.start(
                Request::Model(ModelRequest::Apply { name: file.name(), model, use_input }),
                move |response, _| {
                    let Some(applied) = response.try_as_applied() else { return };
                    save(&name, "text/csv", &applied.csv);
                    let documents = counted(applied.documents, "document");
                    outcome.set(Some(format!(
                        "Labelled {documents}, and downloaded them as {name}. {}",
                        applied.notes.join(" ")
                    )));
                },
            );
        });
    };
    let target = move || match app.input.get().filter(|_| app.use_input.get()) {
        Some(input) => input.report.name.clone(),
        None => "the open collection".into(),
    };
    let is_open = RwSignal::new(false);
    let body = view! {
        <p class="caption">"It labels every row of "{target}", and the rows are downloaded. Nothing on this screen changes."</p>
        <div class="actions">{move || is_open.get().then(|| view! { <FilePicker label="Choose a model" on_pick=apply /> })}</div>
        <JobStatus job />
        <p role="status">{outcome}</p>
    };
    view! { <div class="saved-model">{watched_fold("Use a saved model", is_open, body.into_any())}</div> }
        .into_any()
}
