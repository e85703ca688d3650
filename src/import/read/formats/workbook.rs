//! XLSX, XLSB, XLS and ODS. Each sheet that has rows is a table.

use std::io::{BufRead, Cursor};

use calamine::{Data, OdsError, Reader as _, SheetType, SheetVisible, Sheets, XlsError, Xlsx};
use quick_xml::events::Event;

use super::{Format, Reader};
use crate::error::{Error, Result};
use crate::import::read::grid::{Grid, require_narrow};
use crate::import::read::opening::Opening;
use crate::import::read::package::Package;
use crate::import::read::{Item, damaged};
use crate::import::{FileReport, Imported, Numbering};

pub const FORMAT: Format = Format { name: "workbook", recognises, reader: Reader::Heavy(read) };

type File<'a> = Cursor<&'a [u8]>;

/// A cell's row and column, from zero, and its text.
type Cell = ((u32, u32), String);

fn recognises(opening: &Opening) -> bool {
    opening.has_member("xl/workbook.xml")
        || opening.has_member("xl/workbook.bin")
        || opening.is_open_document("spreadsheet", "ods")
        || opening.is_compound_file()
}

fn open(file: &[u8]) -> Result<(&'static str, Sheets<File<'_>>)> {
    let bytes = Cursor::new(file);
    if !file.starts_with(b"PK") {
        let compound = cfb::CompoundFile::open(bytes.clone());
        let has = |stream| compound.as_ref().is_ok_and(|compound| compound.exists(stream));
        return match calamine::Xls::new(bytes) {
            Ok(book) => Ok(("XLS", Sheets::Xls(book))),
            Err(XlsError::Password) => Err(Error::Locked),
            Err(_) if has("EncryptedPackage") => Err(Error::Locked),
            Err(_) if has("WordDocument") => {
                Err(Error::Unsupported("a Word document of the old kind (DOC)".into()))
            }
            Err(_) if has("PowerPoint Document") => Err(Error::Unsupported("a presentation".into())),
            Err(error) => Err(damaged(error)),
        };
    }
    let mut package = Package::open(file)?;
    if package.has("content.xml") {
        require_compact(package.part("content.xml")?)?;
        let book = calamine::Ods::new(bytes);
        let book =
            book.map_err(
                |error| if matches!(error, OdsError::Password) { Error::Locked } else { damaged(error) },
            );
        Ok(("ODS", Sheets::Ods(book?)))
    } else if package.has("xl/workbook.bin") {
        Ok(("XLSB", Sheets::Xlsb(calamine::Xlsb::new(bytes).map_err(damaged)?)))
    } else {
        Ok(("XLSX", Sheets::Xlsx(Xlsx::new(bytes).map_err(damaged)?)))
    }
}

/// The library lays an ODS sheet out whole, so a cell that repeats or lies far away could fill memory.
/// XML that is damaged or encrypted is left for it to name.
fn require_compact(content: impl BufRead) -> Result<()> {
    const MAX_CELLS: u64 = 20_000_000;
    let (mut reader, mut buffer) = (quick_xml::Reader::from_reader(content), Vec::new());
    let (mut rows, mut columns, mut width) = (0u64, 0u64, 0u64);
    loop {
        buffer.clear();
        let tag = match reader.read_event_into(&mut buffer) {
            Ok(Event::Start(tag) | Event::Empty(tag)) => tag,
            Ok(Event::Eof) | Err(_) => return Ok(()),
            Ok(_) => continue,
        };
        let attribute = |name: &str| tag.try_get_attribute(name).ok().flatten();
        let repeats =
            |name| attribute(name).and_then(|count| count.value.parse::<u32>().ok()).map_or(1, u64::from);
        match tag.local_name().as_ref() {
            "table" => (rows, width) = (0, 0),
            "table-row" => (rows, columns) = (rows + repeats("table:number-rows-repeated"), 0),
            "table-cell" | "covered-table-cell" => {
                columns += repeats("table:number-columns-repeated");
                if attribute("office:value-type").or(attribute("table:formula")).is_some() {
                    width = width.max(columns);
                    if rows.saturating_mul(width) > MAX_CELLS {
                        return Err(Error::too_large("the extent of a sheet", "20 million cells"));
                    }
                }
            }
            _ => {}
        }
    }
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let (format, mut book) = open(file)?;
    let (mut items, mut failure) = (Vec::new(), Error::EmptyFile);
    let mut sheets = book.sheets_metadata().to_vec();
    sheets.retain(|sheet| sheet.typ == SheetType::WorkSheet);
    for sheet in sheets {
        let mut report = FileReport {
            sheet: Some(sheet.name.clone()),
            is_hidden: sheet.visible != SheetVisible::Visible,
            format: format.into(),
            numbering: Numbering::Row,
            ..FileReport::default()
        };
        let mut read = |cells: &mut dyn Iterator<Item = Result<Cell>>| Grid::read(rows(cells), &mut report);
        let table = match &mut book {
            Sheets::Xlsx(book) => streamed_cells(book, &sheet.name).and_then(|mut cells| read(&mut cells)),
            book => book.worksheet_range(&sheet.name).map_err(damaged).and_then(|range| {
                let (top, left) = range.start().unwrap_or_default();
                let place = |row, column| (top + row as u32, left + column as u32);
                read(
                    &mut range
                        .used_cells()
                        .map(|(row, column, value)| Ok((place(row, column), text_of(value)))),
                )
            }),
        };
        match table.and_then(|table| if table.rows > 0 { Ok(table) } else { Err(Error::NoRows) }) {
            Ok(table) => items.push(Item::Table(Box::new(Imported { table, report, ..Imported::default() }))),
            Err(Error::EmptyFile) => {}
            Err(error) => {
                items.push(Item::Remark(format!("sheet {} was not read: {error}", sheet.name)));
                failure = error;
            }
        }
    }
    if items.iter().any(|item| matches!(item, Item::Table(_))) { Ok(items) } else { Err(failure) }
}

