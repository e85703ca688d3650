//! Rows of cells, with titles and perhaps a header above them, as a table.

use super::dialect::{Dialect, ROWS_EXAMINED};
use super::window::MAX_COLUMNS;
use crate::collection::{Table, TableBuilder};
use crate::error::{Error, Result};
use crate::import::FileReport;
use crate::import::column_names::{Role, claim_of};

pub struct Grid {
    titles_left: usize,
    header: Option<Vec<String>>,
    /// What parts the cells, if a row can have too many by mistake.
    separator: Option<char>,
    table: TableBuilder,
}

impl Grid {
    pub fn new(dialect: &Dialect, separator: Option<char>) -> Result<Self> {
        require_narrow(dialect.width)?;
        Ok(Self {
            titles_left: dialect.title_rows,
            header: (!dialect.has_header).then(|| vec![String::new(); dialect.width]),
            separator,
            table: TableBuilder::default(),
        })
    }

    /// For rows that come already cut into cells, each with its number.
    pub fn read(
        rows: impl Iterator<Item = Result<(u32, Vec<String>)>>,
        report: &mut FileReport,
    ) -> Result<Table> {
        let mut rows = rows.filter(|row| !row.as_ref().is_ok_and(|(_, cells)| last_filled(cells).is_none()));
        let first: Vec<_> = rows.by_ref().take(ROWS_EXAMINED).collect::<Result<_>>()?;
        let mut grid = Self::new(&Dialect::of_rows(first.iter().map(|(_, cells)| cells.as_slice())), None)?;
        for row in first.into_iter().map(Ok).chain(rows) {
            let (number, cells) = row?;
            grid.push(number, &cells.iter().map(String::as_str).collect::<Vec<_>>(), report)?;
        }
        grid.finish()
    }

    pub fn push(&mut self, line: u32, cells: &[&str], report: &mut FileReport) -> Result<()> {
        let Some(last_filled) = last_filled(cells) else { return Ok(()) };
        if self.titles_left > 0 {
            self.titles_left -= 1;
            report.remark(line, "stands above the table, and was taken for a title");
            return Ok(());
        }
        let Some(header) = &mut self.header else {
            self.header = Some(cells.iter().map(|name| name.trim().to_owned()).collect());
            return Ok(());
        };
        if self.separator.is_none() && last_filled >= header.len() {
            require_narrow(last_filled + 1)?;
            header.resize(last_filled + 1, String::new());
        }
        let ends_in_text =
            || header.last().and_then(|name| claim_of(name)).is_some_and(|claim| claim.role == Role::Text);
        if cells.iter().map(|cell| cell.trim()).eq(header.iter()) {
            report.remark(line, "repeats the header");
        } else if cells == ["```"] {
            report.remark(line, "closes a Markdown fence");
        } else if last_filled < header.len() {
            self.table.push(line, cells.iter().take(header.len()).copied());
        } else if let Some(separator) = self.separator.filter(|_| ends_in_text()) {
            let (before, text) = cells.split_at(header.len() - 1);
            let text = text.join(&separator.to_string());
            self.table.push(line, before.iter().copied().chain([text.as_str()]));
            report.remark(line, "has separators in its text but no quotes, so its last cells were joined");
        } else {
            report.skip(
                line,
                format!("has {} cells, but the table has {} columns", last_filled + 1, header.len()),
            );
        }
        report.require_room(self.table.rows())
    }

    pub fn finish(self) -> Result<Table> {
        let names =
            self.header.filter(|names| !names.is_empty()).ok_or(Error::EmptyFile)?.into_iter().zip(1..);
        Ok(self.table.finish(
            names
                .map(|(name, place)| if name.is_empty() { format!("column {place}") } else { name })
                .collect(),
        ))
    }
}

fn last_filled(cells: &[impl AsRef<str>]) -> Option<usize> {
    cells.iter().rposition(|cell| !cell.as_ref().trim().is_empty())
}

pub fn require_narrow(columns: usize) -> Result<()> {
    if columns > MAX_COLUMNS { Err(Error::too_large("the number of columns", MAX_COLUMNS)) } else { Ok(()) }
}
