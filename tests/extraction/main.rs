//! Time expressions and event times. The sentences here are model-written and model-labelled.

mod english;
mod event_times;
mod iberian;
mod robustness;
mod values;

use tidemark::extract::{Context, Timex, extract};
use tidemark::text::Language;
use tidemark::time::{Date, Unit};

/// A date written as "1999", "1999-06" or "1999-06-01", and none for "".
fn date(text: &str) -> Option<Date> {
    let fields: Vec<u32> = text.split('-').filter_map(|field| field.parse().ok()).collect();
    match fields[..] {
        [year] => Date::containing(Unit::Year, year, 1, 1),
        [year, month] => Date::containing(Unit::Month, year, month, 1),
        [year, month, day] => Date::containing(Unit::Day, year, month, day),
        _ => None,
    }
}

fn context(language: Language, published: &str) -> Context {
    Context { language, published: date(published), day_first: None }
}

fn in_english(text: &str, published: &str) -> Vec<Timex> {
    extract(text, context(Language::English, published))
}

/// A Wednesday.
const PUBLISHED: &str = "2024-03-13";

/// Checks one text a line, in which every expression is marked as `[words=value]`.
#[track_caller]
fn check(language: Language, published: &str, table: &str) {
    let wrong: Vec<_> = (table.lines().map(str::trim).filter(|line| !line.is_empty()))
        .map(|line| (line, marked(&unmarked(line), context(language, published))))
        .filter(|(wanted, found)| wanted != found)
        .map(|(wanted, found)| format!("wanted {wanted}\n found {found}"))
        .collect();
    assert!(wrong.is_empty(), "\n{}", wrong.join("\n"));
}

fn unmarked(line: &str) -> String {
    line.split(['[', ']']).map(|piece| piece.split_once('=').map_or(piece, |(words, _)| words)).collect()
}

fn marked(text: &str, context: Context) -> String {
    let mut marked = text.to_owned();
    for timex in extract(text, context).iter().rev() {
        marked.replace_range(timex.span.clone(), &format!("[{}={}]", &text[timex.span.clone()], timex.value));
    }
    marked
}
