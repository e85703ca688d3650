//! Taking the labels out, and bringing corrections back.

use leptos::prelude::*;
use tidemark::api::ReviewRequest;
use tidemark::export::CsvOptions;
use tidemark::import::FileReport;
use tidemark::project::ReadBack;
use web_sys::File;

use crate::download::saver;
use crate::engine::Request;
use crate::job::Job;
use crate::state::{App, app};
use crate::widgets::{FilePicker, JobStatus, notes};

const XLSX: &str = "application/vnd.openxmlformats-officedocument.spreadsheetml.sheet";

/// The file whose rows are being labelled.
fn target(app: App) -> Option<FileReport> {
    let input = app.input.get().filter(|_| app.use_input.get()).map(|input| input.report.clone());
    input.or_else(|| Some(app.summary.get()?.sources.first()?.report.clone()))
}

pub(super) fn file_stem(app: App) -> String {
    let name = untrack(|| target(app)).map(|file| file.name);
    name.unwrap_or_default().split('.').next().unwrap_or_default().into()
}

/// Whether the labels answer the present settings.
fn is_ready(app: App) -> bool {
    let is_whole = app.reviewing.report.get().is_some_and(|report| !report.lacks_predictions);
    is_whole && !app.labels.is_outdated.get() && !app.labels.job.is_running()
}

/// A workbook comes back as one, since Excel would read a CSV's 03 as 3.
pub fn download_as_opened() -> AnyView {
    let is_workbook = target(app()).is_some_and(|file| file.sheet.is_some());
    (if is_workbook { download_xlsx } else { download_csv })("Download the labelled rows", true)
}

fn download_xlsx(label: &'static str, primary: bool) -> AnyView {
    download(label, primary, "labelled.xlsx", XLSX, |app| app.review_request(ReviewRequest::Workbook))
}

fn download_csv(label: &'static str, primary: bool) -> AnyView {
    download(label, primary, "labelled.csv", "text/csv", |app| {
        app.review_request(ReviewRequest::Csv(CsvOptions::FOR_SPREADSHEETS))
    })
}

pub(super) fn download(
    label: &'static str,
    primary: bool,
    ending: &'static str,
    media_type: &'static str,
    request: fn(App) -> Request,
) -> AnyView {
    let (app, job) = (app(), Job::new());
    let download = move |_| {
        let name = format!("{}-{ending}", file_stem(app));
        job.start(request(app), saver(name, media_type));
    };
    view! { <button class:primary=primary disabled=move || !is_ready(app) on:click=download>{label}</button><JobStatus job /> }.into_any()
}

pub fn export_step() -> AnyView {
    let app = app();
    let (reviewing, job, methods) = (app.reviewing, Job::new(), RwSignal::new(String::new()));
    Effect::new(move || {
        methods.set(String::new());
        job.reset();
        if is_ready(app) {
            job.start(app.review_request(ReviewRequest::Methods), move |response, is_latest| {
                if is_latest {
                    methods.set(
                        String::from_utf8(response.try_as_file().unwrap_or_default()).unwrap_or_default(),
                    );
                }
            });
        }
    });
    let read = move |mut files: Vec<File>| app.read_corrections(files.remove(0));
    let lacks_predictions = reviewing.part(|report| report.lacks_predictions);
    let unlearned = reviewing.part(|report| {
        report.can_learn && report.unlearned > 0 && report.tally.accepted + report.tally.waiting > 0
    });
    let offer = move || {
        ((unlearned.get() || lacks_predictions.get()) && !app.labels.job.is_running()).then(|| {
            view! {
                <div class="notice">
                    <p>"The classifier has not learned from your latest labels."</p>
                    <button on:click=move |_| app.retrain()>"Train on them"</button>
                </div>
            }
        })
    };
    view! {
        {offer}
        <section>
            <h2>"The labelled rows"</h2>
            <p class="caption">
                "Every row and column of your file, in order, followed by the classifier’s "<code>"predicted_label"</code>" and "<code>"confidence"</code>
                ", the "<code>"final_label"</code>", and its "<code>"origin"</code>": given, corrected or predicted. For Excel choose XLSX, in which a code such as 03 keeps its zero."
            </p>
            <div class="actions">{download_xlsx("Download as XLSX", false)}{download_csv("Download as CSV", false)}</div>
        </section>
        <section>
            <h2>"Corrections from a spreadsheet"</h2>
            <p class="caption">"Edit "<code>"final_label"</code>" in that file and drop it here. Rows are matched by id, so you may sort them or delete some. Undo, under Review, takes the whole file back."</p>
            <div class="actions"><FilePicker label="Read corrections" on_pick=read /></div>
            <JobStatus job=reviewing.reading_back />
            <div role="status">{move || reviewing.read_back.get().map(read_back)}</div>
        </section>
        <section>
            <h2>"Methods"</h2>
            <p class="caption">"A paragraph for your paper, which follows what you have done so far."</p>
            <blockquote class="methods" hidden=move || methods.read().is_empty()>{methods}</blockquote>
            <JobStatus job quiet=true />
            <div class="actions">{download("Download as text", false, "methods.txt", "text/plain", |app| app.review_request(ReviewRequest::Methods))}</div>
        </section>
        {super::model::save_section()}
    }
    .into_any()
}

fn read_back(read: ReadBack) -> AnyView {
    let problems = read.problems.iter().map(|problem| format!("Line {} {}.", problem.line, problem.reason));
    view! { <div class="notice"><p>{read.sentences().join(" ")}</p></div>{notes(problems.collect())} }
        .into_any()
}
