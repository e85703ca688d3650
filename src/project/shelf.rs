//! All that the user has opened, of which the collection is what is not left out.

use std::cmp::Reverse;
use std::collections::BTreeMap;
use std::sync::Arc;

use super::amendments::{Amendment, Effect};
use super::{Corrections, Source};
use crate::error::{Error, Result};
use crate::events::Edit;
use crate::import::{ColumnChoices, Imported, Mapping, Omissions, Size};
use crate::text::fold;

/// A row's place among all the rows on the shelf. Unlike a document's, it outlasts exclusions.
pub type RecordId = u32;

#[derive(Clone, Default)]
pub struct Shelf {
    /// Whole, and with those that are left out. New ones go at the end.
    pub sources: Vec<Source>,
    /// For each source, the id of its first row.
    pub(super) first_records: Vec<RecordId>,
    pub omissions: Arc<Omissions>,
    /// In the order in which they were made.
    pub amendments: Vec<Amendment>,
    /// The corrections to documents that are out of the collection for now.
    pub(super) corrections: BTreeMap<RecordId, Corrections>,
    pub(super) event_edits: Vec<Edit>,
}

/// The part of a shelf that makes up a collection.
pub struct InUse {
    /// Without their excluded rows.
    pub sources: Vec<Source>,
    /// For each document.
    pub(super) records: Vec<RecordId>,
}

impl Shelf {
    /// Adds tables, each read by the choices that `choices_for` gives it.
    pub fn add(
        &mut self,
        (tables, omissions): (Vec<Imported>, Omissions),
        choices_for: impl Fn(&Imported) -> ColumnChoices,
    ) -> Result<()> {
        if tables.iter().any(|file| file.project.is_some()) {
            return Err(Error::ProjectNotAlone);
        }
        let files: Vec<Arc<Imported>> = tables.into_iter().map(Arc::new).collect();
        let sheets = files.first().map(|file| choices_for(file).sheets).unwrap_or_default();
        // Tables with the same header are read as one that is in use already, or else as the largest of them.
        let in_use = self.sources.iter().filter(|source| !source.mapping.is_left_out);
        let mut by_header: BTreeMap<&[String], Mapping> =
            in_use.map(|source| (source.file.table.columns.as_slice(), source.mapping.clone())).collect();
        let mut by_size = Vec::from_iter(&files);
        by_size.sort_by_key(|file| Reverse(file.table.rows));
        for file in by_size {
            by_header.entry(&file.table.columns).or_insert_with(|| Mapping::guess(file, &choices_for(file)));
        }
        let sources = files.iter().map(|file| {
            let (columns, own) = (file.table.columns.as_slice(), Mapping::guess(file, &choices_for(file)));
            let has_header = columns.iter().any(|name| !name.starts_with("column "));
            let mapping = if has_header {
                Mapping { date_order: own.date_order, ..by_header[columns].clone() }
            } else {
                own
            };
            Source { file: file.clone(), mapping }
        });
        let mut added: Vec<Source> = sources.collect();
        let workbooks = added.chunk_by_mut(|one, next| {
            one.file.report.sheet.is_some() && one.file.report.name == next.file.report.name
        });
        workbooks.for_each(|workbook| choose_sheets(workbook, &sheets));
        self.label_by_folder(&mut added);
        let mut size = Size::of(self.sources.iter().map(|source| &source.file.table));
        for source in added {
            self.first_records.push(size.records as RecordId);
            size.add(&source.file.table);
            self.sources.push(source);
        }
        Arc::make_mut(&mut self.omissions).append(omissions);
        size.check()
    }

    /// One more folder, added to documents that their folders label, is one more class.
    fn label_by_folder(&self, added: &mut [Source]) {
        let by_folder = |source: &Source| {
            source
                .mapping
                .label
                .is_some_and(|label| source.file.folder_columns().any(|column| column == label))
        };
        for source in added.iter_mut().filter(|_| self.sources.iter().any(by_folder)) {
            source.mapping.label = source.mapping.label.or(source.file.folder_columns().next());
        }
    }

    /// Ascending.
    pub(super) fn excluded(&self) -> Vec<RecordId> {
        let lists = self.amendments.iter().filter(|amendment| amendment.effect == Effect::Exclude);
        let mut excluded: Vec<RecordId> =
            lists.flat_map(|amendment| amendment.records.iter().copied()).collect();
        excluded.sort_unstable();
        excluded
    }

    /// For each document.
    pub(super) fn records_in_use(&self) -> impl Iterator<Item = RecordId> {
        let excluded = self.excluded();
        let tables =
            self.first_records.iter().zip(&self.sources).filter(|(_, source)| !source.mapping.is_left_out);
        let records = tables.flat_map(|(&first, source)| first..first + source.file.table.rows as RecordId);
        records.filter(move |record| excluded.binary_search(record).is_err())
    }

    pub fn in_use(&self) -> Result<InUse> {
        let (excluded, mut in_use) = (self.excluded(), InUse { sources: Vec::new(), records: Vec::new() });
        for (&first, source) in
            self.first_records.iter().zip(&self.sources).filter(|(_, source)| !source.mapping.is_left_out)
        {
            let is_kept = |row: usize| excluded.binary_search(&(first + row as RecordId)).is_err();
            let (whole, before) = (&source.file, in_use.records.len());
            in_use
                .records
                .extend((0..whole.table.rows).filter(|&row| is_kept(row)).map(|row| first + row as RecordId));
            let file = if in_use.records.len() - before == whole.table.rows {
                whole.clone()
            } else {
                let (report, provenance) = (whole.report.clone(), whole.provenance.clone());
                Arc::new(Imported {
                    table: whole.table.filtered(is_kept),
                    report,
                    provenance,
                    ..Imported::default()
                })
            };
            in_use.sources.push(Source { file, mapping: source.mapping.clone() });
        }
        if in_use.records.is_empty() { Err(Error::NothingLeft) } else { Ok(in_use) }
    }
}

/// The sheets that are asked for. Otherwise the visible one with the most in it, and those with the
/// same columns, as where each year has its sheet.
fn choose_sheets(workbook: &mut [Source], wanted: &[String]) {
    let is_wanted = |source: &Source| {
        source
            .file
            .report
            .sheet
            .as_ref()
            .is_some_and(|sheet| wanted.iter().any(|name| fold(name) == fold(sheet)))
    };
    let has_wanted = workbook.iter().any(is_wanted);
    let merit = |source: &&Source| {
        let (file, mapping) = (&source.file, &source.mapping);
        (!file.report.is_hidden, !mapping.text.is_empty(), mapping.date.is_some(), file.table.text_bytes)
    };
    let main = workbook.iter().rev().max_by_key(merit).expect("chunks are not empty").file.clone();
    for source in workbook {
        let is_like_main = source.file.table.columns == main.table.columns
            && source.file.report.is_hidden == main.report.is_hidden;
        source.mapping.is_left_out = !if has_wanted { is_wanted(source) } else { is_like_main };
    }
}
