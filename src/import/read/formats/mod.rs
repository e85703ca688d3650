//! One file a format. Each has a `FORMAT`, and a line in the list below.

use std::io::Read;

use super::Item;
use super::bytes::Bytes;
use super::importer::{Importer, Place};
use super::opening::Opening;
use crate::error::{Error, Result};
use crate::import::Imported;

/// `cargo fmt` does not follow modules that a macro declares, so `scripts/lint` names their files.
macro_rules! register {
    ($($module:ident,)*) => {
        $(mod $module;)*

        const FORMATS: &[Format] = &[$($module::FORMAT),*];
    };
}

// The first that recognises a file reads it, so the least particular come last.
register! {
    project,
    pdf,
    docx,
    odt,
    outlook,
    workbook,
    archive,
    mbox,
    mail,
    json,
    pubmed_xml,
    html,
    markdown,
    medline,
    ris,
    arff,
    bibtex,
    delimited,
    plain,
}

#[derive(Clone, Copy)]
pub struct Format {
    pub name: &'static str,
    pub recognises: fn(&Opening) -> bool,
    pub reader: Reader,
}

/// Fills a table from a stream of UTF-8, given the start of that text.
pub type TableReader = fn(&mut dyn Read, &str, &mut Imported) -> Result<()>;

type WholeReader = fn(&[u8]) -> Result<Vec<Item>>;

#[derive(Clone, Copy)]
pub enum Reader {
    /// Hands the files within it back to the importer.
    Container(fn(&mut Importer, &Place, &mut dyn Bytes) -> Result<()>),
    Table(TableReader),
    Light(WholeReader),
    /// Large, or apt to crash on a bad file, so it runs apart.
    Heavy(WholeReader),
}

/// The formats with their heavy parsers taken out at compile time, so that a program which only
/// recognises those formats does not link them.
static RECOGNISED: [Format; FORMATS.len()] = {
    let mut formats = [FORMATS[0]; FORMATS.len()];
    let mut place = 0;
    while place < formats.len() {
        formats[place] = FORMATS[place];
        if let Reader::Heavy(parser) = &mut formats[place].reader {
            *parser = |_| Err(Error::ParserNotLoaded);
        }
        place += 1;
    }
    formats
};

pub fn recognise(opening: &Opening) -> Option<(usize, &'static Format)> {
    RECOGNISED.iter().enumerate().find(|(_, format)| (format.recognises)(opening))
}

fn number_of(name: &str) -> usize {
    RECOGNISED.iter().position(|format| format.name == name).expect("the format is in the list")
}

pub fn name_of(format: usize) -> &'static str {
    RECOGNISED[format].name
}

pub fn parser_of(format: usize) -> WholeReader {
    match FORMATS[format].reader {
        Reader::Heavy(parser) => parser,
        _ => unreachable!("only heavy formats are handed to a parser"),
    }
}
