//! Where in the user's files does a document stand?

use super::Collection;
use crate::collection::DocumentId;

impl Collection {
    /// The file, and the place in it: "news.csv, line 41". The documents must ascend.
    pub fn citations(&self, documents: &[DocumentId]) -> Vec<String> {
        let mut citations = Vec::new();
        self.visit(documents, |_, source, record| {
            citations.push(format!("{}, line {}", self.sources[source].file.report.name, record.line));
        });
        citations
    }

    /// For many documents, [`citations`](Self::citations) is much cheaper.
    pub fn citation(&self, document: DocumentId) -> String {
        self.citations(&[document]).concat()
    }
}
