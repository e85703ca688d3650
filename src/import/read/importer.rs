//! Tells each file's format, has it read, and keeps account of what comes of it.

use std::cell::Cell;
use std::io::{BufReader, Read, Seek};

use strum::EnumCount;

use super::bytes::{Allowance, Bytes, Gzipped, Stored};
use super::document::Document;
use super::document_date::Datings;
use super::formats::{self, Reader, TableReader};
use super::opening::{OPENING_BYTES, Opening};
use super::{Item, Parser, damaged, decode};
use crate::collection::TableBuilder;
use crate::error::{Error, Result};
use crate::import::document_table::Field;
use crate::import::{Contents, FileProblem, Imported, Size};
use crate::time::Date;

/// The most archives, mailboxes and mails that may lie one within another.
const MAX_DEPTH: u32 = 16;

/// Where a file lies among the others.
#[derive(Clone)]
pub struct Place {
    /// As it is cited: "mail.zip/inbox.mbox, message 12".
    pub citation: String,
    /// The file's own name. A message has none.
    pub name: String,
    pub folder: String,
    /// The mail that it is attached to, and that mail's date.
    mail: Option<(String, Option<Date>)>,
    depth: u32,
}

impl Place {
    fn at(citation: String) -> Self {
        let path = citation.replace('\\', "/");
        let (folder, name) = path.rsplit_once('/').unwrap_or(("", &path));
        Self { name: name.into(), folder: folder.into(), citation, mail: None, depth: 0 }
    }

    fn below(&self, place: Self) -> Self {
        // An attachment stays in its mail's folder, and so keeps its label.
        let folder = if self.mail.is_some() { self.folder.clone() } else { place.folder };
        Self { folder, mail: self.mail.clone(), depth: self.depth + 1, ..place }
    }

    /// An archive or a mailbox counts as a folder, named without its extension.
    fn as_folder(&self) -> String {
        let name = self.name.trim_end_matches(".gz");
        format!("{}/{}", self.folder, name.rsplit_once('.').map_or(name, |(stem, _)| stem))
    }

    pub fn member(&self, path: &str) -> Self {
        let inner = Self::at(path.into());
        let folder = format!("{}/{}", self.as_folder(), inner.folder);
        self.below(Self { citation: format!("{}/{path}", self.citation), folder, ..inner })
    }

    pub fn message(&self, number: usize) -> Self {
        let citation = format!("{}, message {number}", self.citation);
        self.below(Self { citation, name: String::new(), folder: self.as_folder(), ..self.clone() })
    }

    fn attachment(&self, name: &str, date: Option<Date>) -> Self {
        let citation = format!("{}, attachment {name}", self.citation);
        let mail = Some((self.citation.clone(), date));
        Self { citation, name: name.into(), folder: self.folder.clone(), mail, depth: self.depth + 1 }
    }

    fn is_system_file(&self) -> bool {
        const NAMES: [&str; 4] = [".DS_Store", "Thumbs.db", "desktop.ini", ".gitkeep"];
        NAMES.contains(&self.name.as_str())
            || ["._", "~$", ".~lock."].iter().any(|start| self.name.starts_with(start))
            || self.folder.split('/').any(|folder| matches!(folder, "__MACOSX" | ".git"))
    }
}

pub struct Importer<'a> {
    parser: Parser<'a>,
    pub allowance: &'a Allowance,
    /// Set while the file is read out of turn, which is no progress.
    is_looking_ahead: &'a Cell<bool>,
    documents: TableBuilder,
    contents: Contents,
    size: Size,
}

