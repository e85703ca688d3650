//! Merging linked groups of documents, the best ranked pair first.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use foldhash::HashMap;

use super::Link;

/// What is known of a group, and when two should merge.
pub(super) trait Group: Default {
    type Rule;

    /// A positive rank, or `None` if they stay apart. `tie` is the summed strength of their links.
    fn rank(&self, other: &Self, tie: f32, rule: &Self::Rule) -> Option<f32>;

    fn absorb(&mut self, other: Self);
}

/// Pairs by rank, in bands about 4% wide. Each merge lowers many ranks a little, and a pair that is
/// still in its band need not be queued again.
#[derive(Default)]
struct Queue(BTreeMap<u32, Vec<(Reverse<u32>, u32, u32)>>);

/// Positive floats order as their bits do.
fn band(rank: f32) -> u32 {
    rank.to_bits() >> 19
}

impl Queue {
    fn push(&mut self, rank: Option<f32>, one: u32, other: u32) {
        if let Some(rank) = rank {
            self.0.entry(band(rank)).or_default().push((
                Reverse(rank.to_bits()),
                one.min(other),
                one.max(other),
            ));
        }
    }

    /// The highest band, best first, whatever the order of pushing.
    fn pop(&mut self) -> Option<(u32, impl Iterator<Item = (u32, u32)> + use<>)> {
        let (band, mut pairs) = self.0.pop_last()?;
        pairs.sort_unstable();
        pairs.dedup();
        Some((band, pairs.into_iter().map(|(_, one, other)| (one, other))))
    }
}

/// For each group, the number of the one that it ended in. Only linked groups merge.
pub(super) fn merge<G: Group>(
    mut groups: Vec<G>,
    links: impl Iterator<Item = Link>,
    rule: &G::Rule,
) -> Vec<u32> {
    let mut ties: Vec<HashMap<u32, f32>> = vec![HashMap::default(); groups.len()];
    for (end, far_end, strength) in links.flat_map(Link::both_ways).filter(|(end, far_end, _)| end != far_end)
    {
        *ties[end as usize].entry(far_end).or_default() += strength;
    }
    let rank = |groups: &[G], one: u32, other: u32, tie| {
        groups[one as usize].rank(&groups[other as usize], tie, rule)
    };
    let mut queue = Queue::default();
    for (one, its_ties) in (0..).zip(&ties) {
        for (&other, &tie) in its_ties.iter().filter(|&(&other, _)| one < other) {
            queue.push(rank(&groups, one, other, tie), one, other);
        }
    }

    let mut merges = Vec::new();
    while let Some((highest, pairs)) = queue.pop() {
        for (one, other) in pairs {
            let current = ties[one as usize].get(&other).and_then(|&tie| rank(&groups, one, other, tie));
            if current.is_none_or(|rank| band(rank) < highest) {
                queue.push(current, one, other);
                continue;
            }
            let (kept, gone) = if ties[one as usize].len() < ties[other as usize].len() {
                (other, one)
            } else {
                (one, other)
            };
            let absorbed = std::mem::take(&mut groups[gone as usize]);
            groups[kept as usize].absorb(absorbed);
            ties[kept as usize].remove(&gone);
            for (neighbour, tie) in std::mem::take(&mut ties[gone as usize])
                .into_iter()
                .filter(|&(neighbour, _)| neighbour != kept)
            {
                let sum = *ties[kept as usize].entry(neighbour).and_modify(|sum| *sum += tie).or_insert(tie);
                ties[neighbour as usize].remove(&gone);
                ties[neighbour as usize].insert(kept, sum);
                queue.push(rank(&groups, kept, neighbour, sum), kept, neighbour);
            }
            merges.push((kept, gone));
        }
    }
    let mut ends: Vec<u32> = (0..groups.len() as u32).collect();
    merges.iter().rev().for_each(|&(kept, gone)| ends[gone as usize] = ends[kept as usize]);
    ends
}
