//! How some documents use each term.

use crate::collection::{ClassId, Dataset, DocumentId};
use crate::text::{Row, Sparse};

/// For each term, the class of every document that has it.
pub(super) struct Usage {
    pub documents: u32,
    /// Ascending within each term.
    classes: Sparse<()>,
}

impl Usage {
    pub fn new(dataset: &Dataset, mut documents: Vec<DocumentId>) -> Self {
        documents.sort_by_key(|&document| dataset.gold(document));
        let presence = vec![(); dataset.term_count];
        let rows = documents.iter().map(|&document| {
            let columns = dataset.terms(document).columns;
            (dataset.gold(document).0, Row { columns, values: &presence[..columns.len()] })
        });
        Self { documents: documents.len() as u32, classes: Sparse::inverted(dataset.term_count, rows) }
    }

    /// The documents that have a term.
    pub fn support(&self, term: usize) -> u32 {
        self.classes.row(term).len() as u32
    }

    /// Dominance(t, c).
    pub fn dominance(&self, term: usize, class: ClassId) -> f64 {
        let classes = self.classes.row(term).columns;
        let of_class = classes.partition_point(|&other| other <= class.0)
            - classes.partition_point(|&other| other < class.0);
        of_class as f64 / classes.len().max(1) as f64
    }

    /// The class with most of a term's documents, the first of several.
    pub fn leader(&self, term: usize) -> Option<ClassId> {
        let runs = self.classes.row(term).columns.chunk_by(|one, other| one == other);
        runs.rev().max_by_key(|run| run.len()).map(|run| ClassId(run[0]))
    }

    pub fn dominant(&self, term: usize, alpha: f64) -> Option<ClassId> {
        self.leader(term).filter(|&class| self.dominance(term, class) > alpha)
    }
}
