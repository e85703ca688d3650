//! Reading documents in an order other than the collection's, with each block still unpacked once.

use super::row_ids::id_or_number;
use super::{Collection, DocumentView};
use crate::collection::{ClassId, DocumentId, Record};
use crate::import::Mapping;
use crate::text::fold;

/// `read` is given the documents ascending and without repeats, and answers for each.
fn in_any_order<T: Clone>(documents: &[DocumentId], read: impl FnOnce(&[DocumentId]) -> Vec<T>) -> Vec<T> {
    let mut ascending = documents.to_vec();
    ascending.sort_unstable();
    ascending.dedup();
    let found = read(&ascending);
    documents
        .iter()
        .map(|document| found[ascending.partition_point(|other| other < document)].clone())
        .collect()
}

impl Collection {
    pub fn views_in_order(&self, documents: &[DocumentId]) -> Vec<DocumentView> {
        in_any_order(documents, |ascending| self.views(ascending))
    }

    pub fn citations_in_order(&self, documents: &[DocumentId]) -> Vec<String> {
        in_any_order(documents, |ascending| self.citations(ascending))
    }

    /// The ids that `extract` and `search` print.
    pub fn ids(&self, documents: &[DocumentId]) -> Vec<String> {
        let number = self.row_number();
        self.map_rows(documents, |document, mapping, record| {
            id_or_number(number(document), mapping, record).into()
        })
    }

    /// The inverse of [`ids`](Self::ids). The rows of an export go by [`document_named`](Self::document_named).
    pub fn document_with_id(&self, id: &str) -> Option<DocumentId> {
        let documents: Vec<DocumentId> = self.dataset.documents().collect();
        Some(documents[self.ids(&documents).iter().position(|other| other == id)?])
    }

    pub fn class_named(&self, name: &str) -> Option<ClassId> {
        let place = |is_it: &dyn Fn(&String) -> bool| self.classes.iter().position(is_it);
        place(&|class| class == name)
            .or_else(|| place(&|class| fold(class) == fold(name.trim())))
            .map(|class| ClassId(class as u32))
    }

    /// A mail's text is followed by what it quotes.
    pub fn map_searched_texts<T: Clone>(
        &self,
        documents: &[DocumentId],
        mut map: impl FnMut(&str) -> T,
    ) -> Vec<T> {
        self.map_rows(documents, |_, mapping, record| {
            match mapping.quoted.map_or("", |column| record.cell(column)) {
                "" => map(&mapping.text_of(record)),
                quoted => map(&format!("{}\n{quoted}", mapping.text_of(record))),
            }
        })
    }

    pub fn map_texts<T: Clone>(&self, documents: &[DocumentId], mut map: impl FnMut(&str) -> T) -> Vec<T> {
        self.map_rows(documents, |_, mapping, record| map(&mapping.text_of(record)))
    }

    fn map_rows<T: Clone>(
        &self,
        documents: &[DocumentId],
        mut map: impl FnMut(DocumentId, &Mapping, Record) -> T,
    ) -> Vec<T> {
        in_any_order(documents, |ascending| {
            let mut mapped = Vec::new();
            self.visit(ascending, |place, source, record| {
                mapped.push(map(ascending[place], &self.sources[source].mapping, record))
            });
            mapped
        })
    }
}
