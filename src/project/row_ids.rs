//! How a row is known again after a journey through a spreadsheet.

use foldhash::HashMap;

use super::Collection;
use crate::collection::{DocumentId, Table};
use crate::error::{Error, Result};
use crate::review::as_a_spreadsheet_leaves;

/// Exports get this column, which counts from 1, where the rows have no ids of their own.
pub const ROW_COLUMN: &str = "row_number";

impl Collection {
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

    /// The document with this id, or with this row number where the rows have no ids of their own.
    pub fn document_named(&self, name: &str) -> Option<DocumentId> {
        RowFinder { column: 0, ids: self.own_ids(), documents: self.dataset.documents().end }.find(name)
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
    documents: DocumentId,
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
        Ok(Self { column, ids, documents: target.dataset.documents().end })
    }

    pub fn find(&self, cell: &str) -> Option<DocumentId> {
        let id = as_a_spreadsheet_leaves(cell);
        match &self.ids {
            Some(ids) => ids.get(&id).copied(),
            None => {
                id.parse::<DocumentId>().ok()?.checked_sub(1).filter(|&document| document < self.documents)
            }
        }
    }
}
