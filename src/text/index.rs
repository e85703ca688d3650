//! Exact nearest neighbours by dot product.
//!
//! Documents are indexed a tile at a time, and every query goes through a tile while it is in the
//! cache. The terms that most documents have would cost most and tell least, so they are added only
//! where a bound on their part could lift a document among the best.

use std::array::from_fn;

use wide::f32x4;

use super::{Row, Sparse, TopK};

/// The documents handled in one step of a scan: a cache line of sums.
type Strip = [f32x4; 4];
const STRIP: usize = 16;
const ZERO: Strip = [f32x4::ZERO; 4];

/// With a sum for every 16-bit number, adding to one needs no check of bounds.
const TILE_DOCUMENTS: usize = 1 << 16;
type Sums = [f32; TILE_DOCUMENTS];
pub const TILE_ENTRIES: usize = 1 << 20;

/// A term is common if more than one sampled document in this many has it.
const COMMON_ONE_IN: usize = 8;
const DOCUMENTS_SAMPLED: usize = 2_000;
const RARE: u32 = u32::MAX;

/// With fewer postings than one for this many documents, walking them again beats a scan.
const WALK_ONE_IN: usize = 8;

/// Allows for rounding in the bound.
const SLACK: f32 = 0.999;

/// Keeps the best documents for one query.
pub trait Collector {
    /// No similarity below this is wanted. It must be above zero.
    fn floor(&self) -> f32;

    fn offer(&mut self, document: usize, similarity: f32);

    /// For each document, how much of this term's part counts: from 0 to 1.
    fn share(&self, _term: usize) -> impl Fn(usize) -> f32 {
        |_| 1.0
    }
}

impl Collector for TopK {
    fn floor(&self) -> f32 {
        self.floor()
    }

    fn offer(&mut self, document: usize, similarity: f32) {
        self.offer(document, similarity);
    }
}

/// Fills an empty list with a document's terms and their values, none of them negative.
pub type VectorOf<'a> = &'a dyn Fn(usize, &mut Vec<(u32, f32)>);

pub struct Searcher<'a> {
    documents: usize,
    vector_of: VectorOf<'a>,
    tile_entries: usize,
    /// For each term, its place among the common ones.
    columns: Vec<u32>,
    common_terms: usize,
}

struct Tile {
    first: usize,
    documents: usize,
    /// Of the rare terms.
    postings: Sparse<f32>,
    /// For each strip, the values of each common term.
    common: Vec<Strip>,
    /// The length of each document's common part.
    reaches: Vec<Strip>,
}

/// A query's common term, its column and its value.
type Common = (usize, usize, f32);

impl<'a> Searcher<'a> {
    pub fn new(documents: usize, terms: usize, vector_of: VectorOf<'a>, tile_entries: usize) -> Self {
        let (mut columns, mut vector) = (vec![0u32; terms], Vec::new());
        let sample = (0..documents).step_by(documents.div_ceil(DOCUMENTS_SAMPLED).max(1));
        for document in sample.clone() {
            vector_of(document, &mut vector);
            vector.drain(..).for_each(|(term, _)| columns[term as usize] += 1);
        }
        let mut common_terms = 0;
        for column in &mut columns {
            let is_common = *column as usize * COMMON_ONE_IN > sample.len();
            *column = if is_common { common_terms as u32 } else { RARE };
            common_terms += usize::from(is_common);
        }
        Self { documents, vector_of, tile_entries, columns, common_terms }
    }

    /// Offers each query's collector every document that reaches its floor.
    pub fn search(&self, queries: &mut [(Row<f32>, impl Collector)]) {
        let mut strips = vec![ZERO; TILE_DOCUMENTS / STRIP];
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut strips);
        let sums: &mut Sums = sums.try_into().expect("strips divide a tile");
        let (mut first, mut rare, mut common) = (0, Vec::new(), Vec::new());
        while first < self.documents {
            let tile = self.tile_from(first);
            for (query, collector) in queries.iter_mut() {
                self.sort_terms(&tile, *query, &mut rare, &mut common);
                tile.search(&mut rare, &common, sums, collector);
            }
            first += tile.documents;
        }
    }

    /// All the lists are looked up before any is read, so that the waits for memory overlap.
    #[inline(never)]
    fn sort_terms(&self, tile: &Tile, query: Row<f32>, rare: &mut Vec<Rare>, common: &mut Vec<Common>) {
        rare.clear();
        common.clear();
        for (term, value) in query.iter() {
            match self.columns[term] {
                RARE => rare.push((term, tile.postings.range(term), value)),
                column => common.push((term, column as usize, value)),
            }
        }
    }

    #[inline(never)]
    fn tile_from(&self, first: usize) -> Tile {
        let (mut rare, mut common, mut reaches) = (Sparse::default(), Vec::new(), Vec::new());
        let (mut vector, mut entries) = (Vec::new(), 0);
        for place in 0..TILE_DOCUMENTS.min(self.documents - first) {
            if place % STRIP == 0 {
                if entries >= self.tile_entries {
                    break;
                }
                common.resize(common.len() + self.common_terms, ZERO);
                reaches.push(ZERO);
            }
            (self.vector_of)(first + place, &mut vector);
            entries += vector.len();
            let values: &mut [f32] =
                bytemuck::cast_slice_mut(&mut common[place / STRIP * self.common_terms..]);
            let mut square = 0.0;
            rare.push_row(vector.drain(..).filter(|&(term, value)| {
                let column = self.columns[term as usize];
                if column != RARE {
                    values[column as usize * STRIP + place % STRIP] = value;
                    square += value * value;
                }
                column == RARE
            }));
            bytemuck::cast_slice_mut(&mut reaches)[place] = f32::sqrt(square);
        }
        let postings = Sparse::inverted(self.columns.len(), (0..).zip(rare.rows()));
        Tile { first, documents: rare.height(), postings, common, reaches }
    }
}

