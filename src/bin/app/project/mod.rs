//! What do I take away, and what stays on this device?

mod notebook;
mod report;
mod runs;

use leptos::prelude::*;

use crate::job::Job;
use crate::keeping::storage_section;
use crate::state::app;
use crate::widgets::JobStatus;
pub use runs::pinned_runs;

pub fn project_file_button() -> AnyView {
    let (app, job) = (app(), Job::new());
    view! { <button on:click=move |_| app.download_project(job)>"Download the project file"</button><JobStatus job /> }.into_any()
}

#[component]
pub fn ProjectScreen() -> impl IntoView {
    let app = app();
    let is_open = Memo::new(move |_| app.summary.read().is_some());
    let link = move || {
        let address = gloo::utils::document().url().unwrap_or_default();
        let link = format!(
            "{}{}",
            address.split('#').next().unwrap_or_default(),
            app.link().replacen("#/project", "#/collection", 1)
        );
        let select = |event: web_sys::FocusEvent| event_target::<web_sys::HtmlInputElement>(&event).select();
        app.example.read().is_some().then(|| view! {
            <section>
                <h2>"Link"</h2>
                <p class="caption">"On any screen, the browser’s address is a link to this example, that screen and your settings. It never holds your own documents or searches."</p>
                <input type="text" readonly aria-label="Link to this example" prop:value=link on:focus=select />
            </section>
        })
    };
    let take_away = move || {
        view! {
            <div class="entrances even">
                <section>
                    <h2>"A report"</h2>
                    <p>"One printable page with the charts, tables, pinned runs, settings, methods and citations."</p>
                    {report::report_button()}
                </section>
                <section>
                    <h2>"A project file"</h2>
                    <p>"Your documents, settings, corrections and runs. It opens here and on the command line."</p>
                    {project_file_button()}
                </section>
            </div>
            {link}
        }
    };
    view! {
        <h1>{move || if is_open.get() { "Take your work with you." } else { "No project is open." }}</h1>
        {move || is_open.get().then(take_away)}
        {storage_section()}
    }
}
