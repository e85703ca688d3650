//! JSON and JSON Lines. Nested fields become columns such as `meta.date`.

use std::io::Read;

use serde_json::{Map, Value};

use super::{Format, Reader};
use crate::error::Result;
use crate::import::read::grid::Grid;
use crate::import::read::keyed::Keyed;
use crate::import::read::opening::Opening;
use crate::import::read::window::Window;
use crate::import::{FileReport, Imported, Numbering};
use crate::text::Vocabulary;

pub const FORMAT: Format = Format { name: "JSON", recognises, reader: Reader::Table(read) };

/// Past this many columns, nested keys are data, as in a map of word counts. New ones stay JSON.
const MOST_NESTED_COLUMNS: usize = 500;

/// What follows an opening bracket at the start of a text.
fn after(text: &str, bracket: char) -> Option<&str> {
    text.trim_start().strip_prefix(bracket).map(str::trim_start)
}

fn opens_array(text: &str) -> bool {
    after(text, '[').is_some_and(|rest| {
        rest.starts_with(['{', '"', ']'])
            || after(rest, '[').is_some_and(|row| row.starts_with(|c: char| c == '"' || c.is_ascii_digit()))
    })
}

/// Whether one of the first lines is a whole object, and not part of a larger value.
fn has_object_lines(text: &str) -> bool {
    let mut lines = text.split(['\r', '\n']).filter(|line| !line.trim().is_empty());
    let first = lines.next().unwrap_or_default().trim();
    let is_object =
        |line: &str| line.starts_with('{') && serde_json::from_str::<Map<String, Value>>(line).is_ok();
    is_object(first) || (!first.ends_with(['{', '[']) && !opens_array(text) && lines.take(5).any(is_object))
}

fn recognises(opening: &Opening) -> bool {
    opens_array(&opening.text)
        || after(&opening.text, '{').is_some_and(|rest| rest.starts_with('"'))
        || has_object_lines(&opening.text)
}

fn read(text: &mut dyn Read, opening: &str, file: &mut Imported) -> Result<()> {
    let report = &mut file.report;
    let by_line = has_object_lines(opening)
        || opening.trim_start().starts_with('{') && !opening.trim().contains(['\r', '\n']);
    let in_array = !by_line && opens_array(opening);
    report.numbering = if in_array { Numbering::Record } else { Numbering::Line };
    let mut values = Values { window: Window::new(text), by_line, in_array, depth: 0, count: 0 };
    let (first, second) = (values.next(report)?, values.next(report)?);
    let is_alone = second.is_none() && !in_array && report.skipped.is_empty();
    if by_line && !is_alone {
        report.format = "JSON Lines".into();
    }
    let early = match first {
        Some((line, Value::Object(whole))) if is_alone => match unwrapped(whole) {
            Ok(records) => {
                report.numbering = Numbering::Record;
                (1..).zip(records).collect()
            }
            Err(record) => vec![(line, Value::Object(record))],
        },
        first => Vec::from_iter(first.into_iter().chain(second)),
    };
    let holds_rows =
        report.numbering == Numbering::Record && matches!(early.first(), Some((_, Value::Array(_))));
    let mut early = early.into_iter();
    let mut next =
        |report: &mut FileReport| early.next().map_or_else(|| values.next(report), |value| Ok(Some(value)));
    if holds_rows {
        let mut faults = FileReport::default();
        let rows = std::iter::from_fn(|| next(&mut faults).transpose());
        file.table = Grid::read(rows.map(|row| row.map(|(number, row)| (number, cells_of(row)))), report)?;
        report.skipped.extend(faults.skipped);
        return Ok(());
    }
    let mut records = Keyed::default();
    while let Some((number, value)) = next(report)? {
        match value {
            Value::Object(fields) => flatten("", fields, &mut records)?,
            Value::String(text) if !by_line || is_alone => *records.cell("text")? = text,
            _ => {
                report.skip(number, "is not a JSON object");
                continue;
            }
        }
        records.end_record(number, report)?;
    }
    file.table = records.finish();
    Ok(())
}

/// A file's values, cut apart before they are parsed so that a bad one costs only itself.
struct Values<R> {
    window: Window<R>,
    by_line: bool,
    in_array: bool,
    /// One within the outer array, and zero outside it.
    depth: u32,
    count: u32,
}

impl<R: Read> Values<R> {
    fn next(&mut self, report: &mut FileReport) -> Result<Option<(u32, Value)>> {
        while let Some(length) = if self.by_line { self.window.next_line()? } else { self.next_extent()? } {
            report.require_room(0)?;
            self.count += 1;
            let number = if self.in_array { self.count } else { self.window.line() };
            let text = self.window.unread()[..length].trim_ascii();
            let parsed = (!text.is_empty()).then(|| serde_json::from_slice::<Value>(text));
            self.window.consume(length);
            match parsed {
                Some(Ok(value)) => return Ok(Some((number, value))),
                Some(Err(error)) if error.is_eof() && !self.by_line => {
                    self.depth = 0;
                    report.skip(number, "is never closed, so nothing after its start could be read");
                }
                Some(Err(error)) => report.skip(
                    number,
                    format!("is not valid JSON, or nests too deeply (at character {})", error.column()),
                ),
                None => {}
            }
        }
        if std::mem::take(&mut self.depth) > 0 {
            report.remark(self.count, "ends a list that is never closed, so the file may be cut short");
        }
        Ok(None)
    }

