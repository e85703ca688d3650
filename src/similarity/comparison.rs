//! Measuring each document against its candidates.

use super::candidates::{Finder, NEIGHBOURS};
use super::known_days::{KnownDays, NEUTRAL_GAP};
use super::space::{Probe, Space};
use super::{Evidence, Times, date_order};
use crate::collection::{Dataset, DocumentId};
use crate::text::Sparse;

const TERM_LEAD: f32 = 40.0;
const NAME_LEAD: f32 = 20.0;

/// How narrowly documents are compared.
#[derive(Clone, Copy)]
pub struct Focus {
    /// The days that make a candidate distant.
    half_life: f32,
    /// The power of IDF. An incident is told by its rarest words, and a long story by those that recur.
    rarity: f32,
}

impl Focus {
    pub const DAYS: Self = Self { half_life: 5.0, rarity: 1.5 };
    pub const MONTHS: Self = Self { half_life: 60.0, rarity: 1.0 };
}

pub struct Pair {
    pub earlier: DocumentId,
    pub later: DocumentId,
    /// The cosines of the names and of the terms.
    pub cosines: [f32; 2],
    pub evidence: Evidence,
}

/// A row that may tell the same story as another.
#[derive(Clone, Copy)]
struct Candidate {
    row: u32,
    cosines: [f32; 2],
}

impl Candidate {
    fn likeness(&self) -> f32 {
        ((self.cosines[0] + self.cosines[1]) / 2.0).sqrt()
    }
}

/// What a document's candidates say of it.
struct Surroundings {
    /// How alike one of the last candidates is, which is what chance gives in its part of the collection.
    background: f32,
    best: f32,
}

impl Surroundings {
    /// The background is bounded, since in a large event even the last is no chance.
    const BACKGROUNDS: (f32, f32) = (0.1, 0.34);

    fn of(candidates: &[Candidate]) -> Self {
        let mut likenesses: Vec<f32> = candidates.iter().map(Candidate::likeness).collect();
        likenesses.sort_unstable_by(|one, other| other.total_cmp(one));
        let nth = |place: usize| likenesses.get(place).copied().unwrap_or(0.0);
        Self { background: nth(NEIGHBOURS - 2).clamp(Self::BACKGROUNDS.0, Self::BACKGROUNDS.1), best: nth(0) }
    }
}

/// Its rows are the documents in order of date.
pub struct Comparison<'a> {
    dataset: &'a Dataset,
    times: &'a [Times],
    order: Vec<DocumentId>,
    names: Space,
    candidates: Vec<Vec<Candidate>>,
}

impl<'a> Comparison<'a> {
    /// `names` holds runs of hashed counts.
    pub fn new(dataset: &'a Dataset, names: &[Sparse<u16>], times: &'a [Times], focus: Focus) -> Self {
        let order = date_order(times);
        let names = Space::of_hashed(names, &order, NAME_LEAD, focus.rarity);
        let terms = Space::new(&dataset.counts, dataset.term_count, &order, TERM_LEAD, focus.rarity);
        let days: Vec<Option<i32>> = order.iter().map(|&document| times[document as usize].day()).collect();
        let mut finder = Finder::new([&names, &terms], &days);
        let mut probes = [Probe::new(&names), Probe::new(&terms)];
        let of_row = |row| {
            probes.iter_mut().for_each(|probe| probe.hold(row));
            let candidate = |other| Candidate {
                row: other as u32,
                cosines: probes.each_ref().map(|probe| probe.cosine(other)),
            };
            finder.next(row, focus.half_life).map(candidate).collect()
        };
        Self { candidates: (0..order.len()).map(of_row).collect(), dataset, times, order, names }
    }

    /// By document.
    pub fn name_vectors(&self) -> Sparse<f32> {
        let (mut rows, mut vectors): (Vec<usize>, _) = ((0..self.order.len()).collect(), Sparse::default());
        rows.sort_unstable_by_key(|&row| self.order[row]);
        for row in rows {
            vectors.push_row(self.names.vectors.row(row).iter().map(|(name, weight)| (name as u32, weight)));
        }
        vectors
    }

    /// Visits each pair of documents in which one is among the other's candidates.
    pub fn for_each_pair(&self, mut visit: impl FnMut(Pair)) {
        let Self { dataset, times, order, candidates, .. } = self;
        let around: Vec<Surroundings> =
            candidates.iter().map(|candidates| Surroundings::of(candidates)).collect();
        let days: Vec<Option<KnownDays>> =
            order.iter().map(|&document| KnownDays::of(&times[document as usize])).collect();
        for (row, own) in candidates.iter().enumerate() {
            for candidate in own {
                let other = candidate.row as usize;
                if other < row && candidates[other].iter().any(|candidate| candidate.row as usize == row) {
                    continue;
                }
                let (earlier, later) = (row.min(other), row.max(other));
                let [gap, back, newer] = match (&days[earlier], &days[later]) {
                    (Some(earlier), Some(later)) => earlier.gaps_to(later),
                    _ => [NEUTRAL_GAP; 3],
                };
                let fewest_terms = dataset.terms(order[row]).len().min(dataset.terms(order[other]).len());
                let evidence = Evidence([
                    candidate.cosines[0].sqrt(),
                    candidate.cosines[1].sqrt(),
                    libm::logf(1.0 + gap as f32),
                    1.0 / (1.0 + back as f32),
                    1.0 / (1.0 + newer as f32),
                    around[row].background + around[other].background,
                    (candidate.likeness() / around[row].best.min(around[other].best)).min(1.0),
                    (1.0 + fewest_terms as f32).sqrt().recip(),
                ]);
                visit(Pair {
                    earlier: order[earlier],
                    later: order[later],
                    cosines: candidate.cosines,
                    evidence,
                });
            }
        }
    }
}
