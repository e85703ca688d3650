//! Documents sorted into events.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::collection::DocumentId;
use crate::text::{Row, Sparse};

pub type EventId = u32;

/// Why a document is in its event.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Reason {
    /// It began its event, or nothing joined it.
    First,
    /// Its strongest link within the event: a chance for stories of days, a likeness for those of months.
    Linked {
        to: DocumentId,
        strength: f32,
    },
    /// Its similarity to the cluster as that stood.
    Similar(f32),
    Moved,
}

/// For each document, a number that it shares with the rest of its event, and why.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Clustering {
    pub clusters: Vec<u32>,
    pub reasons: Vec<Reason>,
}

/// Events numbered from 0 in the order of their first documents.
pub struct Partition {
    pub event_of: Vec<EventId>,
    pub reasons: Vec<Reason>,
    /// The titles that the user gave.
    pub titles: BTreeMap<EventId, String>,
    members: Sparse<()>,
}

impl Partition {
    /// `order` lists the documents by date, and `titles` is by cluster.
    pub(super) fn new(clustering: Clustering, titles: BTreeMap<u32, String>, order: &[DocumentId]) -> Self {
        let mut numbers = vec![None; clustering.clusters.iter().max().map_or(0, |&most| most as usize + 1)];
        let (mut event_of, mut count) = (clustering.clusters, 0);
        for &document in order {
            let cluster = &mut event_of[document as usize];
            *cluster = *numbers[*cluster as usize].get_or_insert_with(|| {
                count += 1;
                count - 1
            });
        }
        let rows = order.iter().map(|&document| {
            (document, Row { columns: std::slice::from_ref(&event_of[document as usize]), values: &[()] })
        });
        let titles = titles
            .into_iter()
            .filter_map(|(cluster, title)| Some(((*numbers.get(cluster as usize)?)?, title)));
        Self {
            members: Sparse::inverted(count as usize, rows),
            titles: titles.collect(),
            event_of,
            reasons: clustering.reasons,
        }
    }

    pub fn events(&self) -> std::ops::Range<EventId> {
        0..self.members.height() as EventId
    }

    /// In order of date.
    pub fn members(&self, event: EventId) -> &[DocumentId] {
        self.members.row(event as usize).columns
    }
}
