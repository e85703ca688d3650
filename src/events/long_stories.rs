//! Stories that run for months. Their ends have few words in common, so well-linked documents first
//! make episodes, and episodes about the same names then make stories.

use foldhash::HashMap;

use super::Link;
use super::merging::{Group, merge};
use crate::text::{Row, Sparse};

/// The likeness under which a link does not count towards an episode.
const EPISODE_LIKENESS: f32 = 0.09;

/// The share of the smaller episode's links that must lead to the other for the two to be one.
const EPISODE_SHARE: f32 = 0.25;

/// A group of this size needs half that share, since a few documents spread their links thinly.
const SMALL_EPISODE: f32 = 20.0;

/// The cosine of two episodes' names that makes them one story, at the default tightness.
const STORY_COSINE: f32 = 0.37;

/// The cosine with a story's names that lets a document move to it.
const LEAST_COSINE_TO_MOVE: f32 = 0.06;
const MOVING_ROUNDS: usize = 2;

#[derive(Default)]
struct Episode {
    size: f32,
    /// The strength of all its documents' links, within it and without.
    volume: f32,
}

impl Group for Episode {
    type Rule = f32;

    fn rank(&self, other: &Self, tie: f32, &share: &f32) -> Option<f32> {
        let size = self.size.min(other.size);
        let least = share * self.volume.min(other.volume) * size / (size + SMALL_EPISODE);
        (tie > least).then(|| tie / (self.volume * other.volume))
    }

    fn absorb(&mut self, other: Self) {
        self.size += other.size;
        self.volume += other.volume;
    }
}

/// The sum of its documents' names. Weights are whole numbers, whose sums do not depend on hash order.
#[derive(Default)]
struct Story {
    names: HashMap<u32, u32>,
    squared_length: u64,
}

fn whole(vector: Row<f32>) -> impl Iterator<Item = (u32, u32)> {
    vector.iter().map(|(name, weight)| (name as u32, (weight * 255.0).round() as u32))
}

impl Story {
    fn all(names: &Sparse<f32>, clusters: &[u32]) -> Vec<Self> {
        let mut stories: Vec<Self> = clusters.iter().map(|_| Self::default()).collect();
        names
            .rows()
            .zip(clusters)
            .for_each(|(vector, &cluster)| stories[cluster as usize].add(whole(vector)));
        stories
    }

    fn add(&mut self, names: impl Iterator<Item = (u32, u32)>) {
        for (name, weight) in names {
            let sum = self.names.entry(name).or_default();
            self.squared_length += u64::from(weight) * (2 * u64::from(*sum) + u64::from(weight));
            *sum += weight;
        }
    }

    fn product(&self, names: impl Iterator<Item = (u32, u32)>) -> u64 {
        names.filter_map(|(name, weight)| Some(u64::from(*self.names.get(&name)?) * u64::from(weight))).sum()
    }
}

fn cosine(product: u64, one_squared: u64, other_squared: u64) -> f32 {
    // A name that only one document has was left out of its vector, so a length is at least that of a document.
    let length = |squared: u64| (squared.max(255 * 255) as f32).sqrt();
    product as f32 / (length(one_squared) * length(other_squared))
}

impl Group for Story {
    type Rule = f32;

    fn rank(&self, other: &Self, _: f32, &least: &f32) -> Option<f32> {
        let (small, large) = if self.names.len() < other.names.len() { (self, other) } else { (other, self) };
        let product = large.product(small.names.iter().map(|(&name, &weight)| (name, weight)));
        Some(cosine(product, self.squared_length, other.squared_length)).filter(|&cosine| cosine > least)
    }

    fn absorb(&mut self, mut other: Self) {
        if self.names.len() < other.names.len() {
            std::mem::swap(self, &mut other);
        }
        self.add(other.names.into_iter());
    }
}

/// The greatest tightness doubles every bar, and the least halves it.
pub(super) fn clusters(links: &[Link], names: &Sparse<f32>, tightness: f32) -> Vec<u32> {
    let strictness = libm::exp2f(2.0 * tightness - 1.0);
    let strong = links.iter().copied().filter(|link| link.strength > EPISODE_LIKENESS * strictness);
    let mut episodes: Vec<Episode> = names.rows().map(|_| Episode { size: 1.0, volume: 0.0 }).collect();
    strong
        .clone()
        .flat_map(Link::both_ways)
        .for_each(|(end, _, strength)| episodes[end as usize].volume += strength);
    let episodes = merge(episodes, strong, &(EPISODE_SHARE * strictness));

    let between =
        links.iter().map(|&link| Link { ends: link.ends.map(|end| episodes[end as usize]), ..link });
    let stories = merge(Story::all(names, &episodes), between, &(STORY_COSINE * strictness));
    let clusters = episodes.iter().map(|&episode| stories[episode as usize]).collect();
    (0..MOVING_ROUNDS)
        .fold(clusters, |clusters, _| moved(&clusters, links, names, LEAST_COSINE_TO_MOVE * strictness))
}

/// Each document goes to the story, among those that it is linked to, whose names are most like its own.
fn moved(clusters: &[u32], links: &[Link], names: &Sparse<f32>, least: f32) -> Vec<u32> {
    let stories = Story::all(names, clusters);
    let mut sizes = vec![0u32; clusters.len()];
    clusters.iter().for_each(|&cluster| sizes[cluster as usize] += 1);
    let both_ways = links.iter().copied().flat_map(Link::both_ways);
    let others = both_ways.map(|(end, far_end, _)| (end, clusters[far_end as usize]));
    // Two lone documents would only change places.
    let mut offers: Vec<(u32, u32)> =
        others.filter(|&(end, story)| story != clusters[end as usize] && sizes[story as usize] > 1).collect();
    offers.sort_unstable();
    offers.dedup();

    let mut moved = clusters.to_vec();
    for offers in offers.chunk_by(|one, other| one.0 == other.0) {
        let document = offers[0].0 as usize;
        let (vector, own) = (names.row(document), &stories[clusters[document] as usize]);
        let (squared, product) = (
            whole(vector).map(|(_, weight)| u64::from(weight).pow(2)).sum::<u64>(),
            own.product(whole(vector)),
        );
        let mut best =
            cosine(product - squared, own.squared_length + squared - 2 * product, squared).max(least);
        for &(_, number) in offers {
            let story = &stories[number as usize];
            let likeness = cosine(story.product(whole(vector)), story.squared_length, squared);
            if likeness > best {
                (best, moved[document]) = (likeness, number);
            }
        }
    }
    moved
}
