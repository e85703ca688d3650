//! Okapi BM25, with the IDF that is never negative.

use crate::text::{Counts, Sparse};

const K1: f32 = 1.2;
const B: f32 = 0.75;

pub struct WordIndex {
    postings: Sparse<u16>,
    /// For each document, k1 (1 - b + b length / mean length).
    saturations: Vec<f32>,
}

impl WordIndex {
    pub fn new(counts: &Counts, terms: usize) -> Self {
        let lengths: Vec<u32> =
            counts.rows().map(|row| row.values.iter().map(|&count| u32::from(count)).sum()).collect();
        let mean = lengths.iter().map(|&length| f64::from(length)).sum::<f64>() / lengths.len() as f64;
        Self {
            postings: Sparse::inverted(terms, (0..).zip(counts.rows())),
            saturations: lengths
                .iter()
                .map(|&length| K1 * (1.0 - B + B * length as f32 / mean as f32))
                .collect(),
        }
    }

    /// A score for each document, which is 0 if it has none of the terms.
    pub fn scores(&self, terms: &[u32]) -> Vec<f32> {
        let mut scores = vec![0.0; self.saturations.len()];
        for list in terms.iter().map(|&term| self.postings.row(term as usize)) {
            let rarity =
                libm::logf(1.0 + ((scores.len() - list.len()) as f32 + 0.5) / (list.len() as f32 + 0.5));
            for (document, count) in list.iter() {
                scores[document] +=
                    rarity * f32::from(count) * (K1 + 1.0) / (f32::from(count) + self.saturations[document]);
            }
        }
        scores
    }
}
