//! Exact nearest neighbours by dot product. Documents are indexed a tile at a time, and a batch of
//! queries goes through each tile together.

use std::ops::Range;

use super::tile::{CommonTerms, Tile, Workspace};
use super::{Neighbour, Row, TopK};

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

#[derive(Clone, Copy)]
pub struct Tiling {
    pub entries: usize,
    /// The tiles that are built once. Any others are built anew for each batch.
    pub kept: usize,
}

impl Tiling {
    const KEPT_ENTRIES: usize = 8 << 20;

    /// A tile has a list for every term, so it must be large where they are many.
    pub fn for_terms(terms: usize) -> Self {
        let entries = (4 * terms).clamp(1 << 18, 1 << 20);
        Self { entries, kept: Self::KEPT_ENTRIES / entries }
    }
}

pub struct Searcher<'a> {
    documents: usize,
    vector_of: VectorOf<'a>,
    tile_entries: usize,
    terms: CommonTerms,
    kept: Vec<Tile>,
}

impl<'a> Searcher<'a> {
    pub fn new(documents: usize, terms: usize, vector_of: VectorOf<'a>, tiling: Tiling) -> Self {
        let terms = CommonTerms::new(documents, terms, vector_of);
        let mut searcher =
            Self { documents, vector_of, tile_entries: tiling.entries, terms, kept: Vec::new() };
        searcher.kept = searcher.other_tiles().take(tiling.kept).collect();
        searcher
    }

    /// Whether a batch costs nothing but its queries.
    pub fn keeps_all(&self) -> bool {
        self.first_not_kept() == self.documents
    }

    fn first_not_kept(&self) -> usize {
        self.kept.last().map_or(0, |tile| tile.documents.end)
    }

    fn other_tiles(&self) -> impl Iterator<Item = Tile> {
        let mut rest = self.first_not_kept()..self.documents;
        std::iter::from_fn(move || {
            let tile = (!rest.is_empty())
                .then(|| Tile::new(rest.clone(), self.tile_entries, &self.terms, self.vector_of))?;
            rest.start = tile.documents.end;
            Some(tile)
        })
    }

    /// Offers each query's collector every document that reaches its floor. It is quickest when the
    /// best lie about the document `near`.
    pub fn search(&self, queries: &mut [(Row<f32>, impl Collector)], near: usize) {
        let mut work = Workspace::default();
        let mut search = |tile: &Tile| {
            queries
                .iter_mut()
                .for_each(|(query, collector)| tile.search(*query, &self.terms, &mut work, collector))
        };
        let mut kept: Vec<&Tile> = self.kept.iter().collect();
        kept.sort_by_key(|tile| tile.documents.start.midpoint(tile.documents.end).abs_diff(near));
        kept.into_iter().for_each(&mut search);
        self.other_tiles().for_each(|tile| search(&tile));
    }
}
