//! The user's changes to the events. They name documents, never events, so that they can be made
//! again on whatever another run finds.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Clustering, Partition, Reason};
use crate::collection::DocumentId;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Edit {
    /// Puts documents in the event that holds most of `beside`, or with none of those in a new one.
    Move { documents: Vec<DocumentId>, beside: Vec<DocumentId> },
    /// Names the event that holds most of the documents. An empty title takes a name away.
    Rename { documents: Vec<DocumentId>, title: String },
}

impl Edit {
    /// The same edit with its documents numbered otherwise, and without those that get no number.
    pub fn renumbered(&self, number: impl Fn(u32) -> Option<u32>) -> Self {
        let all = |documents: &[u32]| documents.iter().copied().filter_map(&number).collect();
        match self {
            Self::Move { documents, beside } => Self::Move { documents: all(documents), beside: all(beside) },
            Self::Rename { documents, title } => {
                Self::Rename { documents: all(documents), title: title.clone() }
            }
        }
    }
}

impl Clustering {
    /// The events after the edits. `order` lists the documents by date.
    pub fn edited(mut self, edits: &[Edit], order: &[DocumentId]) -> Partition {
        let mut titles = BTreeMap::new();
        for (edit, unused) in edits.iter().zip(self.clusters.len() as u32..) {
            match edit {
                Edit::Move { documents, beside } => {
                    let (source, target) =
                        (self.holding_most(documents), self.holding_most(beside).unwrap_or(unused));
                    for document in documents.iter().map(|&document| document as usize) {
                        if std::mem::replace(&mut self.clusters[document], target) != target {
                            self.reasons[document] = Reason::Moved;
                        }
                    }
                    let emptied = source
                        .filter(|source| titles.contains_key(source) && !self.clusters.contains(source));
                    if let Some(title) = emptied.and_then(|source| titles.remove(&source)) {
                        titles.entry(target).or_insert(title);
                    }
                }
                Edit::Rename { documents, title } => {
                    titles.extend(self.holding_most(documents).map(|cluster| (cluster, title.clone())));
                    titles.retain(|_, title: &mut String| !title.is_empty());
                }
            }
        }
        Partition::new(self, titles, order)
    }

    fn holding_most(&self, documents: &[DocumentId]) -> Option<u32> {
        let mut counts: BTreeMap<u32, usize> = BTreeMap::new();
        documents
            .iter()
            .for_each(|&document| *counts.entry(self.clusters[document as usize]).or_default() += 1);
        counts.into_iter().rev().max_by_key(|&(_, count)| count).map(|(cluster, _)| cluster)
    }
}
