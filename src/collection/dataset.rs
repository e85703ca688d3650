use serde::{Deserialize, Serialize};

use super::ClassId;
use crate::text::{Counts, Key, Row, Token, TokenKind, Wording};
use crate::time::Date;

/// A document's place in its collection.
pub type DocumentId = u32;

/// All that is needed to train and test: one entry a document.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Dataset {
    pub term_count: usize,
    pub class_count: usize,
    pub counts: Counts,
    pub wording: Wording,
    pub dates: Vec<Option<Date>>,
    pub classes: Vec<Option<ClassId>>,
    /// The first document with the same text; `None` for one with no words.
    pub originals: Vec<Option<DocumentId>>,
}

impl Dataset {
    pub fn documents(&self) -> std::ops::Range<DocumentId> {
        0..self.dates.len() as DocumentId
    }

    /// The documents that can be learned from: those with a label and some text.
    pub fn examples(&self) -> Vec<DocumentId> {
        self.documents()
            .filter(|&document| self.class(document).is_some() && self.original(document).is_some())
            .collect()
    }

    pub fn terms(&self, document: DocumentId) -> Row<'_, u16> {
        self.counts.row(document as usize)
    }

    pub fn tokens(&self, document: DocumentId) -> Vec<&Token> {
        self.wording.tokens(document as usize)
    }

    /// Each of a document's terms, with its key.
    pub fn term_keys(&self, document: DocumentId) -> Vec<(usize, Key)> {
        let terms = self.tokens(document).into_iter().filter(|token| token.kind == TokenKind::Term);
        // Both stand in the order of the text.
        let keys: indexmap::IndexSet<Key, foldhash::fast::RandomState> =
            terms.map(|token| token.stem).collect();
        self.terms(document).iter().map(|(term, _)| term).zip(keys).collect()
    }

    pub fn date(&self, document: DocumentId) -> Option<Date> {
        self.dates[document as usize]
    }

    /// Files are mostly in order of date, so going by runs saves most conversions of dates.
    pub fn runs_of_one_date<'a>(
        &self,
        documents: &'a [DocumentId],
    ) -> impl Iterator<Item = (Option<Date>, &'a [DocumentId])> {
        documents
            .chunk_by(|&one, &other| self.date(one) == self.date(other))
            .map(|run| (self.date(run[0]), run))
    }

    pub fn class(&self, document: DocumentId) -> Option<ClassId> {
        self.classes[document as usize]
    }

    /// The class of one of the [`examples`](Self::examples).
    pub fn gold(&self, example: DocumentId) -> ClassId {
        self.class(example).expect("examples have labels")
    }

    pub fn original(&self, document: DocumentId) -> Option<DocumentId> {
        self.originals[document as usize]
    }

    pub fn is_duplicate(&self, document: DocumentId) -> bool {
        self.original(document).is_some_and(|original| original != document)
    }

    pub fn class_sizes(&self, documents: impl IntoIterator<Item = DocumentId>) -> Vec<u32> {
        let mut sizes = vec![0; self.class_count];
        documents
            .into_iter()
            .filter_map(|document| self.class(document))
            .for_each(|class| sizes[class.index()] += 1);
        sizes
    }
}
