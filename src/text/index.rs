//! Exact nearest neighbours by dot product.

use wide::f32x4;

use super::top_k::TopK;
use super::{Neighbour, Row, Sparse};

/// The documents handled in one step of a scan: as many sums as stay in registers.
type Strip = [f32x4; 8];
const STRIP: usize = 32;
const ZERO: Strip = [f32x4::ZERO; 8];

/// A term in more than one document in this many is faster to add as a dense column.
const DENSE_ONE_IN: usize = 8;

/// With fewer postings than one for this many documents, walking them again beats a scan.
const WALK_ONE_IN: usize = 8;

pub struct Index {
    documents: usize,
    postings: Sparse<f32>,
    /// Empty for the terms that are not common.
    dense: Vec<Box<[Strip]>>,
}

fn strips(documents: usize, values: impl Iterator<Item = (usize, f32)>) -> Box<[Strip]> {
    let mut strips = vec![ZERO; documents.div_ceil(STRIP)];
    let flat: &mut [f32] = bytemuck::cast_slice_mut(&mut strips);
    values.for_each(|(document, value)| flat[document] = value);
    strips.into()
}

impl Index {
    pub fn new(terms: usize, vectors: &Sparse<f32>) -> Self {
        let documents = vectors.height();
        let postings = Sparse::inverted(terms, (0..).zip(vectors.rows()));
        let dense = postings.rows().map(|list| {
            if list.len() * DENSE_ONE_IN > documents {
                strips(documents, list.iter())
            } else {
                Box::default()
            }
        });
        Self { documents, dense: dense.collect(), postings }
    }
}

/// Finds, in one pass, the k nearest documents and the k nearest once each similarity is scaled
/// by the weight of its document's group.
pub struct Searcher<'a> {
    index: Index,
    sums: Box<[Strip]>,
    plain: TopK,
    scaled: TopK,
    group_of: &'a [u32],
    /// Empty when no scaled search is wanted.
    group_weights: Vec<f32>,
    /// The weights by document, spread out only when a scan needs them.
    document_weights: Option<Box<[Strip]>>,
}

impl<'a> Searcher<'a> {
    pub fn new(index: Index, k: usize, group_of: &'a [u32]) -> Self {
        Self {
            sums: strips(index.documents, std::iter::empty()),
            index,
            plain: TopK::new(k),
            scaled: TopK::new(k),
            group_of,
            group_weights: Vec::new(),
            document_weights: None,
        }
    }

    /// Sets the weights, from 0 to 1, of the scaled search.
    pub fn scale_by(&mut self, group_weights: &[f32]) {
        self.group_weights = group_weights.to_vec();
        self.document_weights = None;
    }

    /// Returns the plain and the scaled neighbours, best first. Similarities of zero are left out.
    // Browsers optimise a hot function only between calls, so the kernels stay out of their callers.
    #[inline(never)]
    pub fn search(&mut self, query: Row<f32>) -> (&[Neighbour], &[Neighbour]) {
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut self.sums);
        let mut visited = 0;
        for (term, weight) in query.iter() {
            let list = self.index.postings.row(term);
            visited += list.len();
            if self.index.dense[term].is_empty() {
                list.iter().for_each(|(document, value)| sums[document] += weight * value);
            }
        }
        // One dense term is enough to rule out the walk, since WALK_ONE_IN is at least DENSE_ONE_IN.
        if visited <= self.index.documents / WALK_ONE_IN {
            self.walk(query);
        } else {
            self.scan(query);
        }
        self.plain.finish();
        self.scaled.finish();
        (self.plain.best(), self.scaled.best())
    }

    /// The nearest once each term's part is scaled by its own weight for the document's group.
    #[inline(never)]
    pub fn search_by_term<'w>(
        &mut self,
        query: Row<f32>,
        weights_of: impl Fn(usize) -> &'w [f32],
    ) -> &[Neighbour] {
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut self.sums);
        for (term, weight) in query.iter() {
            let weights = weights_of(term);
            for (document, value) in self.index.postings.row(term).iter() {
                sums[document] += weight * value * weights[self.group_of[document] as usize];
            }
        }
        for (place, stored) in self.sums.iter_mut().enumerate() {
            offer_strip(&mut self.scaled, place, std::mem::replace(stored, ZERO));
        }
        self.scaled.finish();
        self.scaled.best()
    }

    /// Collects and clears the sums by going through the query's postings again.
    #[inline(never)]
    fn walk(&mut self, query: Row<f32>) {
        let sums: &mut [f32] = bytemuck::cast_slice_mut(&mut self.sums);
        let scaling = !self.group_weights.is_empty();
        for (term, _) in query.iter() {
            for (document, _) in self.index.postings.row(term).iter() {
                let similarity = std::mem::take(&mut sums[document]);
                self.plain.offer(document, similarity);
                if scaling && similarity >= self.scaled.floor() {
                    self.scaled
                        .offer(document, similarity * self.group_weights[self.group_of[document] as usize]);
                }
            }
        }
    }

    /// Adds the dense columns, and collects and clears the sums, in one pass over all documents.
    #[inline(never)]
    fn scan(&mut self, query: Row<f32>) {
        let columns: Vec<(&[Strip], f32x4)> = query
            .iter()
            .map(|(term, weight)| (&*self.index.dense[term], f32x4::splat(weight)))
            .filter(|(column, _)| !column.is_empty())
            .collect();
        if self.document_weights.is_none() && !self.group_weights.is_empty() {
            let weights = self.group_of.iter().map(|&group| self.group_weights[group as usize]);
            self.document_weights = Some(strips(self.index.documents, weights.enumerate()));
        }
        for (place, stored) in self.sums.iter_mut().enumerate() {
            let mut sums = std::mem::replace(stored, ZERO);
            for &(column, weight) in &columns {
                let values = &column[place];
                sums = std::array::from_fn(|lane| sums[lane] + weight * values[lane]);
            }
            offer_strip(&mut self.plain, place, sums);
            if let Some(weights) = &self.document_weights {
                let weights = &weights[place];
                offer_strip(&mut self.scaled, place, std::array::from_fn(|lane| sums[lane] * weights[lane]));
            }
        }
    }
}

#[inline(always)]
fn offer_strip(top: &mut TopK, place: usize, sums: Strip) {
    let floor = f32x4::splat(top.floor());
    let [a, b, c, d, e, f, g, h] = sums;
    let highest = a.fast_max(b).fast_max(c.fast_max(d)).fast_max(e.fast_max(f).fast_max(g.fast_max(h)));
    if !highest.simd_ge(floor).any() {
        return;
    }
    let mut passing =
        (0..sums.len()).fold(0, |mask, lane| mask | sums[lane].simd_ge(floor).to_bitmask() << (4 * lane));
    let sums: [f32; STRIP] = bytemuck::cast(sums);
    while passing != 0 {
        let offset = passing.trailing_zeros() as usize;
        top.offer(place * STRIP + offset, sums[offset]);
        passing &= passing - 1;
    }
}
