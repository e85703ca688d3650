//! Texts, PDFs and mails as the rows of one table, so that all else treats them like any other.

use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumCount, EnumString, VariantArray};

use super::{ColumnChoices, FileReport, Imported, Provenance, WrittenDate};
use crate::collection::{Record, Table, TableBuilder};

/// Parts the pages in a text. Unlike a form feed, it is shown as the blank line that it is.
pub const PAGE_BREAK: &str = "\n\u{2003}\n";

#[derive(Clone, Copy, PartialEq, Display, EnumCount, EnumString, VariantArray)]
#[strum(serialize_all = "snake_case")]
pub enum Field {
    File,
    Date,
    DateSource,
    /// The first folder in which the documents' paths differ.
    TopFolder,
    /// The innermost folder. It holds the whole path until all the files have been gathered.
    Folder,
    Category,
    Text,
    Title,
    From,
    To,
    QuotedText,
    AttachedTo,
    MetadataDate,
    NameDate,
    TextDate,
    Format,
}

/// Where a document's date was found.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, EnumString)]
pub enum DateOrigin {
    #[strum(to_string = "header")]
    Header,
    #[strum(to_string = "file name")]
    Name,
    #[strum(to_string = "metadata")]
    Metadata,
    #[strum(to_string = "mail")]
    Mail,
    #[strum(to_string = "opening lines")]
    Text,
    #[strum(to_string = "folder")]
    Folder,
    #[strum(to_string = "user")]
    User,
}

impl Imported {
    /// The columns that name a document's folders, outermost first.
    pub fn folder_columns(&self) -> impl Iterator<Item = usize> {
        let fields = [Field::TopFolder, Field::Folder].into_iter().filter(|_| self.provenance.file.is_some());
        fields.filter_map(|field| self.table.column_named(&field.to_string()))
    }

    /// Where a row's date in a given column was found, if the row is a document's.
    pub fn date_origin(&self, row: usize, column: usize) -> Option<DateOrigin> {
        let chosen = *self.provenance.date_origins.get(row)?;
        match self.table.columns[column].parse().ok()? {
            Field::Date => chosen,
            Field::MetadataDate => Some(DateOrigin::Metadata),
            Field::NameDate => Some(DateOrigin::Name),
            Field::TextDate => Some(DateOrigin::Text),
            Field::Folder => Some(DateOrigin::Folder),
            _ => None,
        }
    }
}

fn cell(record: Record<'_>, field: Field) -> &str {
    record.cell(field as usize)
}

fn folders(path: &str) -> impl Iterator<Item = &str> {
    path.split('/').filter(|folder| !matches!(*folder, "" | "." | ".."))
}

/// Folders below the shared ones, without those such as 2001/03/15 that only give a date.
fn top_folder(path: &str, shared: usize) -> &str {
    let mut in_date = false;
    let mut named = folders(path).enumerate().filter(|&(_, folder)| {
        in_date = WrittenDate::of_folder(folder).is_some() || (in_date && folder.parse::<u8>().is_ok());
        !in_date
    });
    named.find(|&(depth, _)| depth >= shared).map_or("", |(_, folder)| folder)
}

/// What must be known of all the rows before any can be finished.
#[derive(Default)]
struct Survey {
    paths: BTreeSet<String>,
    formats: BTreeSet<String>,
    is_filled: [bool; Field::COUNT],
}

impl Survey {
    fn new(table: &Table) -> Self {
        let mut survey = Self::default();
        table.visit(0..table.rows, |record| {
            survey.paths.insert(cell(record, Field::Folder).into());
            survey.formats.insert(cell(record, Field::Format).into());
            for &field in Field::VARIANTS {
                survey.is_filled[field as usize] |= !cell(record, field).is_empty();
            }
        });
        survey
    }

    /// The depth at which the folders first tell documents apart, if they do.
    fn branching_depth(&self) -> Option<usize> {
        let deepest = self.paths.iter().map(|path| folders(path).count()).max()?;
        (0..deepest).find(|&depth| {
            let mut names =
                self.paths.iter().map(|path| top_folder(path, depth)).filter(|name| !name.is_empty());
            names.next().is_some_and(|first| names.any(|name| name != first))
        })
    }
}

/// Names each row's folders, and drops the columns that no row fills.
pub fn finish(rows: Table) -> Option<Imported> {
    if rows.rows == 0 {
        return None;
    }
    let mut survey = Survey::new(&rows);
    let depth = survey.branching_depth();
    survey.is_filled[Field::TopFolder as usize] = depth.is_some();
    survey.is_filled[Field::Text as usize] = true;
    let fields: Vec<Field> =
        Field::VARIANTS.iter().copied().filter(|&field| survey.is_filled[field as usize]).collect();

    let (mut table, mut attachments, mut date_origins) = (TableBuilder::default(), Vec::new(), Vec::new());
    let (mut last_unattached, mut name) = (0, String::new());
    rows.visit(0..rows.rows, |record| {
        let row = table.rows() as u32;
        match cell(record, Field::AttachedTo) {
            "" => last_unattached = row,
            _ => attachments.push((row, last_unattached)),
        }
        date_origins.push(cell(record, Field::DateSource).parse().ok());
        name = if row == 0 { cell(record, Field::File).into() } else { "Documents".into() };
        let path = cell(record, Field::Folder);
        let cells = fields.iter().map(|&field| match field {
            Field::TopFolder => depth.map_or("", |depth| top_folder(path, depth)),
            Field::Folder => folders(path).last().unwrap_or(""),
            other => cell(record, other),
        });
        table.push(row + 1, cells);
    });

    let place = |field| fields.iter().position(|&other| other == field);
    let first_of = |wanted: &[Field]| {
        Some(wanted.iter().find(|&&field| place(field).is_some()).map_or(String::new(), Field::to_string))
    };
    Some(Imported {
        project: None,
        table: table.finish(fields.iter().map(Field::to_string).collect()),
        report: FileReport {
            name,
            format: Vec::from_iter(survey.formats).join(", "),
            ..FileReport::default()
        },
        hints: ColumnChoices {
            text: vec![Field::Text.to_string()],
            date: first_of(&[Field::Date]),
            label: first_of(&[Field::TopFolder, Field::Category]),
            id: first_of(&[Field::File]),
            ..ColumnChoices::default()
        },
        provenance: Provenance {
            file: place(Field::File),
            date_origins,
            quoted: place(Field::QuotedText),
            attachments,
        },
    })
}
