//! PubMed's own export, which it also calls MEDLINE and NBIB.

use super::{Format, Reader};
use crate::import::read::document_date::leading;
use crate::import::read::references::{Fields, Tagged, field};
use crate::time::Date;

pub const FORMAT: Format = Format {
    name: "PubMed",
    recognises: |opening| {
        opening.lines().take(5).any(|line| TAGGED.split(line).is_some_and(|(tag, _)| tag == "PMID"))
    },
    reader: Reader::Table(|text, _, file| TAGGED.read(text, file)),
};

const TAGGED: Tagged = Tagged {
    is_tag: |tag, spaces| tag.len() >= 2 && tag.len() + spaces == 4,
    opens: "PMID",
    closes: None,
    names: &[
        ("id", &["PMID"]),
        ("title", &["TI", "BTI"]),
        ("abstract", &["AB", "OAB"]),
        ("journal", &["JT"]),
        ("authors", &["AU"]),
        ("keywords", &["OT"]),
        ("mesh terms", &["MH"]),
        ("publication type", &["PT"]),
    ],
    date,
};

fn date(fields: &Fields) -> (Option<Date>, &str) {
    (["DP", "DEP", "EDAT"].iter().find_map(|tag| leading(field(fields, tag))), field(fields, "DP"))
}
