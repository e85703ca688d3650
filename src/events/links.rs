//! `auto`: a graph of near documents, and the events in it.

use serde::{Deserialize, Serialize};

use super::{Clustering, Reason, Stories, long_stories, short_stories};
use crate::collection::{Dataset, DocumentId};
use crate::similarity::{Comparison, Focus, Pair, Times};
use crate::text::Sparse;

/// Weaker links add nothing, and most pairs have one.
const LEAST_STRENGTH: f32 = 0.02;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub(super) struct Link {
    pub ends: [DocumentId; 2],
    pub strength: f32,
}

impl Link {
    pub fn both_ways(self) -> [(DocumentId, DocumentId, f32); 2] {
        [(self.ends[0], self.ends[1], self.strength), (self.ends[1], self.ends[0], self.strength)]
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Links {
    pub stories: Stories,
    links: Vec<Link>,
    days: Vec<Option<i32>>,
    /// Kept for stories of months alone.
    names: Sparse<f32>,
}

impl Links {
    pub fn new(dataset: &Dataset, names: &[Sparse<u16>], times: &[Times], stories: Stories) -> Self {
        let days: Vec<Option<i32>> = times.iter().map(Times::day).collect();
        let strength = |pair: &Pair| match stories {
            Stories::Days => pair.evidence.chance(),
            Stories::Months => {
                let apart = days[pair.earlier as usize]
                    .zip(days[pair.later as usize])
                    .map_or(0, |(one, other)| one.abs_diff(other));
                (pair.cosines[0] + pair.cosines[1]) / 2.0 / (1.0 + apart as f32 / 365.0)
            }
        };
        let comparison = Comparison::new(
            dataset,
            names,
            times,
            if stories == Stories::Days { Focus::DAYS } else { Focus::MONTHS },
        );
        let mut links = Vec::new();
        comparison.for_each_pair(|pair| {
            let link = Link { ends: [pair.earlier, pair.later], strength: strength(&pair) };
            links.extend((link.strength > LEAST_STRENGTH).then_some(link));
        });
        let names = if stories == Stories::Months { comparison.name_vectors() } else { Sparse::default() };
        Self { stories, links, days, names }
    }

    pub fn cluster(&self, tightness: f32) -> Clustering {
        let clusters = match self.stories {
            Stories::Days => short_stories::clusters(&self.links, &self.days, tightness),
            Stories::Months => long_stories::clusters(&self.links, &self.names, tightness),
        };
        let mut reasons = vec![Reason::First; clusters.len()];
        for (end, to, strength) in self.links.iter().copied().flat_map(Link::both_ways) {
            let reason = &mut reasons[end as usize];
            let is_stronger = !matches!(*reason, Reason::Linked { strength: known, .. } if known >= strength);
            if is_stronger && clusters[end as usize] == clusters[to as usize] {
                *reason = Reason::Linked { to, strength };
            }
        }
        Clustering { clusters, reasons }
    }
}
