//! Merging linked groups of documents, the best ranked pair first.

use std::collections::BinaryHeap;

use foldhash::HashMap;

use super::Link;

/// Each merge lowers the ranks of the merged group a little. A pair that has kept this share of its
/// rank is not queued again, or a large group would cost its whole boundary at every step.
const STILL_FIRST: f32 = 0.97;

/// What is known of a group, and when two should merge.
pub(super) trait Group: Default {
    type Rule;

    /// A positive rank, or `None` if they stay apart. `tie` is the summed strength of their links.
    fn rank(&self, other: &Self, tie: f32, rule: &Self::Rule) -> Option<f32>;

    fn absorb(&mut self, other: Self);
}

/// For each group, the number of the one that it ended in. Only linked groups merge.
pub(super) fn merge<G: Group>(
    mut groups: Vec<G>,
    links: impl Iterator<Item = Link> + Clone,
    rule: &G::Rule,
) -> Vec<u32> {
    let mut ties: Vec<HashMap<u32, f32>> = vec![HashMap::default(); groups.len()];
    for (end, far_end, strength) in links.flat_map(Link::both_ways).filter(|(end, far_end, _)| end != far_end)
    {
        *ties[end as usize].entry(far_end).or_default() += strength;
    }
    // Positive floats order as their bits do, and the numbers break ties whatever the order of pushing.
    let entry = |groups: &[G], ties: &[HashMap<u32, f32>], one: u32, other: u32| {
        let (one, other) = (one.min(other), one.max(other));
        let rank =
            groups[one as usize].rank(&groups[other as usize], *ties[one as usize].get(&other)?, rule)?;
        Some((rank.to_bits(), one, other))
    };
    let pairs = (0..)
        .zip(&ties)
        .flat_map(|(one, its)| its.keys().filter(move |&&other| one < other).map(move |&other| (one, other)));
    let mut queue: BinaryHeap<_> =
        pairs.filter_map(|(one, other)| entry(&groups, &ties, one, other)).collect();

    let mut merges = Vec::new();
    while let Some((queued, one, other)) = queue.pop() {
        let Some(current) = entry(&groups, &ties, one, other) else { continue };
        if f32::from_bits(current.0) < STILL_FIRST * f32::from_bits(queued) {
            queue.push(current);
            continue;
        }
        let (kept, gone) =
            if ties[one as usize].len() < ties[other as usize].len() { (other, one) } else { (one, other) };
        let absorbed = std::mem::take(&mut groups[gone as usize]);
        groups[kept as usize].absorb(absorbed);
        ties[kept as usize].remove(&gone);
        for (neighbour, tie) in
            std::mem::take(&mut ties[gone as usize]).into_iter().filter(|&(neighbour, _)| neighbour != kept)
        {
            let sum = *ties[kept as usize].entry(neighbour).and_modify(|sum| *sum += tie).or_insert(tie);
            ties[neighbour as usize].remove(&gone);
            ties[neighbour as usize].insert(kept, sum);
            queue.extend(entry(&groups, &ties, kept, neighbour));
        }
        merges.push((kept, gone));
    }
    let mut ends: Vec<u32> = (0..groups.len() as u32).collect();
    merges.iter().rev().for_each(|&(kept, gone)| ends[gone as usize] = ends[kept as usize]);
    ends
}
