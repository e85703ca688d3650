//! CSV and TSV.

use std::io::Read;

use csv_core::{ReadRecordResult, ReaderBuilder};

use super::{Format, Reader};
use crate::error::Result;
use crate::import::Imported;
use crate::import::read::dialect::Dialect;
use crate::import::read::grid::Grid;
use crate::import::read::opening::Opening;
use crate::import::read::window::Window;

pub const FORMAT: Format = Format { name: "CSV", recognises, reader: Reader::Table(read) };

fn recognises(opening: &Opening) -> bool {
    let is_named = opening.is_named(&["csv", "tsv", "tab", "psv"]);
    opening.is_text()
        && opening.other_language().is_none()
        && (is_named || Dialect::is_evident(&opening.text))
}

fn read(text: &mut dyn Read, opening: &str, file: &mut Imported) -> Result<()> {
    let dialect = Dialect::sniff(opening);
    file.report.format = dialect.format().into();
    let (mut window, mut splitter) = (Window::new(text), Splitter::new(&dialect));
    let mut grid = Grid::new(&dialect, Some(dialect.separator.into()))?;
    while let Some(first_line) = window.next_line()? {
        let line = window.line();
        if splitter.split(&mut window, first_line)? == Quotes::LeftOpen {
            file.report.remark(line, "has a quote that is never closed, so it was read as one line");
        }
        grid.push(line, &splitter.cells(), &mut file.report)?;
    }
    file.table = grid.finish()?;
    Ok(())
}

#[derive(PartialEq)]
enum Quotes {
    Understood,
    LeftOpen,
}

/// Cuts one record into cells, and keeps a stray quote from swallowing the records after it.
struct Splitter {
    quoting: csv_core::Reader,
    literal: csv_core::Reader,
    width: usize,
    /// A separator, a space and a quote, if that opens a quoted cell in this table.
    padded_quote: Option<String>,
    text: Vec<u8>,
    ends: Vec<usize>,
    count: usize,
}

impl Splitter {
    fn new(dialect: &Dialect) -> Self {
        let reader = |quoting| ReaderBuilder::new().delimiter(dialect.separator).quoting(quoting).build();
        Self {
            quoting: reader(true),
            literal: reader(false),
            width: dialect.width,
            padded_quote: dialect.is_padded.then(|| format!("{} \"", char::from(dialect.separator))),
            text: Vec::new(),
            ends: vec![0; 64],
            count: 0,
        }
    }

    fn split(&mut self, window: &mut Window<impl Read>, first_line: usize) -> Result<Quotes> {
        if let Some(line) = self.without_padding(&window.unread()[..first_line]) {
            self.parse(line.as_bytes(), true);
            if self.count <= self.width && self.is_well_quoted(line.as_bytes()) {
                window.consume(first_line);
                return Ok(Quotes::Understood);
            }
        }
        let mut length = self.parse(window.unread(), true);
        while length == window.unread().len() && window.grow()? {
            length = self.parse(window.unread(), true);
        }
        let mut quotes = Quotes::Understood;
        if !self.is_well_quoted(&window.unread()[..length]) {
            if length > first_line + 1 {
                quotes = Quotes::LeftOpen;
            }
            length = first_line;
            // Quotes that do not enclose a cell belong to its text, if the row fits when read so.
            let record = &window.unread()[..length];
            self.parse(record, false);
            if self.count != self.width {
                self.parse(record, true);
            }
        }
        window.consume(length);
        Ok(quotes)
    }

    /// RFC 4180 sees no quoting after a space, but whoever typed `a, "b, c"` meant it.
    fn without_padding(&self, line: &[u8]) -> Option<String> {
        let (padded, line) = (self.padded_quote.as_ref()?, str::from_utf8(line).ok()?);
        line.contains(padded).then(|| line.replace(padded, &padded.replace(' ', "")))
    }

    /// Parses the record that `input` starts with, and gives its length.
    fn parse(&mut self, input: &[u8], quoting: bool) -> usize {
        let reader = if quoting { &mut self.quoting } else { &mut self.literal };
        reader.reset();
        let (mut read, mut written) = (0, 0);
        self.count = 0;
        loop {
            let (result, more_read, more_written, more_cells) =
                reader.read_record(&input[read..], &mut self.text[written..], &mut self.ends[self.count..]);
            (read, written, self.count) = (read + more_read, written + more_written, self.count + more_cells);
            match result {
                ReadRecordResult::OutputFull => self.text.resize(2 * self.text.len() + 1024, 0),
                ReadRecordResult::OutputEndsFull => self.ends.resize(2 * self.ends.len(), 0),
                ReadRecordResult::InputEmpty => {}
                ReadRecordResult::Record | ReadRecordResult::End => return read,
            }
        }
    }

    fn cell_bytes(&self) -> impl Iterator<Item = &[u8]> {
        let starts = [0].iter().chain(&self.ends);
        starts.zip(&self.ends[..self.count]).map(|(&start, &end)| &self.text[start..end])
    }

    fn cells(&self) -> Vec<&str> {
        self.cell_bytes().map(|cell| str::from_utf8(cell).expect("UTF-8 was cut at ASCII bytes")).collect()
    }

    /// Whether each cell that opens with a quote also closes with one, as RFC 4180 has it.
    fn is_well_quoted(&self, record: &[u8]) -> bool {
        let mut start = 0;
        self.cell_bytes().all(|cell| {
            let quoted = record.get(start) == Some(&b'"');
            let quotes = if quoted { 2 + memchr::memchr_iter(b'"', cell).count() } else { 0 };
            start += cell.len() + quotes + 1;
            !quoted || record.get(start - 2) == Some(&b'"')
        })
    }
}
