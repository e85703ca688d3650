use std::borrow::Cow;

use serde::{Deserialize, Serialize};

use crate::collection::Table;

#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
pub struct CsvOptions {
    /// Excel reads UTF-8 only after a byte-order mark.
    pub byte_order_mark: bool,
    /// Leaves cells that a spreadsheet would run as formulas as they are.
    pub verbatim: bool,
}

impl CsvOptions {
    pub const FOR_SPREADSHEETS: Self = Self { byte_order_mark: true, verbatim: false };
}

pub struct CsvWriter {
    writer: csv::Writer<Vec<u8>>,
    verbatim: bool,
}

impl CsvWriter {
    pub fn new(options: CsvOptions) -> Self {
        let start = if options.byte_order_mark { "\u{feff}" } else { "" };
        Self {
            writer: csv::WriterBuilder::new().flexible(true).from_writer(start.into()),
            verbatim: options.verbatim,
        }
    }

    pub fn row<'a>(&mut self, cells: impl IntoIterator<Item = &'a str>) {
        let cells = cells.into_iter().map(|cell| -> Cow<[u8]> {
            if !self.verbatim && is_formula(cell) {
                format!("'{cell}").into_bytes().into()
            } else {
                cell.as_bytes().into()
            }
        });
        self.writer.write_record(cells).expect("writing to memory does not fail");
    }

    pub fn finish(self) -> Vec<u8> {
        self.writer.into_inner().expect("writing to memory does not fail")
    }
}

fn is_formula(cell: &str) -> bool {
    let Some(rest) = cell.trim_start().strip_prefix(['=', '+', '-', '@']) else { return false };
    cell.trim_start().starts_with('=')
        || !rest.bytes().all(|byte| byte.is_ascii_digit() || matches!(byte, b'.' | b','))
}

pub fn table_csv(table: &Table, options: CsvOptions) -> Vec<u8> {
    let mut writer = CsvWriter::new(options);
    writer.row(table.columns.iter().map(String::as_str));
    table.visit(0..table.rows, |record| {
        writer.row((0..table.columns.len()).map(|column| record.cell(column)))
    });
    writer.finish()
}
