//! The one path from a file's bytes to its contents, through archives, mailboxes and attachments.

mod bytes;
mod decode;
mod dialect;
mod document;
mod document_date;
mod flow;
mod formats;
mod grid;
mod importer;
mod keyed;
mod opening;
mod package;
mod quotes;
mod references;
mod window;
mod xml;

use std::cell::Cell;
use std::io::{Read, Seek};
use std::panic;
use std::sync::Once;

use serde::{Deserialize, Serialize};

use super::{Contents, FileReport, Imported, Problem, Size};
use crate::error::{Error, Result};
use document::Document;

/// One of the things that a parser finds in a file.
#[derive(Debug, Serialize, Deserialize)]
pub enum Item {
    Table(Box<Imported>),
    Document(Box<Document>),
    /// A file that the document before it carries.
    Attachment {
        name: String,
        #[serde(with = "serde_bytes")]
        bytes: Vec<u8>,
    },
    /// A mail within a mail that has no bytes of its own.
    Enclosed {
        name: String,
        items: Vec<Item>,
    },
    Remark(String),
}

/// Calls [`parse`] in some place where a crash costs no more than that one file.
pub type Parser<'a> = &'a dyn Fn(usize, &[u8]) -> Result<Vec<Item>>;

/// Reads a file of any known format, a chunk at a time where the format allows. `name` may have
/// folders before it. `progress` hears the share of the file that has been read.
pub fn read(name: &str, file: impl Read + Seek, parser: Parser, progress: &dyn Fn(f64)) -> Result<Contents> {
    importer::Importer::read(name, file, parser, progress).map_err(|error| match error {
        Error::ParserNotLoaded => error,
        error => error.in_file(name),
    })
}

/// Runs the heavy parser of a format. Only a program that calls this has those parsers in it.
pub fn parse(format: usize, file: &[u8]) -> Result<Vec<Item>> {
    formats::parser_of(format)(file)
}

/// The [`Parser`] for targets on which a panic can be caught.
pub fn parse_guarded(format: usize, file: &[u8]) -> Result<Vec<Item>> {
    thread_local!(static IS_PARSING: Cell<bool> = const { Cell::new(false) });
    // The failure is reported with its file's name, so the usual message would only alarm.
    static QUIETEN: Once = Once::new();
    QUIETEN.call_once(|| {
        let announce = panic::take_hook();
        panic::set_hook(Box::new(move |panic| {
            if !IS_PARSING.get() {
                announce(panic);
            }
        }));
    });
    IS_PARSING.set(true);
    let outcome = panic::catch_unwind(|| parse(format, file));
    IS_PARSING.set(false);
    outcome.unwrap_or(Err(Error::ParserStopped))
}

impl FileReport {
    fn skip(&mut self, line: u32, reason: impl Into<String>) {
        self.skipped.push(Problem { line, reason: reason.into() });
    }

    fn remark(&mut self, line: u32, reason: impl Into<String>) {
        self.remarks.push(Problem { line, reason: reason.into() });
    }

    /// Refuses a file whose rows or faults would not fit in memory.
    fn require_room(&self, rows: usize) -> Result<()> {
        match self.skipped.len() + self.remarks.len() {
            0..=2_000_000 => Size { records: rows, text_bytes: 0 }.check(),
            _ => Err(Error::too_large("the number of faulty records", "2 million")),
        }
    }
}

/// For `map_err`: a library's complaint about a file.
fn damaged(cause: impl ToString) -> Error {
    Error::Unreadable(cause.to_string())
}
