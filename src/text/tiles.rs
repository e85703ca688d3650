//! Documents are indexed a tile at a time, and a batch of queries goes through each tile together.

use super::index::{Sample, VectorOf};
use super::tile::{CommonTerms, Tile, Workspace};
use super::{Collector, Row};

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
        let entries = (2 * terms).clamp(1 << 17, 1 << 20);
        Self { entries, kept: Self::KEPT_ENTRIES / entries }
    }
}

pub(super) struct Tiles<'a> {
    documents: usize,
    vector_of: VectorOf<'a>,
    tile_entries: usize,
    terms: CommonTerms,
    kept: Vec<Tile>,
}

impl<'a> Tiles<'a> {
    pub fn new(documents: usize, sample: &Sample, vector_of: VectorOf<'a>, tiling: Tiling) -> Self {
        let terms = CommonTerms::new(sample);
        let mut tiles = Self { documents, vector_of, tile_entries: tiling.entries, terms, kept: Vec::new() };
        tiles.kept = tiles.other_tiles().take(tiling.kept).collect();
        tiles
    }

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