/// A query's rare term, where its postings lie, and its value.
type Rare = (usize, std::ops::Range<usize>, f32);

fn slot(sums: &mut Sums, document: usize) -> &mut f32 {
    &mut sums[usize::from(document as u16)]
}

// Browsers optimise a hot function only between calls, so the kernels stay out of their callers.
impl Tile {
    /// Finds the sums at zero, and leaves them so.
    #[inline(never)]
    fn search(&self, rare: &mut [Rare], common: &[Common], sums: &mut Sums, collector: &mut impl Collector) {
        let mut visited = 0;
        for (term, range, weight) in rare.iter() {
            let share = collector.share(*term);
            visited += range.len();
            for (document, value) in self.postings.slice(range.clone()).iter() {
                *slot(sums, document) += weight * value * share(self.first + document);
            }
        }
        if common.is_empty() && visited <= self.documents / WALK_ONE_IN {
            self.walk(rare, sums, collector);
        } else {
            self.scan(common, sums, collector);
        }
    }

    /// Collects the sums by going through the query's postings again. Its rarest terms come first,
    /// since their documents raise the floor soonest.
    #[inline(never)]
    fn walk(&self, rare: &mut [Rare], sums: &mut Sums, collector: &mut impl Collector) {
        rare.sort_unstable_by_key(|(_, range, _)| range.len());
        let mut floor = collector.floor();
        for (_, range, _) in rare.iter() {
            for &document in self.postings.slice(range.clone()).columns {
                let similarity = std::mem::take(slot(sums, document as usize));
                if similarity >= floor {
                    collector.offer(self.first + document as usize, similarity);
                    floor = collector.floor();
                }
            }
        }
    }

    /// Collects the sums in one pass over all documents. By Cauchy and Schwarz, the common terms add
    /// at most the product of the two common parts' lengths.
    #[inline(never)]
    fn scan(&self, common: &[Common], sums: &mut Sums, collector: &mut impl Collector) {
        let reach = f32x4::splat(common.iter().map(|&(_, _, value)| value * value).sum::<f32>().sqrt());
        let width = self.common.len() / self.reaches.len();
        let strips: &mut [Strip] = bytemuck::cast_slice_mut(sums);
        let mut floor = f32x4::splat(collector.floor());
        for (place, (stored, reaches)) in strips.iter_mut().zip(&self.reaches).enumerate() {
            let mut sums = std::mem::replace(stored, ZERO);
            if !highest(from_fn(|lane| sums[lane] + reach * reaches[lane])).simd_ge(floor * SLACK).any() {
                continue;
            }
            let (first, columns) = (self.first + place * STRIP, &self.common[place * width..][..width]);
            let last = self.first + self.documents - 1;
            for &(term, column, weight) in common {
                let share = collector.share(term);
                let shares = |lane| f32x4::from_array(from_fn(|one| share(last.min(first + 4 * lane + one))));
                sums = from_fn(|lane| sums[lane] + columns[column][lane] * weight * shares(lane));
            }
            let mut passing = (0..sums.len())
                .fold(0, |mask, lane| mask | sums[lane].simd_ge(floor).to_bitmask() << (4 * lane));
            if passing != 0 {
                let sums: [f32; STRIP] = bytemuck::cast(sums);
                while passing != 0 {
                    let offset = passing.trailing_zeros() as usize % STRIP;
                    collector.offer(first + offset, sums[offset]);
                    passing &= passing - 1;
                }
                floor = f32x4::splat(collector.floor());
            }
        }
    }
}

#[inline(always)]
fn highest([a, b, c, d]: Strip) -> f32x4 {
    a.fast_max(b).fast_max(c.fast_max(d))
}
