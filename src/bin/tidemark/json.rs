//! The JSON that `inspect` and `factor` print. Scripts rely on these field names.

use serde_json::{Map, Value, json};
use tidemark::drift::DriftReport;
use tidemark::project::{Collection, NamedValues, Notebook, Outcome, Run, Source, Summary};
use tidemark::time::Date;

pub fn inspection(collection: &Collection, summary: &Summary) -> Value {
    let mishaps = |outcome| -> Vec<Value> {
        let mishaps = collection.mishaps(outcome);
        mishaps
            .map(|mishap| json!({ "file": mishap.file, "line": mishap.line, "reason": mishap.reason }))
            .collect()
    };
    json!({
        "documents": summary.documents,
        "undated": summary.undated,
        "unreadable_dates": summary.unreadable_dates,
        "dated_from_text": summary.dated_from_text,
        "stray_dates": summary.stray_dates,
        "date_sources": summary.date_origins.iter().map(|&(origin, count)| (origin.to_string(), count.into())).collect::<Map<_, _>>(),
        "excluded": summary.excluded,
        "unlabelled": summary.unlabelled,
        "empty": summary.empty,
        "duplicates": summary.duplicates,
        "classes": summary.classes.iter().map(|class| (class.name.clone(), class.documents.into())).collect::<Map<_, _>>(),
        "merged_classes": collection.merged_classes,
        "first_date": summary.first_date.map(Date::iso),
        "last_date": summary.last_date.map(Date::iso),
        "unit": summary.unit,
        "language": summary.language.code(),
        "terms": summary.terms,
        "skipped": mishaps(Outcome::Skipped),
        "remarks": mishaps(Outcome::Remarked),
        "left_out": collection.left_out().map(|(name, rows)| json!({ "name": name, "rows": rows })).collect::<Vec<_>>(),
        "files": collection.sources.iter().map(file).collect::<Vec<_>>(),
    })
}

fn file(source: &Source) -> Value {
    let (report, mapping) = (&source.file.report, &source.mapping);
    let name = |column: usize| &source.file.table.columns[column];
    json!({
        "name": report.name,
        "sheet": report.sheet,
        "rows": source.file.table.rows,
        "format": report.format,
        "encoding": report.encoding,
        "text": mapping.text.iter().copied().map(name).collect::<Vec<_>>(),
        "date": mapping.date.map(name),
        "label": mapping.label.map(name),
        "id": mapping.id.map(name),
    })
}

pub fn factor(drift: &DriftReport) -> Value {
    let popularity = &drift.popularity;
    let moments = drift.moments.iter().zip(&popularity.curves[0].counts);
    json!({
        "unit": drift.unit,
        "alpha": drift.options.alpha,
        "form": drift.options.form,
        "factor": drift.factor(drift.options.form).points,
        "popularity": {
            "reference": popularity.reference.to_string(),
            "terms": popularity.terms,
            "moments": moments.map(|(moment, count)| json!({ "moment": moment.to_string(), "stable_terms": count })).collect::<Vec<_>>(),
        },
    })
}

pub fn notebook(notebook: &Notebook) -> Value {
    let object = |named: &NamedValues| -> Map<_, _> {
        named.iter().map(|(name, value)| (name.clone(), value.as_str().into())).collect()
    };
    let run = |run: &Run| json!({ "settings": object(&run.settings), "scores": run.scores });
    json!({
        "settings": object(&notebook.settings),
        "pinned_runs": notebook.pinned_runs.iter().map(run).collect::<Vec<_>>(),
        "latest_run": notebook.latest_run.as_ref().map(run),
    })
}
