//! A run of documents, indexed so that it stays in the cache while many queries go through it.
//!
//! The terms that most documents have would cost most and tell least, so they are added only where
//! a bound on their part could lift a document among the best.

use std::array::from_fn;
use std::ops::Range;

use wide::f32x4;

use super::index::{Sample, VectorOf};
use super::{Collector, Neighbour, Row, Sparse};

/// The documents handled in one step of a scan: a cache line of sums.
type Strip = [f32x4; 4];
const STRIP: usize = 16;
const ZERO: Strip = [f32x4::ZERO; 4];

/// With a sum for every 16-bit number, adding to one needs no check of bounds.
const MOST_DOCUMENTS: usize = 1 << 16;
type Sums = [f32; MOST_DOCUMENTS];

const RARE: u32 = u32::MAX;

/// With fewer postings than one for this many documents, walking them again beats a scan.
const WALK_ONE_IN: usize = 8;

/// Allows for rounding in the bound.
const SLACK: f32 = 0.999;

/// How many documents are found before the collector sees them and raises its floor.
const HANDFUL: usize = 128;
type Found = [Neighbour; 2 * HANDFUL];

pub(super) struct CommonTerms {
    /// For each term, its place among the common ones.
    columns: Vec<u32>,
    count: usize,
}

impl CommonTerms {
    pub fn new(sample: &Sample) -> Self {
        let mut count = 0;
        let columns = sample.frequencies.iter().map(|&frequency| {
            let is_common = sample.is_common(frequency);
            count += usize::from(is_common);
            if is_common { count as u32 - 1 } else { RARE }
        });
        Self { columns: columns.collect(), count }
    }
}

pub(super) struct Tile {
    pub documents: Range<usize>,
    /// Of the rare terms.
    postings: Sparse<f32>,
    /// For each strip, the values of each common term.
    common: Vec<Strip>,
    /// The length of each document's common part.
    reaches: Vec<Strip>,
}

/// What a search works in.
pub(super) struct Workspace {
    /// All zero between searches.
    sums: Vec<Strip>,
    found: Box<Found>,
    /// The query's rare terms, where their postings lie, and their values.
    rare: Vec<(usize, Range<usize>, f32)>,
    /// Its common terms, their columns and their values.
    common: Vec<(usize, usize, f32)>,
}

impl Default for Workspace {
    fn default() -> Self {
        let found = Box::new([Neighbour { document: 0, similarity: 0.0 }; 2 * HANDFUL]);
        Self { sums: vec![ZERO; MOST_DOCUMENTS / STRIP], found, rare: Vec::new(), common: Vec::new() }
    }
}

fn each_sum(strips: &mut [Strip]) -> &mut Sums {
    bytemuck::cast_slice_mut(strips).try_into().expect("strips divide a tile")
}

// Browsers optimise a hot function only between calls, so the kernels stay out of their callers.
impl Tile {
    /// Takes the first of the documents, up to about so many entries.
    #[inline(never)]
    pub fn new(
        documents: Range<usize>,
        most_entries: usize,
        terms: &CommonTerms,
        vector_of: VectorOf,
    ) -> Self {
        let (mut rare, mut common, mut reaches) = (Sparse::default(), Vec::new(), Vec::new());
        let (mut vector, mut entries) = (Vec::new(), 0);
        for (place, document) in documents.clone().take(MOST_DOCUMENTS).enumerate() {
            if place % STRIP == 0 {
                if entries >= most_entries {
                    break;
                }
                common.resize(common.len() + terms.count, ZERO);
                reaches.push(ZERO);
            }
            vector_of(document, &mut vector);
            entries += vector.len();
            let values: &mut [f32] = bytemuck::cast_slice_mut(&mut common[place / STRIP * terms.count..]);
            let mut square = 0.0;
            rare.push_row(vector.drain(..).filter(|&(term, value)| {
                let column = terms.columns[term as usize];
                if column != RARE {
                    values[column as usize * STRIP + place % STRIP] = value;
                    square += value * value;
                }
                column == RARE
            }));
            bytemuck::cast_slice_mut(&mut reaches)[place] = f32::sqrt(square);
        }
        let postings = Sparse::inverted(terms.columns.len(), (0..).zip(rare.rows()));
        Self { documents: documents.start..documents.start + rare.height(), postings, common, reaches }
    }