    /// Moves to the next value and gives its length.
    fn next_extent(&mut self) -> Result<Option<usize>> {
        loop {
            match self.window.unread().first().copied() {
                None if self.window.grow()? => continue,
                None => return Ok(None),
                Some(b'[') if self.in_array && self.depth == 0 => self.depth = 1,
                Some(b']') if self.depth == 1 => self.depth = 0,
                Some(byte) if byte == b',' || byte.is_ascii_whitespace() => {}
                Some(_) => match extent(self.window.unread()) {
                    None if self.window.grow()? => continue,
                    length => return Ok(Some(length.unwrap_or(self.window.unread().len()).max(1))),
                },
            }
            self.window.consume(1);
        }
    }
}

/// The length of the value that a text starts with, if it ends there. JSON allows no line end within
/// a string, so one closes a string that was left open.
fn extent(text: &[u8]) -> Option<usize> {
    let (mut depth, mut in_string, mut is_escaped) = (0usize, false, false);
    for (place, &byte) in text.iter().enumerate() {
        match byte {
            _ if is_escaped => is_escaped = false,
            b'\\' if in_string => is_escaped = true,
            b'"' => in_string = !in_string,
            b'\n' => in_string = false,
            _ if in_string => {}
            b'{' | b'[' => depth += 1,
            b',' | b'}' | b']' if depth == 0 => return Some(place),
            b'}' | b']' if depth == 1 => return Some(place + 1),
            b'}' | b']' => depth -= 1,
            _ => {}
        }
    }
    None
}

type Object = Map<String, Value>;

/// The records of a file that is one object: a list within it, as web services give; a table by
/// columns or by index, as pandas writes. Gives the object back if it is itself the one record.
fn unwrapped(mut whole: Object) -> std::result::Result<Vec<Value>, Object> {
    if let (Some(columns @ Value::Array(_)), Some(Value::Array(rows))) =
        (whole.get("columns"), whole.get("data"))
    {
        return Ok([columns].into_iter().chain(rows).cloned().collect());
    }
    if let Some(records) = by_columns(&whole) {
        return Ok(records);
    }
    let is_record =
        |value: &Value| value.as_object().is_some_and(|fields| fields.values().any(Value::is_string));
    let alike = |one: &Value, other: &Value| {
        one.as_object()
            .zip(other.as_object())
            .is_some_and(|(one, other)| one.keys().any(|key| other.contains_key(key)))
    };
    if whole.len() > 1
        && whole.values().all(is_record)
        && whole.values().zip(whole.values().skip(1)).all(|(one, next)| alike(one, next))
    {
        let keyed = whole.into_iter().map(|(key, mut record)| {
            record.as_object_mut().map(|fields| fields.entry("key").or_insert(key.into()));
            record
        });
        return Ok(keyed.collect());
    }
    let size: usize = whole.values().map(text_size).sum();
    let has_own_text = whole.get("text").is_some_and(Value::is_string);
    match largest_list(&mut whole).filter(|(list_size, _)| 2 * list_size > size && !has_own_text) {
        Some((_, list)) => Ok(std::mem::take(list)),
        None => Err(whole),
    }
}

/// Each field is a list, or a map from row numbers, and all are as long.
fn by_columns(whole: &Object) -> Option<Vec<Value>> {
    let columns = whole.values().map(|column| match column {
        Value::Array(cells) => Some(cells.iter().collect()),
        Value::Object(cells) if cells.keys().all(|key| key.parse::<u64>().is_ok()) => {
            Some(cells.values().collect())
        }
        _ => None,
    });
    let columns: Vec<Vec<&Value>> = columns.collect::<Option<_>>()?;
    let rows = columns.first()?.len();
    let is_table = columns.iter().all(|cells| cells.len() == rows)
        && columns.iter().any(|cells| !cells.iter().any(|cell| cell.is_object()));
    let record =
        |row: usize| whole.keys().cloned().zip(columns.iter().map(|cells| cells[row].clone())).collect();
    is_table.then(|| (0..rows).map(record).collect())
}

fn text_size(value: &Value) -> usize {
    match value {
        Value::String(text) => text.len(),
        Value::Array(items) => items.iter().map(text_size).sum(),
        Value::Object(fields) => fields.values().map(text_size).sum(),
        _ => 1,
    }
}

/// The list of objects with the most text in it, and the size of that text.
fn largest_list(fields: &mut Object) -> Option<(usize, &mut Vec<Value>)> {
    let lists = fields.values_mut().filter_map(|value| match value {
        Value::Array(items) if items.iter().any(Value::is_object) => {
            Some((items.iter().map(text_size).sum(), items))
        }
        Value::Object(inner) => largest_list(inner),
        _ => None,
    });
    lists.max_by_key(|&(size, _)| size)
}

fn cells_of(row: Value) -> Vec<String> {
    match row {
        Value::Array(cells) => cells.into_iter().map(text_of).collect(),
        other => vec![text_of(other)],
    }
}

fn flatten(prefix: &str, fields: Map<String, Value>, records: &mut Keyed) -> Result<()> {
    let mut unnamed = Map::new();
    for (key, value) in fields {
        let name = if prefix.is_empty() { key.clone() } else { format!("{prefix}.{key}") };
        let has_room = prefix.is_empty() || records.columns.len() < MOST_NESTED_COLUMNS;
        match value {
            other if !has_room && !holds_column(&name, &other, &records.columns) => {
                drop(unnamed.insert(key, other))
            }
            Value::Object(inner) => flatten(&name, inner, records)?,
            other => *records.cell(&name)? = text_of(other),
        }
    }
    if !unnamed.is_empty() {
        *records.cell(prefix)? = Value::Object(unnamed).to_string();
    }
    Ok(())
}

fn holds_column(name: &str, value: &Value, columns: &Vocabulary) -> bool {
    let mut fields = value.as_object().into_iter().flatten();
    columns.contains(name)
        || fields.any(|(key, inner)| holds_column(&format!("{name}.{key}"), inner, columns))
}

fn text_of(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(text_of).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    }
}