impl Importer<'_> {
    pub fn read(
        name: &str,
        file: impl Read + Seek,
        parser: Parser,
        progress: &dyn Fn(f64),
    ) -> Result<Contents> {
        let is_looking_ahead = &Cell::new(false);
        let progress = |share| {
            if !is_looking_ahead.get() {
                progress(share);
            }
        };
        let mut file = Stored::new(file, &progress)?;
        let mut importer = Importer {
            parser,
            allowance: &Allowance::for_file_of(file.size().unwrap_or(0)),
            is_looking_ahead,
            documents: TableBuilder::default(),
            contents: Contents::default(),
            size: Size::default(),
        };
        importer.import(&Place::at(name.into()), &mut file)?;
        Ok(Contents { documents: importer.documents.finish(Vec::new()), ..importer.contents })
    }

    /// Takes the outcome of one item in a container, whose failure costs only that item.
    pub fn spare_the_rest(&mut self, place: &Place, outcome: Result<()>) -> Result<()> {
        match outcome {
            Err(Error::ParserNotLoaded) => return Err(Error::ParserNotLoaded),
            Err(error) => self.contents.omissions.skipped.push(FileProblem::new(&place.citation, error)),
            Ok(()) => {}
        }
        Size { records: self.size.records + self.contents.omissions.skipped.len(), ..self.size }.check()
    }

    pub fn looking_ahead<T>(&self, work: impl FnOnce() -> T) -> T {
        self.is_looking_ahead.set(true);
        let outcome = work();
        self.is_looking_ahead.set(false);
        outcome
    }

    pub fn import(&mut self, place: &Place, bytes: &mut dyn Bytes) -> Result<()> {
        if place.is_system_file() {
            self.remark(place, "this is a system file, and was passed over.".into());
            return Ok(());
        }
        if place.depth > MAX_DEPTH {
            return Err(Error::too_large("the nesting of archives and mails", format!("{MAX_DEPTH} levels")));
        }
        let mut start = Vec::new();
        bytes.stream()?.take(OPENING_BYTES as u64).read_to_end(&mut start)?;
        let mut short = start.as_slice();
        let bytes: &mut dyn Bytes = if start.len() < OPENING_BYTES { &mut short } else { bytes };
        if infer::archive::is_gz(&start) {
            let unpacked = Place { depth: place.depth + 1, ..place.clone() };
            return self.import(&unpacked, &mut Gzipped::new(bytes, self.allowance));
        }
        let mut opening = Opening::new(&place.name, &start)?;
        if opening.is_zip() {
            let archive = self.looking_ahead(|| zip::ZipArchive::new(bytes.seekable()?).map_err(damaged))?;
            opening.members = archive.file_names().flatten().map(String::from).collect();
        }
        let (number, format) = formats::recognise(&opening).ok_or_else(|| opening.refusal())?;
        match format.reader {
            Reader::Container(read) => read(self, place, bytes),
            Reader::Table(read) => {
                let file = self.read_table(bytes, &opening, format.name, read)?;
                self.add_table(place, file)
            }
            Reader::Light(read) => self.add_items(place, format.name, read(&bytes.whole()?)?),
            Reader::Heavy(_) => self.parse(place, number, &bytes.whole()?),
        }
    }

    /// Hands a file to the heavy parser of a format.
    pub fn parse(&mut self, place: &Place, format: usize, file: &[u8]) -> Result<()> {
        self.add_items(place, formats::name_of(format), (self.parser)(format, file)?)
    }

    fn read_table(
        &self,
        bytes: &mut dyn Bytes,
        opening: &Opening,
        name: &str,
        read: TableReader,
    ) -> Result<Imported> {
        Size { records: 0, text_bytes: bytes.size().unwrap_or(0) }.check()?;
        let encoding = self.looking_ahead(|| decode::guess_encoding(BufReader::new(bytes.stream()?)))?;
        let mut file = Imported::default();
        (file.report.format, file.report.encoding) = (name.into(), encoding.name().into());
        read(&mut decode::streamed(bytes.stream()?, encoding), &opening.text, &mut file)?;
        Ok(file)
    }

    fn add_items(&mut self, place: &Place, format: &str, items: Vec<Item>) -> Result<()> {
        let mut date = None;
        for item in items {
            match item {
                Item::Table(file) => self.add_table(place, *file)?,
                Item::Document(document) => date = self.add_document(place, format, &document),
                Item::Enclosed { name, items } => {
                    self.add_items(&place.attachment(&name, date), format, items)?
                }
                Item::Remark(remark) => self.remark(place, remark),
                Item::Attachment { name, bytes } => {
                    let attachment = place.attachment(&name, date);
                    let outcome = self.import(&attachment, &mut bytes.as_slice());
                    self.spare_the_rest(&attachment, outcome)?;
                }
            }
        }
        Ok(())
    }

    /// A project's tables stay as they were saved.
    pub fn add_project(&mut self, place: &Place, tables: Vec<Imported>) -> Result<()> {
        // One level is its own compression.
        if place.depth > 1 {
            return Err(Error::ProjectNotAlone);
        }
        self.contents.tables.extend(tables);
        Ok(())
    }

    fn add_table(&mut self, place: &Place, mut file: Imported) -> Result<()> {
        if place.mail.is_some() {
            // An attached spreadsheet is something that was sent, not a list of documents.
            self.add_document(place, &file.report.format, &Document::of_table(&file.table));
            return Ok(());
        }
        match (file.table.rows, file.report.skipped.first()) {
            (0, Some(first)) => return Err(Error::NoReadableRows(file.report.describe(first))),
            (0, None) => return Err(Error::NoRows),
            _ => self.size.add(&file.table),
        }
        file.report.name.clone_from(&place.citation);
        self.contents.tables.push(file);
        Ok(())
    }

    fn add_document(&mut self, place: &Place, format: &str, document: &Document) -> Option<Date> {
        let (mail, mail_date) = place.mail.as_ref().map_or(("", None), |(mail, date)| (mail, *date));
        let datings = Datings::new(document, &place.name, &place.folder, mail_date);
        let (date, source) = datings.best().unzip();
        let dates = [
            (Field::Date, date),
            (Field::MetadataDate, document.stated_date.or(document.created)),
            (Field::NameDate, datings.in_name.or(datings.in_folder)),
            (Field::TextDate, datings.in_text),
        ];
        let dates = dates.map(|(field, date)| (field, date.map(|date| date.to_string()).unwrap_or_default()));
        let others = [
            (Field::File, place.citation.as_str()),
            (Field::DateSource, &source.map(|source| source.to_string()).unwrap_or_default()),
            (Field::Folder, &place.folder),
            (Field::Category, &document.category),
            (Field::Text, &document.text),
            (Field::Title, &document.title),
            (Field::From, &document.from),
            (Field::To, &document.to),
            (Field::QuotedText, &document.quoted),
            (Field::AttachedTo, mail),
            (Field::Format, format),
        ];
        let mut cells = [""; Field::COUNT];
        for (field, cell) in dates.iter().map(|(field, date)| (*field, date.as_str())).chain(others) {
            cells[field as usize] = cell;
        }
        self.size.records += 1;
        self.size.text_bytes += cells.iter().map(|cell| cell.len() as u64).sum::<u64>();
        self.documents.push(0, cells.into_iter());
        date
    }

    fn remark(&mut self, place: &Place, remark: String) {
        self.contents.omissions.remarks.push(FileProblem::new(&place.citation, remark));
    }
}