    #[inline(never)]
    pub fn search(
        &self,
        query: Row<f32>,
        terms: &CommonTerms,
        work: &mut Workspace,
        collector: &mut impl Collector,
    ) {
        work.rare.clear();
        work.common.clear();
        // All the lists are looked up before any is read, so that the waits for memory overlap.
        for (term, value) in query.iter() {
            match terms.columns[term] {
                RARE => work.rare.push((term, self.postings.range(term), value)),
                column => work.common.push((term, column as usize, value)),
            }
        }
        let (sums, mut visited) = (each_sum(&mut work.sums), 0);
        for (term, range, weight) in &work.rare {
            let share = collector.share(*term);
            visited += range.len();
            for (place, value) in self.postings.slice(range.clone()).iter() {
                sums[usize::from(place as u16)] += weight * value * share(self.documents.start + place);
            }
        }
        if work.common.is_empty() && visited <= self.documents.len() / WALK_ONE_IN {
            self.walk(work, collector);
        } else {
            self.scan(work, collector);
        }
    }

    /// Collects the sums by going through the query's postings again. Its rarest terms come first,
    /// since their documents raise the floor soonest.
    #[inline(never)]
    fn walk(&self, Workspace { sums, found, rare, .. }: &mut Workspace, collector: &mut impl Collector) {
        rare.sort_unstable_by_key(|(_, range, _)| range.len());
        let (sums, first) = (each_sum(sums), self.documents.start as u32);
        let (mut floor, mut count) = (collector.floor(&self.documents), 0);
        for (_, range, _) in rare.iter() {
            for places in self.postings.slice(range.clone()).columns.chunks(HANDFUL) {
                for &place in places {
                    let similarity = std::mem::take(&mut sums[usize::from(place as u16)]);
                    found[count % found.len()] = Neighbour { document: first + place, similarity };
                    count += usize::from(similarity >= floor);
                }
                if count >= HANDFUL {
                    collector.offer(&found[..std::mem::take(&mut count)]);
                    floor = collector.floor(&self.documents);
                }
            }
        }
        collector.offer(&found[..count]);
    }

    /// Collects the sums in one pass over all documents. By Cauchy and Schwarz, the common terms add
    /// at most the product of the two common parts' lengths.
    #[inline(never)]
    fn scan(&self, Workspace { sums, found, common, .. }: &mut Workspace, collector: &mut impl Collector) {
        let reach = f32x4::splat(common.iter().map(|&(_, _, value)| value * value).sum::<f32>().sqrt());
        let width = self.common.len() / self.reaches.len();
        let floors = |floor: f32| (f32x4::splat(floor), f32x4::splat(floor * SLACK));
        let ((mut floor, mut bound_floor), mut count) = (floors(collector.floor(&self.documents)), 0);
        for (place, (stored, reaches)) in sums.iter_mut().zip(&self.reaches).enumerate() {
            let mut sums = std::mem::replace(stored, ZERO);
            if !highest(from_fn(|lane| sums[lane] + reach * reaches[lane])).simd_ge(bound_floor).any() {
                continue;
            }
            let (first, last) = (self.documents.start + place * STRIP, self.documents.end - 1);
            let columns = &self.common[place * width..][..width];
            for &(term, column, weight) in common.iter() {
                let share = collector.share(term);
                let shares = |lane| f32x4::from_array(from_fn(|one| share(last.min(first + 4 * lane + one))));
                sums = from_fn(|lane| sums[lane] + columns[column][lane] * weight * shares(lane));
            }
            let mut passing = (0..sums.len())
                .fold(0, |mask, lane| mask | sums[lane].simd_ge(floor).to_bitmask() << (4 * lane));
            let sums: [f32; STRIP] = bytemuck::cast(sums);
            while passing != 0 {
                let offset = passing.trailing_zeros() as usize % STRIP;
                found[count % found.len()] =
                    Neighbour { document: (first + offset) as u32, similarity: sums[offset] };
                count += 1;
                passing &= passing - 1;
            }
            if count >= HANDFUL {
                collector.offer(&found[..std::mem::take(&mut count)]);
                (floor, bound_floor) = floors(collector.floor(&self.documents));
            }
        }
        collector.offer(&found[..count]);
    }
}

#[inline(always)]
fn highest([a, b, c, d]: Strip) -> f32x4 {
    a.fast_max(b).fast_max(c.fast_max(d))
}
