//! How do a file's bytes become rows, and which column is which?

mod calendar_words;
mod column_names;
mod date_order;
mod dates;
mod decode;
mod delimited;
mod dialect;
mod json_lines;
mod mapping;
mod report;
mod window;

use std::io::{Read, Seek};

use serde::{Deserialize, Serialize};

pub use date_order::{DateColumn, DateOrder};
pub use dates::WrittenDate;
pub use mapping::{ColumnChoices, Mapping};
pub use report::{FileReport, Problem};

use crate::collection::Table;
use crate::error::{Error, Result};

/// A file, read but not yet interpreted.
#[derive(Debug, Serialize, Deserialize)]
pub struct Imported {
    pub table: Table,
    pub report: FileReport,
}

/// Reads CSV, TSV or JSON Lines, plain or gzipped, a chunk at a time. The format is told by
/// content. `progress` hears how many of the file's bytes have been read.
pub fn read(name: &str, file: impl Read + Seek, progress: impl FnMut(u64)) -> Result<Imported> {
    read_unnamed(file, progress)
        .map(|mut imported| {
            imported.report.name = name.into();
            imported
        })
        .map_err(|error| error.in_file(name))
}

fn read_unnamed(file: impl Read + Seek, progress: impl FnMut(u64)) -> Result<Imported> {
    let mut report = FileReport::default();
    let mut window = window::Window::new(decode::text_of(file, progress, &mut report)?);
    let opening = window.opening()?;
    decode::refuse_other_formats(&opening)?;
    let table = if json_lines::recognises(&opening) {
        json_lines::read(window, &mut report)?
    } else {
        delimited::read(window, &opening, &mut report)?
    };
    match (table.rows, report.skipped.first()) {
        (0, Some(first)) => Err(Error::NoReadableRows { line: first.line, reason: first.reason.clone() }),
        (0, None) => Err(Error::NoRows),
        _ => Ok(Imported { table, report }),
    }
}
