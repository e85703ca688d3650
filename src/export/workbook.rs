//! A table as an Excel workbook.

use std::io::Write;
use std::sync::{Arc, Mutex};

use rust_xlsxwriter::{Format, Workbook, XlsxError};

use crate::collection::Table;
use crate::error::{Error, Result};
use crate::project::LABEL_COLUMNS;

/// The limits of the format.
const MOST_ROWS: usize = 1_048_576;
const MOST_COLUMNS: usize = 16_384;
const LONGEST_CELL: usize = 32_767;
const MOST_DIGITS: usize = 15;

const COLUMN_WIDTHS: (usize, usize) = (8, 60);

#[derive(Clone, Copy)]
struct Column {
    /// So that "03" stays "03", a column holds numbers only if all its cells read back the same from one.
    is_numeric: bool,
    longest: usize,
}

/// One sheet with a frozen header. Nothing in it is a formula.
pub fn table_xlsx(table: &Table) -> Result<Vec<u8>> {
    let refusal =
        |what: &str, limit: usize| Error::too_large(what, format!("{limit} in a workbook. CSV has no limit"));
    if table.rows >= MOST_ROWS {
        return Err(refusal("The number of rows", MOST_ROWS - 1));
    }
    if table.columns.len() > MOST_COLUMNS {
        return Err(refusal("The number of columns", MOST_COLUMNS));
    }
    let columns = survey(table);
    if let Some((_, name)) =
        columns.iter().zip(&table.columns).find(|(column, _)| column.longest > LONGEST_CELL)
    {
        return Err(refusal(&format!("The length of a cell in “{name}”"), LONGEST_CELL));
    }
    let file = SharedBytes::default();
    write(table, &columns, file.clone()).map_err(|error| Error::Unwritten(error.to_string()))?;
    Ok(std::mem::take(&mut file.0.lock().expect("the writer has finished")))
}

fn survey(table: &Table) -> Vec<Column> {
    let reads_back = |cell: &str| {
        cell.len() <= MOST_DIGITS
            && cell
                .parse::<f64>()
                .is_ok_and(|number| number.is_finite() && (number + 0.0).to_string() == cell)
    };
    // Its zeros at the end mean nothing.
    let confidence = table.columns.iter().position(|name| name == LABEL_COLUMNS[1]);
    let of_header = |name: &String| Column { is_numeric: true, longest: name.encode_utf16().count() };
    let mut columns: Vec<Column> = table.columns.iter().map(of_header).collect();
    table.visit(0..table.rows, |record| {
        for (place, column) in columns.iter_mut().enumerate() {
            let cell = record.cell(place);
            column.is_numeric =
                column.is_numeric && (cell.is_empty() || Some(place) == confidence || reads_back(cell));
            if cell.len() > column.longest {
                column.longest = column.longest.max(cell.encode_utf16().count());
            }
        }
    });
    columns
}

fn write(table: &Table, columns: &[Column], file: SharedBytes) -> std::result::Result<(), XlsxError> {
    let (bold, text) = (Format::new().set_bold(), Format::new().set_num_format("@"));
    let mut workbook = Workbook::new();
    workbook.save_to_writer_start(file)?;
    let sheet = workbook.add_worksheet_with_streaming()?;
    sheet.set_freeze_panes(1, 0)?;
    for (place, column) in (0..).zip(columns) {
        sheet.set_column_width(place, column.longest.clamp(COLUMN_WIDTHS.0, COLUMN_WIDTHS.1) as f64 + 2.0)?;
        // A code typed into a column of text keeps its zeros. Old versions of Excel hide long cells in that format.
        if !column.is_numeric && column.longest <= COLUMN_WIDTHS.1 {
            sheet.set_column_format(place, &text)?;
        }
    }
    sheet.write_row_with_format(0, 0, &table.columns, &bold)?;
    let mut row = 0;
    for block in &table.blocks {
        for record in block.unpack().records() {
            row += 1;
            for (place, column) in (0..).zip(columns) {
                let cell = record.cell(place.into());
                match cell.parse::<f64>() {
                    Ok(number) if column.is_numeric => sheet.write_number(row, place, number)?,
                    _ => sheet.write_string(row, place, cell)?,
                };
            }
        }
    }
    workbook.save_to_writer_finish()
}

/// A workbook that streams its rows takes its writer for good.
#[derive(Clone, Default)]
struct SharedBytes(Arc<Mutex<Vec<u8>>>);

impl Write for SharedBytes {
    fn write(&mut self, bytes: &[u8]) -> std::io::Result<usize> {
        self.0.lock().expect("only one thread writes").write(bytes)
    }

    fn flush(&mut self) -> std::io::Result<()> {
        Ok(())
    }
}
