use std::ops::Range;

use proptest::prelude::*;
use tidemark::random::Random;
use tidemark::text::{Collector, Neighbour, Row, Searcher, Sparse, Tiling, TopK};

use crate::support::seeded;

const TERMS: usize = 400;

/// Skewed terms, so that some are common. Eighths sum exactly, in any order, and often tie.
fn vectors(count: usize, random: &mut Random) -> Sparse<f32> {
    let mut vectors = Sparse::default();
    for _ in 0..count {
        let mut terms: Vec<u32> =
            (0..random.below(7)).map(|_| (TERMS as f64).powf(random.fraction()) as u32 - 1).collect();
        terms.sort_unstable();
        terms.dedup();
        random.shuffle(&mut terms);
        vectors.push_row(terms.into_iter().map(|term| (term, (1 + random.below(8)) as f32 / 8.0)));
    }
    vectors
}

fn brute_force(documents: &Sparse<f32>, query: Row<f32>, k: usize, is_shared: bool) -> Vec<Neighbour> {
    let all = documents.rows().enumerate().map(|(document, row)| {
        let parts = row.iter().flat_map(|(term, value)| {
            let share = if is_shared { share(term, document) } else { 1.0 };
            query.iter().filter(move |other| other.0 == term).map(move |other| other.1 * value * share)
        });
        Neighbour { document: document as u32, similarity: parts.sum() }
    });
    let mut all: Vec<Neighbour> = all.filter(|neighbour| neighbour.similarity > 0.0).collect();
    all.sort_by(|one, other| other.similarity.total_cmp(&one.similarity));
    all.truncate(k);
    all
}

fn share(term: usize, document: usize) -> f32 {
    ((term + 3 * document) % 5) as f32 / 4.0
}

struct Shared(TopK);

impl Collector for Shared {
    fn floor(&self, _: &Range<usize>) -> f32 {
        self.0.floor()
    }

    fn offer(&mut self, found: &[Neighbour]) {
        self.0.offer(found.iter().copied());
    }

    fn share(&self, term: usize) -> impl Fn(usize) -> f32 {
        move |document| share(term, document)
    }
}

fn check(seed: u32, count: usize, k: usize, tiling: Option<Tiling>) {
    let mut random = Random::new(seed);
    let (documents, queries) = (vectors(count, &mut random), vectors(30, &mut random));
    let vector_of = |document, vector: &mut Vec<_>| {
        vector.extend(documents.row(document).iter().map(|(term, value)| (term as u32, value)))
    };
    let mut searcher = match tiling {
        Some(tiling) => Searcher::by_tiles(count, TERMS, &vector_of, tiling),
        None => Searcher::by_pairs(count, TERMS, &vector_of, &queries),
    };
    let mut plain: Vec<_> = queries.rows().map(|query| (query, TopK::new(k))).collect();
    let mut shared: Vec<_> = queries.rows().map(|query| (query, Shared(TopK::new(k)))).collect();
    searcher.search(&mut plain, random.below(count));
    searcher.search(&mut shared, random.below(count));
    for ((query, mut plain), (_, mut shared)) in plain.into_iter().zip(shared) {
        assert_eq!(plain.finish(), brute_force(&documents, query, k, false));
        assert_eq!(shared.0.finish(), brute_force(&documents, query, k, true));
    }
}

#[test]
fn more_documents_than_a_tile_holds_are_all_searched() {
    check(1, 70_000, 30, Some(Tiling { entries: usize::MAX, kept: 1 }));
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_index_finds_what_brute_force_finds(seed in any::<u32>(), count in 1..600usize, k in 1..40usize, entries in 1..2_000usize, kept in 0..6usize) {
        check(seed, count, k, Some(Tiling { entries, kept }));
        check(seed, count, k, None);
    }
}
