use proptest::prelude::*;
use tidemark::random::Random;
use tidemark::text::{Index, Neighbour, Row, Searcher, Sparse};

use crate::support::seeded;

const TERMS: usize = 400;

/// Skewed terms, so that some become dense columns. Eighths sum exactly, in any order, and often tie.
fn vectors(count: usize, random: &mut Random) -> Sparse<f32> {
    let mut vectors = Sparse::default();
    for _ in 0..count {
        let mut terms: Vec<u32> =
            (0..random.below(7)).map(|_| (TERMS as f64).powf(random.fraction()) as u32 - 1).collect();
        terms.sort_unstable();
        terms.dedup();
        vectors.push_row(terms.into_iter().map(|term| (term, (1 + random.below(8)) as f32 / 8.0)));
    }
    vectors
}

fn brute_force(
    documents: &Sparse<f32>,
    query: Row<f32>,
    k: usize,
    weight: impl Fn(usize) -> f32,
) -> Vec<Neighbour> {
    let product = |row: Row<f32>| {
        row.iter()
            .flat_map(|(term, value)| {
                query.iter().filter(move |other| other.0 == term).map(move |other| other.1 * value)
            })
            .sum::<f32>()
    };
    let all = documents.rows().enumerate().map(|(document, row)| Neighbour {
        document: document as u32,
        similarity: product(row) * weight(document),
    });
    let mut all: Vec<Neighbour> = all.filter(|neighbour| neighbour.similarity > 0.0).collect();
    all.sort_by(|one, other| other.similarity.total_cmp(&one.similarity));
    all.truncate(k);
    all
}

proptest! {
    #![proptest_config(seeded(60))]

    #[test]
    fn the_index_finds_what_brute_force_finds(seed in any::<u32>(), count in 1..600usize, k in 1..40usize) {
        let mut random = Random::new(seed);
        let (documents, queries) = (vectors(count, &mut random), vectors(40, &mut random));
        let groups: Vec<u32> = (0..count).map(|_| random.below(4) as u32).collect();
        let mut searcher = Searcher::new(Index::new(TERMS, &documents), k, &groups);
        for query in queries.rows() {
            let weights: Vec<f32> = (0..4).map(|_| random.below(5) as f32 / 4.0).collect();
            searcher.scale_by(&weights);
            let (plain, scaled) = searcher.search(query);
            prop_assert_eq!(plain, brute_force(&documents, query, k, |_| 1.0));
            prop_assert_eq!(scaled, brute_force(&documents, query, k, |document| weights[groups[document] as usize]));
        }
    }
}
