//! The term counts of many texts. They stay in the runs in which they were counted, so that joining
//! and sending them never needs a second copy of the whole.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Row, Sparse};

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Counts {
    runs: Vec<Run>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run {
    first: usize,
    #[serde(with = "super::sparse::as_bytes")]
    rows: Arc<Sparse<u16>>,
}

impl From<Sparse<u16>> for Counts {
    fn from(rows: Sparse<u16>) -> Self {
        Self { runs: vec![Run { first: 0, rows: rows.into() }] }
    }
}

impl Counts {
    pub fn push(&mut self, rows: Sparse<u16>) {
        self.runs.push(Run { first: self.height(), rows: rows.into() });
    }

    /// Adds another's rows, with each term under the number that `terms` gives it.
    pub fn append(&mut self, other: &Self, terms: &[u32]) {
        other.runs.iter().for_each(|run| self.push(Sparse::clone(&run.rows).renumbered(terms)));
    }

    pub fn row(&self, row: usize) -> Row<'_, u16> {
        let run = &self.runs[self.runs.partition_point(|run| run.first <= row) - 1];
        run.rows.row(row - run.first)
    }

    pub fn rows(&self) -> impl ExactSizeIterator<Item = Row<'_, u16>> + Clone {
        (0..self.height()).map(|row| self.row(row))
    }

    pub fn height(&self) -> usize {
        self.runs.last().map_or(0, |run| run.first + run.rows.height())
    }

    /// The number of stored counts.
    pub fn entries(&self) -> usize {
        self.runs.iter().map(|run| run.rows.entries()).sum()
    }
}
