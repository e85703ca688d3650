use leptos::prelude::*;
use tidemark::export::ExpressionFormat;

use crate::engine::Request;
use crate::widgets::downloads;

#[component]
pub fn Exports() -> impl IntoView {
    let as_format = Request::ExportExpressions;
    downloads(
        "Download the expressions",
        vec![
            ("CSV", "dates.csv", "text/csv", as_format(ExpressionFormat::MarkedCsv)),
            ("JSON Lines", "dates.jsonl", "application/jsonl", as_format(ExpressionFormat::Jsonl)),
            ("TimeML", "dates.tml.xml", "application/xml", as_format(ExpressionFormat::TimeMl)),
            ("TIMEX XML", "dates.timex.xml", "application/xml", as_format(ExpressionFormat::Timex)),
        ],
    )
}
