//! RIS, as Zotero, EndNote, Scopus and the Web of Science write it.

use super::{Format, Reader};
use crate::import::read::document_date::leading;
use crate::import::read::references::{Fields, Tagged, field};
use crate::time::Date;

pub const FORMAT: Format = Format {
    name: "RIS",
    recognises: |opening| {
        let tags = || opening.lines().take(12).filter_map(|line| TAGGED.split(line));
        tags().any(|(tag, _)| tag == "TY") && tags().count() > 1 && !opening.is_named(&["csv", "tsv"])
    },
    reader: Reader::Table(|text, _, file| TAGGED.read(text, file)),
};

const TAGGED: Tagged = Tagged {
    // The format has two spaces before the hyphen, but some programs write one.
    is_tag: |tag, spaces| tag.len() == 2 && matches!(spaces, 1 | 2),
    opens: "TY",
    closes: Some("ER"),
    names: &[
        ("id", &["ID", "AN", "DO"]),
        ("title", &["TI", "T1", "CT", "BT"]),
        ("abstract", &["AB", "N2"]),
        ("journal", &["T2", "JF", "JO"]),
        ("authors", &["AU", "A1"]),
        ("keywords", &["KW"]),
        ("label", &["LB"]),
        ("publication type", &["TY"]),
    ],
    date,
};

/// `DA` is the most precise, but may lack its year, or be the day on which the record was made.
fn date(fields: &Fields) -> (Option<Date>, &str) {
    let day = field(fields, "DA");
    let Some(year) = ["PY", "Y1"].iter().map(|tag| field(fields, tag)).find(|year| !year.is_empty()) else {
        return (leading(day), day);
    };
    let has_year = year.get(..4).is_some_and(|year| day.contains(year));
    let precise = if has_year { leading(day) } else { leading(&format!("{year} {day}")) };
    (precise.into_iter().chain(leading(year)).min_by_key(|date| date.precision), year)
}
