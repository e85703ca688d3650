use leptos::prelude::*;
use tidemark::export::ExpressionFormat;

use crate::download::save;
use crate::engine::Request;
use crate::job::Job;
use crate::widgets::JobStatus;

/// Each format with its name, its file and its media type.
const FORMATS: [(ExpressionFormat, &str, &str, &str); 4] = [
    (ExpressionFormat::Csv, "CSV", "dates.csv", "text/csv"),
    (ExpressionFormat::Jsonl, "JSON Lines", "dates.jsonl", "application/jsonl"),
    (ExpressionFormat::TimeMl, "TimeML", "dates.tml.xml", "application/xml"),
    (ExpressionFormat::Timex, "TIMEX XML", "dates.timex.xml", "application/xml"),
];

#[component]
pub fn Exports() -> impl IntoView {
    let job = Job::new();
    let buttons = FORMATS.map(|(format, name, file, media_type)| {
        let download = move |_| {
            job.start(Request::ExportExpressions(format), move |response, _| {
                // Excel reads UTF-8 only after a byte-order mark.
                let mark = if format == ExpressionFormat::Csv { "\u{feff}" } else { "" };
                response
                    .try_as_file()
                    .into_iter()
                    .for_each(|bytes| save(file, media_type, &[mark.as_bytes(), &bytes].concat()));
            });
        };
        view! { <button on:click=download>{name}</button> }
    });
    view! { <div class="actions" role="group" aria-label="Download the expressions"><span class="hint">"Download as"</span>{buttons}</div><JobStatus job /> }
}
