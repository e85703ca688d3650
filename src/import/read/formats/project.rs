//! Tidemark's own project file.

use std::io::{BufRead, BufReader};

use super::{Format, Reader};
use crate::collection::TableBuilder;
use crate::error::{Error, Result};
use crate::import::read::bytes::Bytes;
use crate::import::read::damaged;
use crate::import::read::importer::{Importer, Place};
use crate::import::{Imported, PROJECT_ENDING, PROJECT_OPENING, PROJECT_VERSION, Size, TableHeading};

pub const FORMAT: Format = Format {
    name: "Tidemark project",
    recognises: |opening| opening.bytes.starts_with(PROJECT_OPENING.as_bytes()),
    reader: Reader::Container(read),
};

fn read(importer: &mut Importer, place: &Place, bytes: &mut dyn Bytes) -> Result<()> {
    let mut lines = BufReader::new(bytes.stream()?).lines();
    let mut next = || lines.next().ok_or_else(|| damaged("it ends too soon"))?.map_err(Error::from);
    let version: u32 = next()?[PROJECT_OPENING.len()..].trim_end_matches('}').parse().map_err(damaged)?;
    if version > PROJECT_VERSION {
        return Err(Error::NewerProject(version));
    }
    let (mut project, mut tables, mut records) = (Some(next()?), Vec::new(), 0usize);
    let mut text_bytes = 0;
    loop {
        let line = next()?;
        if line == PROJECT_ENDING {
            // Reading past the end has the last checksum tested.
            lines.next().transpose()?;
            return importer.add_project(place, tables);
        }
        let TableHeading { columns, rows, report, provenance } =
            serde_json::from_str(&line).map_err(damaged)?;
        records = records.saturating_add(rows);
        let mut table = TableBuilder::default();
        for _ in 0..rows {
            let (place, cells): (u32, Vec<String>) = serde_json::from_str(&next()?).map_err(damaged)?;
            text_bytes += cells.iter().map(|cell| cell.len() as u64).sum::<u64>();
            Size { records, text_bytes }.check()?;
            table.push(place, cells.iter().map(String::as_str));
        }
        tables.push(Imported {
            table: table.finish(columns),
            report,
            provenance,
            project: project.take(),
            ..Imported::default()
        });
    }
}