/// Cell by cell, since one stray cell far from the rest would make the whole range huge.
fn streamed_cells(book: &mut Xlsx<File>, sheet: &str) -> Result<impl Iterator<Item = Result<Cell>>> {
    let mut cells = book.worksheet_cells_reader(sheet).map_err(damaged)?;
    // A code that is shown as 03 is stored as the number 3, with the format "00".
    let zeros = |code: &str| if code.bytes().all(|byte| byte == b'0') { code.len() } else { 0 };
    let styles = cells.styles().iter();
    let widths: Vec<usize> = styles
        .map(|style| style.number_format.as_ref().map_or(0, |format| zeros(&format.format_code)))
        .collect();
    Ok(std::iter::from_fn(move || cells.next_cell_with_style_id().map_err(damaged).transpose()).map(
        move |cell| {
            let (cell, style) = cell?;
            let text = match Data::from(cell.get_value().clone()) {
                Data::Float(number) => {
                    format!("{number:0width$}", width = widths.get(style).copied().unwrap_or(0))
                }
                other => text_of(&other),
            };
            Ok((cell.get_position(), text))
        },
    ))
}

fn rows(cells: impl Iterator<Item = Result<Cell>>) -> impl Iterator<Item = Result<(u32, Vec<String>)>> {
    let mut cells = cells.filter(|cell| !cell.as_ref().is_ok_and(|(_, text)| text.is_empty())).peekable();
    std::iter::from_fn(move || {
        let number = cells.peek()?.as_ref().map_or(0, |((row, _), _)| *row);
        let mut row = Vec::new();
        let mut in_row = std::iter::from_fn(|| {
            cells.next_if(|cell| !cell.as_ref().is_ok_and(|((row, _), _)| *row != number))
        });
        let filled = in_row.try_for_each(|cell| {
            let ((_, column), text) = cell?;
            require_narrow(column as usize)?;
            row.resize(row.len().max(column as usize + 1), String::new());
            row[column as usize] = text;
            Ok(())
        });
        Some(filled.map(|()| (number.saturating_add(1), row)))
    })
}

/// A date is written in ISO, whichever epoch its workbook counts from.
fn text_of(value: &Data) -> String {
    match value {
        Data::DateTime(moment) if moment.is_datetime() => match moment.to_ymd_hms_milli() {
            (year, month, day, 0, 0, 0, _) => format!("{year:04}-{month:02}-{day:02}"),
            (_, _, _, hour, minute, second, _) if moment.as_f64() < 1.0 => {
                format!("{hour:02}:{minute:02}:{second:02}")
            }
            (year, month, day, hour, minute, second, _) => {
                format!("{year:04}-{month:02}-{day:02} {hour:02}:{minute:02}:{second:02}")
            }
        },
        Data::Bool(truth) => truth.to_string().to_uppercase(),
        other => other.to_string(),
    }
}
