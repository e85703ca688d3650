//! Exact nearest neighbours by dot product, by whichever index suits the texts.

use std::ops::Range;

use super::pairs::{PairIndex, PairWorkspace};
use super::tiles::Tiles;
use super::{Neighbour, Row, Sparse, Tiling, TopK};

const DOCUMENTS_SAMPLED: usize = 2_000;
/// A term is common if more than one sampled document in this many has it.
const COMMON_ONE_IN: usize = 5;

/// Indexing a pair takes as long as visiting about this many postings.
const POSTINGS_PER_PAIR: f64 = 12.0;
/// Each may take 24 bytes.
const MOST_PAIRS: f64 = 16e6;

/// Keeps the best documents for one query.
pub trait Collector {
    /// No similarity below this is wanted from these documents. It must be above zero.
    fn floor(&self, among: &Range<usize>) -> f32;

    fn offer(&mut self, found: &[Neighbour]);

    /// For each document, how much of this term's part counts: from 0 to 1.
    fn share(&self, _term: usize) -> impl Fn(usize) -> f32 {
        |_| 1.0
    }
}

impl Collector for TopK {
    fn floor(&self, _: &Range<usize>) -> f32 {
        self.floor()
    }

    fn offer(&mut self, found: &[Neighbour]) {
        self.offer(found.iter().copied());
    }
}

/// Fills an empty list with a document's terms and their values, none of them negative.
pub type VectorOf<'a> = &'a dyn Fn(usize, &mut Vec<(u32, f32)>);

/// How often each term occurs in some of the documents.
pub(super) struct Sample {
    pub frequencies: Vec<u32>,
    documents: usize,
    pairs: f64,
}

fn pairs_among(terms: usize) -> f64 {
    terms as f64 * (terms as f64 - 1.0) / 2.0
}

impl Sample {
    fn new(documents: usize, terms: usize, vector_of: VectorOf) -> Self {
        let (mut sample, mut vector) =
            (Self { frequencies: vec![0; terms], documents: 0, pairs: 0.0 }, Vec::new());
        for document in (0..documents).step_by(documents.div_ceil(DOCUMENTS_SAMPLED).max(1)) {
            vector_of(document, &mut vector);
            sample.documents += 1;
            sample.pairs += pairs_among(vector.len());
            vector.drain(..).for_each(|(term, _)| sample.frequencies[term as usize] += 1);
        }
        sample
    }

    pub fn is_common(&self, frequency: u32) -> bool {
        frequency as usize * COMMON_ONE_IN > self.documents
    }

    fn favours_pairs(&self, documents: usize, queries: &Sparse<f32>) -> bool {
        let scale = documents as f64 / self.documents as f64;
        let pairs = scale * self.pairs + queries.rows().map(|query| pairs_among(query.len())).sum::<f64>();
        let terms = queries.rows().flat_map(|query| query.columns);
        let postings = scale * terms.map(|&term| f64::from(self.frequencies[term as usize])).sum::<f64>();
        pairs <= MOST_PAIRS.min(postings / POSTINGS_PER_PAIR)
            && !self.frequencies.iter().any(|&frequency| self.is_common(frequency))
    }
}

pub struct Searcher<'a>(Index<'a>);

enum Index<'a> {
    Tiles(Tiles<'a>),
    Pairs(PairIndex, PairWorkspace),
}

impl<'a> Searcher<'a> {
    /// It may be asked only these queries.
    pub fn new(documents: usize, terms: usize, vector_of: VectorOf<'a>, queries: &Sparse<f32>) -> Self {
        let sample = Sample::new(documents, terms, vector_of);
        if sample.favours_pairs(documents, queries) {
            Self::by_pairs(documents, terms, vector_of, queries)
        } else {
            Self(Index::Tiles(Tiles::new(documents, &sample, vector_of, Tiling::for_terms(terms))))
        }
    }

    pub fn by_tiles(documents: usize, terms: usize, vector_of: VectorOf<'a>, tiling: Tiling) -> Self {
        Self(Index::Tiles(Tiles::new(
            documents,
            &Sample::new(documents, terms, vector_of),
            vector_of,
            tiling,
        )))
    }

    pub fn by_pairs(documents: usize, terms: usize, vector_of: VectorOf, queries: &Sparse<f32>) -> Self {
        let index = PairIndex::new(documents, terms, vector_of, queries);
        let work = index.workspace();
        Self(Index::Pairs(index, work))
    }

    /// What the collectors that are searched together should hold. Few of them stay in the cache; but
    /// where each batch must index the documents anew, the batches had better be few.
    pub fn batch_bytes(&self) -> usize {
        match &self.0 {
            Index::Pairs(..) => 64 << 10,
            Index::Tiles(tiles) if tiles.keeps_all() => 4 << 20,
            Index::Tiles(_) => 96 << 20,
        }
    }

    /// Offers each query's collector every document that reaches its floor. It is quickest when the
    /// best lie about the document `near`.
    pub fn search(&mut self, queries: &mut [(Row<f32>, impl Collector)], near: usize) {
        match &mut self.0 {
            Index::Tiles(tiles) => tiles.search(queries, near),
            Index::Pairs(index, work) => {
                queries.iter_mut().for_each(|(query, collector)| index.search(*query, work, collector))
            }
        }
    }
}
