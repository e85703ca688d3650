//! How a row is known again after a journey through a spreadsheet.

use std::borrow::Cow;

use foldhash::HashMap;

use super::{Collection, Source};
use crate::collection::{DocumentId, Record, Table};
use crate::error::{Error, Result};
use crate::import::Mapping;
use crate::review::as_a_spreadsheet_leaves;

/// Exports get this column, which counts from 1, where the rows have no ids of their own.
pub const ROW_COLUMN: &str = "row_number";

/// A document's id, or else its [row number](Collection::row_number).
pub(super) fn id_or_number<'r>(number: u32, mapping: &Mapping, record: Record<'r>) -> Cow<'r, str> {
    let id = mapping.id.map(|column| record.cell(column)).filter(|id| !id.trim().is_empty());
    id.map_or_else(|| number.to_string().into(), Cow::from)
}

impl Collection {
    /// From 1. Excluded rows count too, so that a document keeps its number.
    pub(super) fn row_number(&self) -> impl Fn(DocumentId) -> u32 {
        let tables = self.shelf.sources.iter().zip(&self.shelf.first_records);
        let left_out = tables.filter(|(source, _)| source.mapping.is_left_out);
        let left_out: Vec<_> =
            left_out.map(|(source, &first)| (first, source.file.table.rows as u32)).collect();
        move |document| {
            let record = self.records[document as usize];
            let earlier = left_out.iter().take_while(|&&(first, _)| first < record);
            1 + record - earlier.map(|(_, rows)| rows).sum::<u32>()
        }
    }

    /// The tables in use with their excluded rows, and the document that each of their rows is.
    pub fn whole_tables(&self) -> (Vec<Source>, Vec<Option<DocumentId>>) {
        let tables = self
            .shelf
            .sources
            .iter()
            .zip(&self.shelf.first_records)
            .filter(|(source, _)| !source.mapping.is_left_out);
        let records = tables.clone().flat_map(|(source, &first)| (first..).take(source.file.table.rows));
        (
            tables.map(|(source, _)| source.clone()).collect(),
            records.map(|record| self.document_at(record)).collect(),
        )
    }

    /// Each document's id, if every one has its own, even once a spreadsheet has read them as numbers.
    pub fn own_ids(&self) -> Option<HashMap<String, DocumentId>> {
        let name = self.id_column()?;
        let columns = self
            .sources
            .iter()
            .map(|source| source.mapping.id.filter(|&column| source.file.table.columns[column] == name));
        let columns: Vec<usize> = columns.collect::<Option<_>>()?;
        // A spreadsheet keeps 15 digits of a number.
        let is_safe =
            |id: &str| !id.is_empty() && (id.len() <= 16 || id.contains(|c: char| !c.is_ascii_digit()));
        let (documents, mut ids) = (self.dataset.documents().collect::<Vec<_>>(), HashMap::default());
        self.visit(&documents, |place, source, record| {
            let id = as_a_spreadsheet_leaves(record.cell(columns[source]));
            ids.extend(is_safe(&id).then_some((id, documents[place])));
        });
        (ids.len() == documents.len()).then_some(ids)
    }

    /// The document that an export names so: by its own id, or else by a row number that counts excluded rows too.
    pub fn document_named(&self, name: &str) -> Option<DocumentId> {
        RowFinder { column: 0, ids: self.own_ids(), by_number: self.whole_tables().1 }.find(name)
    }

    fn has_column(&self, name: &str) -> bool {
        self.sources.iter().any(|source| source.file.table.column_named(name).is_some())
    }

    fn id_column(&self) -> Option<&str> {
        let source = self.sources.first()?;
        Some(&source.file.table.columns[source.mapping.id?])
    }
}

/// Finds the documents that the rows of a returned table stand for.
pub(super) struct RowFinder {
    pub column: usize,
    /// `None` where rows go by their number.
    ids: Option<HashMap<String, DocumentId>>,
    by_number: Vec<Option<DocumentId>>,
}

impl RowFinder {
    pub fn new(target: &Collection, returned: &Table) -> Result<Self> {
        let ids = target
            .own_ids()
            .filter(|_| returned.column_named(ROW_COLUMN).is_none() || target.has_column(ROW_COLUMN));
        let name = target.id_column().filter(|_| ids.is_some()).unwrap_or(ROW_COLUMN);
        let column = returned
            .column_named(name)
            .ok_or_else(|| Error::NoSuchColumn { name: name.into(), columns: returned.columns.join(", ") })?;
        Ok(Self { column, ids, by_number: target.whole_tables().1 })
    }

    pub fn find(&self, cell: &str) -> Option<DocumentId> {
        let id = as_a_spreadsheet_leaves(cell);
        match &self.ids {
            Some(ids) => ids.get(&id).copied(),
            None => *self.by_number.get(id.parse::<usize>().ok()?.checked_sub(1)?)?,
        }
    }
}
