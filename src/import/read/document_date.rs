//! When was a document written, by its metadata, its name or its text?

use super::document::Document;
use crate::extract::{Anchor, Context, LANGUAGES, extract};
use crate::import::{DateColumn, DateOrigin, WrittenDate};
use crate::time::{Date, Unit};

/// A dateline stands within this much of the start. A later date is one that the text speaks of.
const DATELINE_BYTES: usize = 400;

/// Each place that may date a document.
pub struct Datings {
    stated: Option<Date>,
    created: Option<Date>,
    of_mail: Option<Date>,
    pub in_name: Option<Date>,
    pub in_text: Option<Date>,
    pub in_folder: Option<Date>,
}

impl Datings {
    pub fn new(document: &Document, name: &str, folder: &str, of_mail: Option<Date>) -> Self {
        Self {
            stated: document.stated_date,
            created: document.created,
            of_mail,
            in_name: in_name(name),
            in_text: in_text(&document.text),
            in_folder: in_folder(folder),
        }
    }

    /// The likeliest date and its source. What a person wrote comes before what a program recorded,
    /// which is often only the day of a scan or an export.
    pub fn best(&self) -> Option<(Date, DateOrigin)> {
        let sources = [
            (self.stated, DateOrigin::Header),
            (self.in_name, DateOrigin::Name),
            (self.created, DateOrigin::Metadata),
            (self.of_mail, DateOrigin::Mail),
            (self.in_text, DateOrigin::Text),
            (self.in_folder, DateOrigin::Folder),
        ];
        sources.into_iter().find_map(|(date, source)| Some((date?, source)))
    }
}

/// A date standing alone, which has no column to tell its order by.
pub fn unambiguous(written: &str) -> Option<Date> {
    DateColumn::resolve(&[WrittenDate::read(written)], None).dates[0]
}

/// The most precise date that some words start with: "2003 Dec 12-19", "2003 Spring", "2003/12//".
pub fn leading(written: &str) -> Option<Date> {
    let words: Vec<&str> =
        written.split(|c: char| !c.is_alphanumeric()).filter(|word| !word.is_empty()).collect();
    let mut starts = (1..=words.len().min(3)).rev();
    unambiguous(written).or_else(|| starts.find_map(|length| unambiguous(&words[..length].join(" "))))
}

fn is_recent_year(word: &str) -> bool {
    word.len() == 4 && word.parse().is_ok_and(|year: u32| (1800..2100).contains(&year))
}

/// A lone number is more often a serial number than a year, so a month is needed too.
fn in_name(name: &str) -> Option<Date> {
    let runs = name.as_bytes().chunk_by(|one, next| {
        let kind = |byte: &u8| (byte.is_ascii_digit(), byte.is_ascii_alphabetic() || !byte.is_ascii());
        kind(one) == kind(next)
    });
    let words: Vec<&str> = runs
        .filter_map(|run| str::from_utf8(run).ok())
        .filter(|word| word.starts_with(char::is_alphanumeric))
        .filter(|word| !matches!(*word, "de" | "of" | "st" | "nd" | "rd" | "th"))
        .collect();
    let is_compact =
        |word: &&&str| matches!(word.len(), 8 | 12 | 14) && word.get(..4).is_some_and(is_recent_year);
    let runs_of = |length| words.windows(length).filter(|run| run.iter().any(|word| is_recent_year(word)));
    let year_first = |run: &&[&str]| is_recent_year(run[0]);
    let read = |run: &[&str]| unambiguous(&run.join(" "));
    // In 03-04-2001, 04-2001 is no month.
    let is_vague = runs_of(3).any(|run| matches!(WrittenDate::read(&run.join(" ")), WrittenDate::Numbers(_)));
    let is_month = |run: &&[&str]| !is_vague && run.iter().all(|word| word.len() > 1);
    (runs_of(3).filter(year_first).find_map(read))
        .or_else(|| words.iter().filter(is_compact).find_map(|word| unambiguous(word)))
        .or_else(|| runs_of(3).find_map(read))
        .or_else(|| runs_of(2).filter(is_month).find_map(read))
}

/// The innermost folder that is a date, with the month and the day in the folders below it.
fn in_folder(path: &str) -> Option<Date> {
    let folders: Vec<&str> = path.split('/').filter(|folder| !folder.is_empty()).collect();
    let dated = folders.iter().rposition(|folder| WrittenDate::of_folder(folder).is_some())?;
    leading(&folders[dated..].join(" "))
}

/// The first whole date in the opening lines, unless it depends on the order of day and month.
fn in_text(text: &str) -> Option<Date> {
    let opening = &text[..text.floor_char_boundary(DATELINE_BYTES)];
    if !opening.split(|c: char| !c.is_ascii_digit()).any(|number| number.len() == 4) {
        return None;
    }
    let first_day = |language, day_first| {
        let found = extract(opening, Context { language, published: None, day_first: Some(day_first) });
        found.into_iter().filter(|timex| timex.anchor == Anchor::None).find_map(|timex| {
            let date = unambiguous(timex.value.get(..10)?).filter(|date| date.precision == Unit::Day)?;
            Some((timex.span.start, date))
        })
    };
    let found = LANGUAGES.iter().filter_map(|&language| {
        first_day(language, true).filter(|&found| Some(found) == first_day(language, false))
    });
    found.min_by_key(|&(start, _)| start).map(|(_, date)| date)
}
