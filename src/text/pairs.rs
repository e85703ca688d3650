//! Exact nearest neighbours among short texts, such as headlines.
//!
//! Nearly all that share a term with a query share just one, and of those only the top of the
//! term's list can be among the best. The few that share more are looked up by pairs of terms.

use foldhash::HashMap;

use super::index::VectorOf;
use super::{Collector, Neighbour, Row, Sparse};

/// How many documents are taken from one term's list before the lists are compared again.
const STEP: usize = 48;

pub(super) struct PairIndex {
    /// For each term, its documents, by falling value.
    singles: Sparse<f32>,
    /// Only the pairs that some query has are indexed.
    pair_numbers: HashMap<u64, u32>,
    /// For each pair, its documents, with the values of its lower term and its higher.
    pairs: Sparse<[f32; 2]>,
    documents: usize,
}

/// What a search works in.
pub(super) struct PairWorkspace {
    /// For each document, its place in `found` plus one. All zero between searches.
    places: Vec<u32>,
    found: Vec<Neighbour>,
    /// For each that was found, the first of the query's terms that it has.
    first_terms: Vec<usize>,
}

fn key_of(one: u32, other: u32) -> u64 {
    u64::from(one.min(other)) << 32 | u64::from(one.max(other))
}

#[inline(always)]
fn for_each_pair<T: Copy>(items: &[T], mut visit: impl FnMut(T, T)) {
    for (place, &one) in items.iter().enumerate() {
        items[place + 1..].iter().for_each(|&other| visit(one, other));
    }
}

impl PairIndex {
    #[inline(never)]
    pub fn new(documents: usize, terms: usize, vector_of: VectorOf, queries: &Sparse<f32>) -> Self {
        let mut pair_numbers = HashMap::default();
        for query in queries.rows() {
            for_each_pair(query.columns, |one, other| {
                let next = pair_numbers.len() as u32;
                pair_numbers.entry(key_of(one, other)).or_insert(next);
            });
        }
        let (mut singles, mut pairs) = (Sparse::default(), Sparse::default());
        let (mut vector, mut own_pairs) = (Vec::new(), Vec::new());
        for document in 0..documents {
            vector_of(document, &mut vector);
            for_each_pair(&vector, |one, other| {
                let values = if one.0 < other.0 { [one.1, other.1] } else { [other.1, one.1] };
                own_pairs.push((key_of(one.0, other.0), values));
            });
            pairs.push_row(
                own_pairs.drain(..).filter_map(|(key, values)| Some((*pair_numbers.get(&key)?, values))),
            );
            singles.push_row(vector.drain(..));
        }
        let singles = Sparse::inverted(terms, (0..).zip(singles.rows())).by_falling_value();
        let pairs = Sparse::inverted(pair_numbers.len(), (0..).zip(pairs.rows()));
        Self { singles, pair_numbers, pairs, documents }
    }

    pub fn workspace(&self) -> PairWorkspace {
        PairWorkspace { places: vec![0; self.documents], found: Vec::new(), first_terms: Vec::new() }
    }

    pub fn search(&self, query: Row<f32>, work: &mut PairWorkspace, collector: &mut impl Collector) {
        self.find_pairs(query, work, collector);
        collector.offer(&work.found);
        self.offer_singles(query, &work.places, collector);
        work.found.drain(..).for_each(|found| work.places[found.document as usize] = 0);
        work.first_terms.clear();
    }

    /// A document's sum is made of the pairs that start with its first term, so it adds up in the query's order.
    #[inline(never)]
    fn find_pairs(&self, query: Row<f32>, work: &mut PairWorkspace, collector: &impl Collector) {
        let terms: Vec<(usize, f32)> = query.iter().collect();
        // All the lists are looked up before any is read, so that the waits for memory overlap.
        let mut numbers = Vec::with_capacity(terms.len() * terms.len() / 2);
        for_each_pair(&terms, |first, second| {
            numbers.push((first, second, self.pair_numbers[&key_of(first.0 as u32, second.0 as u32)]));
        });
        let lists: Vec<_> = numbers
            .into_iter()
            .map(|(first, second, pair)| (first, second, self.pairs.row(pair as usize)))
            .collect();
        for ((first, first_weight), (second, second_weight), list) in lists {
            let (first_share, second_share) = (collector.share(first), collector.share(second));
            for (document, [lower, higher]) in list.iter() {
                let (first_value, second_value) =
                    if first < second { (lower, higher) } else { (higher, lower) };
                let part = second_weight * second_value * second_share(document);
                match (work.places[document] as usize).checked_sub(1) {
                    Some(place) if work.first_terms[place] == first => work.found[place].similarity += part,
                    Some(_) => {}
                    None => {
                        let similarity = first_weight * first_value * first_share(document) + part;
                        work.found.push(Neighbour { document: document as u32, similarity });
                        work.first_terms.push(first);
                        work.places[document] = work.found.len() as u32;
                    }
                }
            }
        }
    }

    /// Goes down whichever term's list offers most, until that is below the floor.
    #[inline(never)]
    fn offer_singles(&self, query: Row<f32>, places: &[u32], collector: &mut impl Collector) {
        let mut lists: Vec<_> =
            query.iter().map(|(term, weight)| (term, weight, self.singles.row(term))).collect();
        let head = |(_, weight, list): &(usize, f32, Row<f32>)| {
            list.values.first().map_or(0.0, |value| weight * value)
        };
        let mut found = [Neighbour { document: 0, similarity: 0.0 }; STEP];
        while let Some(best) =
            lists.iter_mut().reduce(|best, other| if head(other) > head(best) { other } else { best })
            && let floor = collector.floor(&(0..self.documents))
            && head(best) >= floor
        {
            let (term, weight, list) = best;
            let count = list.values.iter().take(STEP).take_while(|&value| *weight * value >= floor).count();
            let share = collector.share(*term);
            for (found, (document, value)) in found.iter_mut().zip(list.split_off_front(count).iter()) {
                // One that has a pair was offered with its whole sum, and no collector keeps a zero.
                let part = f32::from(places[document] == 0) * *weight * value * share(document);
                *found = Neighbour { document: document as u32, similarity: part };
            }
            drop(share);
            collector.offer(&found[..count]);
        }
    }
}
