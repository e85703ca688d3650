//! One JSON object a line. Nested fields become columns such as `meta.date`.

use std::io::Read;

use serde_json::{Map, Value};

use super::FileReport;
use super::window::{MAX_COLUMNS, Window};
use crate::collection::{Table, TableBuilder};
use crate::error::{Error, Result};
use crate::text::Vocabulary;

/// Past this many columns, nested keys are data, as in a map of word counts. New ones stay JSON.
const MOST_NESTED_COLUMNS: usize = 500;

pub fn recognises(opening: &str) -> bool {
    let mut lines = opening.split(['\r', '\n']).map(str::trim).filter(|line| !line.is_empty());
    let is_object = |line: &str| serde_json::from_str::<Map<String, Value>>(line).is_ok();
    let opens_object = |line: &str| {
        line.strip_prefix('{').is_some_and(|rest| rest.is_empty() || rest.trim_start().starts_with('"'))
    };
    lines.next().is_some_and(opens_object) || lines.take(5).any(is_object)
}

pub fn read(mut window: Window<impl Read>, report: &mut FileReport) -> Result<Table> {
    report.format = "JSON Lines".into();
    let mut columns = Vocabulary::default();
    let mut table = TableBuilder::default();
    while let Some(length) = window.next_line()? {
        let line = window.unread()[..length].trim_ascii();
        if line == b"{" && table.rows() == 0 {
            return Err(Error::NotATable("JSON spread over several lines".into()));
        }
        match serde_json::from_slice(line) {
            Ok(Value::Object(fields)) => {
                let mut cells = Vec::new();
                flatten("", fields, &mut columns, &mut cells)?;
                table.push(window.line(), cells.iter().map(String::as_str));
            }
            Ok(_) => report.skip(window.line(), "is not a JSON object"),
            Err(_) if line.is_empty() => {}
            Err(error) => report.skip(
                window.line(),
                format!("is not valid JSON, or nests too deeply (at character {})", error.column()),
            ),
        }
        window.consume(length);
    }
    Ok(table.finish(columns.into_iter().collect()))
}

fn flatten(
    prefix: &str,
    fields: Map<String, Value>,
    columns: &mut Vocabulary,
    cells: &mut Vec<String>,
) -> Result<()> {
    let mut unnamed = Map::new();
    for (key, value) in fields {
        let name = if prefix.is_empty() { key.clone() } else { format!("{prefix}.{key}") };
        let has_room = prefix.is_empty() || columns.len() < MOST_NESTED_COLUMNS;
        match value {
            other if !has_room && !holds_column(&name, &other, columns) => drop(unnamed.insert(key, other)),
            Value::Object(inner) => flatten(&name, inner, columns, cells)?,
            other => put(name, text_of(other), columns, cells)?,
        }
    }
    if unnamed.is_empty() {
        Ok(())
    } else {
        put(prefix.into(), Value::Object(unnamed).to_string(), columns, cells)
    }
}

fn holds_column(name: &str, value: &Value, columns: &Vocabulary) -> bool {
    let mut fields = value.as_object().into_iter().flatten();
    columns.contains(name)
        || fields.any(|(key, inner)| holds_column(&format!("{name}.{key}"), inner, columns))
}

fn put(name: String, cell: String, columns: &mut Vocabulary, cells: &mut Vec<String>) -> Result<()> {
    let (column, _) = columns.insert_full(name);
    if column >= MAX_COLUMNS {
        return Err(Error::too_large("the number of fields", MAX_COLUMNS));
    }
    cells.resize(cells.len().max(column + 1), String::new());
    cells[column] = cell;
    Ok(())
}

fn text_of(value: Value) -> String {
    match value {
        Value::Null => String::new(),
        Value::String(text) => text,
        Value::Array(items) => items.into_iter().map(text_of).collect::<Vec<_>>().join("; "),
        other => other.to_string(),
    }
}
