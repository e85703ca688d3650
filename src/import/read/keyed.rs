//! Records of named fields as a table, with a column for each name.

use super::grid::require_narrow;
use crate::collection::{Table, TableBuilder};
use crate::error::Result;
use crate::import::FileReport;
use crate::text::Vocabulary;

#[derive(Default)]
pub struct Keyed {
    pub columns: Vocabulary,
    cells: Vec<String>,
    table: TableBuilder,
}

impl Keyed {
    /// The open record's cell of that name.
    pub fn cell(&mut self, name: &str) -> Result<&mut String> {
        let column =
            self.columns.get_index_of(name).unwrap_or_else(|| self.columns.insert_full(name.into()).0);
        require_narrow(column + 1)?;
        self.cells.resize(self.cells.len().max(column + 1), String::new());
        Ok(&mut self.cells[column])
    }

    pub fn end_record(&mut self, line: u32, report: &FileReport) -> Result<()> {
        self.table.push(line, self.cells.iter().map(String::as_str));
        self.cells.clear();
        report.require_room(self.table.rows())
    }

    pub fn finish(self) -> Table {
        self.table.finish(self.columns.into_iter().collect())
    }
}
