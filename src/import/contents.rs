//! What files hold, gathered into the tables of one collection.

use serde::{Deserialize, Serialize};

use super::{ColumnChoices, DateOrigin, FileProblem, FileReport, Omissions, Size, document_table};
use crate::collection::{Table, TableBuilder};
use crate::error::{Error, Result};
use crate::text::Vocabulary;

const MAX_TABLES: usize = 10_000;

/// A table, read but not yet interpreted.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Imported {
    pub table: Table,
    pub report: FileReport,
    /// What the format itself says of the columns.
    pub hints: ColumnChoices,
    pub provenance: Provenance,
    /// On the first table of a project file, the rest of the project as JSON.
    pub project: Option<String>,
}

/// Where each row is a file or a message, the columns that say where it came from.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Provenance {
    pub file: Option<usize>,
    /// For each row, where its likeliest date was found.
    pub date_origins: Vec<Option<DateOrigin>>,
    /// What a mail quotes of earlier ones.
    pub quoted: Option<usize>,
    /// For each attachment, its row and its mail's.
    pub attachments: Vec<(u32, u32)>,
}

/// All that one file holds, which is much if it is an archive or a mailbox.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Contents {
    pub tables: Vec<Imported>,
    /// A row for each text, page of the web, PDF or mail.
    pub(super) documents: Table,
    pub omissions: Omissions,
}

/// Joins the contents of files that are opened together. A bad file costs only itself.
#[derive(Default)]
pub struct Gatherer {
    tables: Vec<Imported>,
    documents: TableBuilder,
    lone_records: LoneRecords,
    omissions: Omissions,
    first_failure: Option<Error>,
    size: Size,
}

impl Gatherer {
    pub fn add(&mut self, read: Result<Contents>) -> Result<()> {
        let contents = match read {
            Ok(contents) => contents,
            Err(error) => {
                let Error::InFile { file, cause } = &error else { return Err(error) };
                self.omissions.skipped.push(FileProblem::new(file, cause));
                self.first_failure.get_or_insert(error);
                return Ok(());
            }
        };
        self.size.add(&contents.documents);
        self.documents.append(contents.documents);
        self.omissions.append(contents.omissions);
        let is_project = contents.tables.first().is_some_and(|first| first.project.is_some());
        for file in contents.tables {
            self.size.add(&file.table);
            self.tables.extend(if is_project { Some(file) } else { self.lone_records.take_in(file) });
        }
        if self.tables.len() > MAX_TABLES {
            return Err(Error::too_large("The number of tables", MAX_TABLES));
        }
        self.size.check()
    }

    /// Refuses if nothing could be read.
    pub fn finish(mut self) -> Result<(Vec<Imported>, Omissions)> {
        self.tables.extend(self.lone_records.finish());
        self.tables.extend(document_table::finish(self.documents.finish(Vec::new())));
        if !self.tables.is_empty() {
            return Ok((self.tables, self.omissions));
        }
        Err(match (self.first_failure, &self.omissions.skipped[..]) {
            (Some(failure), [_]) => failure,
            (_, []) => Error::NoDocuments,
            (_, all @ [first, ..]) => Error::NothingReadable {
                skipped: all.len(),
                first: format!("{}: {}", first.file, first.reason),
            },
        })
    }
}

/// A folder of JSON files with one record each is one table, not thousands.
#[derive(Default)]
struct LoneRecords {
    first: Option<Imported>,
    columns: Vocabulary,
    table: TableBuilder,
}

impl LoneRecords {
    const FILE_COLUMN: &str = "source file";

    /// Gives back a table that is not such a file.
    fn take_in(&mut self, file: Imported) -> Option<Imported> {
        if file.table.rows != 1 || file.report.format != "JSON" || !file.report.skipped.is_empty() {
            return Some(file);
        }
        self.columns.insert(Self::FILE_COLUMN.into());
        let names = file.table.columns.iter();
        let places: Vec<usize> = names.map(|name| self.columns.insert_full(name.clone()).0).collect();
        file.table.visit(0..1, |record| {
            let mut cells = vec![""; self.columns.len()];
            places.iter().enumerate().for_each(|(column, &place)| cells[place] = record.cell(column));
            cells[0] = &file.report.name;
            self.table.push(record.line, cells.into_iter());
        });
        self.first.get_or_insert(file);
        None
    }

    fn finish(self) -> Option<Imported> {
        let first = self.first?;
        let files = self.table.rows();
        if files == 1 {
            return Some(first);
        }
        Some(Imported {
            table: self.table.finish(self.columns.into_iter().collect()),
            report: FileReport { name: format!("{files} JSON files"), ..first.report },
            provenance: Provenance { file: Some(0), ..Provenance::default() },
            ..Imported::default()
        })
    }
}
