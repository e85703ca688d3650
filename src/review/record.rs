//! The user's own labels. They are kept by row and by name, so no setting or reading can detach them.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

/// A row by what its cells hold, wherever it stands and however its columns are read.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct RowKey(u64);

impl RowKey {
    /// `copy` tells apart rows whose cells are all the same.
    pub fn new(hash_of_cells: u64, copy: u32) -> Self {
        // JavaScript and JSON keep 53 bits of a number.
        Self(xxh3_64_with_seed(&copy.to_le_bytes(), hash_of_cells) >> 11)
    }

    /// Its place in a random order, which other rows coming and going do not change.
    pub fn lot(self, seed: u32) -> u64 {
        xxh3_64_with_seed(&self.0.to_le_bytes(), seed.into())
    }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Decision {
    pub label: String,
    /// Whether it went against the classifier, or against the label that the row came with.
    pub overrules: bool,
}

/// Decisions, and the steps that undo them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Ledger {
    decisions: BTreeMap<RowKey, Decision>,
    /// For each step, what its rows had before.
    history: Vec<Vec<(RowKey, Option<Decision>)>>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Audit {
    /// The documents to label blind. Zero before an audit is begun.
    pub size: usize,
    pub seed: u32,
    /// Never trained on, or they could not test the classifier.
    pub answers: Ledger,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Review {
    pub corrections: Ledger,
    /// Labels are accepted unseen, most confident first, for as long as they are expected to be this accurate.
    pub wanted_accuracy: f64,
    /// Rows sent to the back of the queue, each with its turn there.
    pub put_off: BTreeMap<RowKey, u32>,
    pub audit: Audit,
}

impl Default for Review {
    fn default() -> Self {
        Self {
            corrections: Ledger::default(),
            wanted_accuracy: 0.95,
            put_off: BTreeMap::new(),
            audit: Audit::default(),
        }
    }
}

impl Review {
    pub fn put_off(&mut self, row: RowKey) {
        self.put_off.insert(row, self.put_off.values().max().map_or(1, |last| last + 1));
    }
}

impl Ledger {
    pub fn decisions(&self) -> &BTreeMap<RowKey, Decision> {
        &self.decisions
    }

    /// One step, however many rows it has. `None` withdraws a row's decision.
    pub fn record(&mut self, changes: impl IntoIterator<Item = (RowKey, Option<Decision>)>) {
        let step: Vec<_> =
            changes.into_iter().map(|(row, decision)| (row, self.set(row, decision))).collect();
        self.history.extend((!step.is_empty()).then_some(step));
    }

    /// The first row of the step that [`undo`](Self::undo) would take back.
    pub fn last_row(&self) -> Option<RowKey> {
        Some(self.history.last()?[0].0)
    }

    pub fn undo(&mut self) {
        for (row, before) in self.history.pop().into_iter().flatten().rev() {
            self.set(row, before);
        }
    }

    /// The labels that rows had before later decisions replaced them.
    pub fn replaced(&self) -> impl Iterator<Item = (RowKey, &str)> {
        self.history
            .iter()
            .flatten()
            .filter_map(|(row, before)| Some((*row, before.as_ref()?.label.as_str())))
    }

    fn set(&mut self, row: RowKey, decision: Option<Decision>) -> Option<Decision> {
        match decision {
            Some(decision) => self.decisions.insert(row, decision),
            None => self.decisions.remove(&row),
        }
    }
}
