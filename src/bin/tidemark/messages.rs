//! All that goes to standard error.

use std::io::IsTerminal;

use tidemark::api::Update;
use tidemark::error::Error;
use tidemark::project::{Collection, LabelReport, Outcome, Source};

const PROBLEMS_SHOWN: usize = 10;

pub fn progress(update: Update) {
    if let Update::Progress(progress) = update
        && std::io::stderr().is_terminal()
    {
        eprint!("\r\x1b[K{} {:.0}%", progress.stage, 100.0 * progress.fraction);
    }
}

pub fn clear_progress() {
    if std::io::stderr().is_terminal() {
        eprint!("\r\x1b[K");
    }
}

/// Users' text must not drive the terminal.
pub fn printable(text: &str) -> String {
    text.replace(char::is_control, " ")
}

pub fn note(text: &str) {
    clear_progress();
    eprintln!("{}", printable(text));
}

pub fn refusal(error: &anyhow::Error) {
    let remedy = match error.downcast_ref::<Error>().map(Error::root) {
        Some(Error::AmbiguousDates { .. }) => {
            " Say which with --date-order day-first, month-first or year-first."
        }
        Some(Error::NoTextColumn) => " Name one with --text-column.",
        Some(Error::NoLabels) => " If the labels' column was missed, name it with --label-column.",
        Some(Error::NoDates) => " If the dates' column was missed, name it with --date-column.",
        Some(Error::TooManyMoments { .. } | Error::OneMoment(_)) => " Set it with --unit.",
        Some(Error::NothingToLabel) => " Name it with --input.",
        _ => "",
    };
    note(&format!("error: {error}{remedy}"));
}

/// Says what was guessed, mended or left out.
pub fn reading(collection: &Collection) {
    let guesses = collection
        .sources
        .iter()
        .filter_map(|source| Some((source.file.report.title(), unusual_columns(source)?)));
    guesses.take(PROBLEMS_SHOWN).for_each(|(name, columns)| note(&format!("{name}: reading {columns}.")));
    for (name, rows) in collection.left_out().take(PROBLEMS_SHOWN) {
        note(&format!("{name}: left out. Choose it with --sheet. Rows: {rows}."));
    }
    for (outcome, prefix) in [(Outcome::Skipped, "skipped: "), (Outcome::Remarked, "")] {
        let page = collection.mishap_page(outcome, PROBLEMS_SHOWN);
        page.listed.iter().for_each(|mishap| note(&format!("{prefix}{}", mishap.message)));
        if page.total > PROBLEMS_SHOWN {
            note(&format!("{prefix}{} more, which `tidemark inspect` lists.", page.total - PROBLEMS_SHOWN));
        }
    }
    for amendment in collection.amendments() {
        note(&format!("{}. Documents: {}.", amendment.description, amendment.documents));
    }
    if let Some(&first) = collection.stray_dates.first() {
        let (example, count) = (&collection.views(&[first])[0], collection.stray_dates.len());
        note(&format!(
            "Dates very far from the rest: {count}, such as \"{}\" ({}). Leave them out with --exclude stray-dates.",
            example.written_date, example.particulars.citation
        ));
    }
    if collection.labels_look_like_ids() {
        note("Nearly every label is different, so they may be ids. Name another column with --label-column.");
    }
    if let Some(&first) = collection.unreadable_dates.first() {
        let example = &collection.views(&[first])[0];
        let count = collection.unreadable_dates.len();
        note(&format!(
            "Dates that could not be read: {count}, such as \"{}\" ({}). Their documents are kept, with no publication date.",
            example.written_date, example.name
        ));
    }
    if !collection.merged_classes.is_empty() {
        note(&format!(
            "Labels that differ only in case or spacing were merged into: {}.",
            collection.merged_classes.join(", ")
        ));
    }
}

fn unusual_columns(source: &Source) -> Option<String> {
    let mapping = &source.mapping;
    let roles = mapping
        .text
        .iter()
        .map(|&column| ("text", Some(column)))
        .chain([("date", mapping.date), ("label", mapping.label)]);
    let named = roles.filter_map(|(role, column)| Some((role, &source.file.table.columns[column?])));
    let unusual: Vec<String> = named
        .filter(|(role, name)| !name.eq_ignore_ascii_case(role))
        .map(|(role, name)| format!("\"{name}\" as {role}"))
        .collect();
    (!unusual.is_empty()).then(|| unusual.join(", "))
}

pub fn labelling(report: &LabelReport) {
    note(&format!("Documents labelled: {}. {}", report.documents, report.explanation()));
    report.caveats().iter().for_each(|caveat| note(caveat));
}
