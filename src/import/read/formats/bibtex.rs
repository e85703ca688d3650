//! BibTeX and BibLaTeX. Each entry is parsed alone, since the library refuses a whole file for one fault.

use std::collections::BTreeMap;

use biblatex::{Bibliography, ChunksExt, RawBibliography, RawChunk};

use super::{Format, Reader};
use crate::error::Result;
use crate::import::Imported;
use crate::import::read::document_date::leading;
use crate::import::read::opening::Opening;
use crate::import::read::references::{Fields, Names, References, field};
use crate::import::read::{Item, decode};

pub const FORMAT: Format = Format { name: "BibTeX", recognises, reader: Reader::Heavy(read) };

const NAMES: Names = &[
    ("id", &["citation key"]),
    ("title", &["title"]),
    ("abstract", &["abstract"]),
    ("journal", &["journal", "journaltitle", "booktitle"]),
    ("authors", &["author"]),
    ("original language", &["language"]),
    ("written date", &["date"]),
    ("other id", &["id"]),
];

/// The library descends into braces by recursion.
const MAX_NESTING: i32 = 64;

/// An abbreviation may be made of others, and so double with each line.
const MAX_ABBREVIATION_BYTES: usize = 10_000;

/// The kind of entry that a line opens, in lower case.
fn kind_of(line: &str) -> Option<String> {
    let (kind, _) = line.trim_start().strip_prefix('@')?.split_once(['{', '('])?;
    let kind = kind.trim();
    (!kind.is_empty() && kind.bytes().all(|byte| byte.is_ascii_alphabetic()))
        .then(|| kind.to_ascii_lowercase())
}

fn recognises(opening: &Opening) -> bool {
    let preamble = if opening.is_named(&["bib", "bibtex"]) { usize::MAX } else { 4 };
    let mut lines = opening.lines().filter(|line| !line.starts_with('%')).take(preamble);
    lines.any(|line| kind_of(line).is_some())
        && opening.text.contains('=')
        && !opening.is_named(&["csv", "tsv", "css"])
}

/// Each entry's first line, kind and text. One whose braces never close ends where the next begins.
fn entries(source: &str) -> Vec<(u32, String, String)> {
    let mut entries: Vec<(u32, String, String)> = Vec::new();
    for (line, number) in source.lines().zip(1..) {
        entries.extend(kind_of(line).map(|kind| (number, kind, String::new())));
        if let Some((_, _, text)) = entries.last_mut() {
            text.extend([line, "\n"]);
        }
    }
    entries
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let source = decode::text_of(file)?.replace("\r\n", "\n").replace('\r', "\n");
    let (mut references, mut file) = (References::new(NAMES), Imported::default());
    file.report.format = FORMAT.name.into();
    let mut abbreviations = BTreeMap::new();
    for (line, _, text) in
        entries(&source).iter().filter(|(_, kind, _)| kind != "comment" && kind != "preamble")
    {
        let found = parse(text, &mut abbreviations).unwrap_or_else(|reason| {
            file.report.skip(*line, format!("starts an entry that is not valid BibTeX ({reason})"));
            Vec::new()
        });
        for fields in found {
            let parts = ["year", "month", "day"].map(|part| field(&fields, part));
            let date = leading(field(&fields, "date")).or_else(|| leading(&parts.join(" ")));
            references.push(*line, &fields, (date, parts[0]), &file.report)?;
        }
    }
    references.finish(&mut file);
    Ok(vec![Item::Table(Box::new(file))])
}

fn parse(
    text: &str,
    abbreviations: &mut BTreeMap<String, String>,
) -> std::result::Result<Vec<Fields>, String> {
    let mut depths = text.bytes().scan(0, |depth, byte| {
        *depth = 0.max(*depth + i32::from(byte == b'{') - i32::from(byte == b'}'));
        Some(*depth)
    });
    if depths.any(|depth| depth > MAX_NESTING) {
        return Err("its braces nest too deeply".into());
    }
    let raw = RawBibliography::parse(text).map_err(|error| error.kind.to_string())?;
    // BibTeX only warns of an unknown abbreviation, so its name stands for it.
    let expand = |chunks: &biblatex::Field, known: &BTreeMap<String, String>| -> String {
        let parts = chunks.iter().map(|chunk| match chunk.v {
            RawChunk::Normal(text) => text,
            RawChunk::Abbreviation(name) => known.get(&name.to_lowercase()).map_or(name, String::as_str),
        });
        parts.collect()
    };
    for pair in &raw.abbreviations {
        let mut value = expand(&pair.value.v, abbreviations);
        value.truncate(value.floor_char_boundary(MAX_ABBREVIATION_BYTES));
        abbreviations.insert(pair.key.v.to_lowercase(), value);
    }
    let entries = raw.entries.iter().map(|entry| {
        let values = entry
            .v
            .fields
            .iter()
            .map(|pair| (pair.key.v.to_lowercase(), plain(&expand(&pair.value.v, abbreviations))));
        let own = [("citation key", entry.v.key.v), ("publication type", &entry.v.kind.v.to_lowercase())]
            .map(|(name, value)| (name.into(), value.into()));
        own.into_iter().chain(values).collect()
    });
    Ok(entries.collect())
}

/// Without TeX's accents and braces. A value that is not valid TeX, such as "costs $5", stays as it is.
fn plain(value: &str) -> String {
    let parsed = || {
        let bibliography = Bibliography::parse(&format!("@misc{{key, note = {{{value}}}}}")).ok()?;
        Some(bibliography.get("key")?.get("note")?.format_verbatim())
    };
    let text = value.contains(['\\', '{', '~']).then(parsed).flatten().unwrap_or_else(|| value.into());
    text.split_whitespace().collect::<Vec<_>>().join(" ")
}
