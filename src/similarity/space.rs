//! Documents as vectors in which what is rare, and what comes early, weighs most.

use foldhash::HashMap;

use crate::collection::DocumentId;
use crate::text::{Counts, Row, Sparse};

/// A word in most of ten documents is not thereby a common word, so rarity is judged as if there
/// were this many more documents.
const UNSEEN_DOCUMENTS: f32 = 100.0;

/// The distinct words of a document that count.
const LONGEST_ROW: usize = 300;

pub struct Space {
    pub width: usize,
    /// Of unit length before the words that no other document has were left out.
    pub vectors: Sparse<f32>,
}

impl Space {
    /// Rows come out in the given order. A word's weight falls by a factor of √2 over the first
    /// `lead` distinct words of its text, and grows with its IDF to the given power.
    pub fn new(counts: &Counts, width: usize, order: &[DocumentId], lead: f32, power: f32) -> Self {
        let mut frequencies = vec![0u32; width];
        counts.rows().flat_map(|row| row.columns).for_each(|&column| frequencies[column as usize] += 1);
        let documents = counts.height() as f32 + UNSEEN_DOCUMENTS;
        let idf = |frequency: u32| libm::powf(libm::logf(documents / frequency.max(1) as f32), power);
        let of_few: Vec<f32> = (0..64).map(idf).collect();
        let of_frequency =
            |frequency: u32| of_few.get(frequency as usize).copied().unwrap_or_else(|| idf(frequency));
        let rarity: Vec<f32> = frequencies.iter().map(|&frequency| of_frequency(frequency)).collect();
        let by_place: Vec<f32> =
            (0..LONGEST_ROW).map(|place| (1.0 + place as f32 / lead).sqrt().recip()).collect();
        let by_count: Vec<f32> = (0..256).map(|count| 1.0 + libm::logf(count as f32)).collect();

        let (mut vectors, mut weights) = (Sparse::default(), Vec::new());
        for &document in order {
            weights.extend(counts.row(document as usize).iter().zip(&by_place).map(
                |((column, count), early)| {
                    (column as u32, by_count[usize::from(count.min(255))] * rarity[column] * early)
                },
            ));
            let length = weights.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
            let shared = weights.drain(..).filter(|&(column, _)| frequencies[column as usize] > 1);
            vectors.push_row(shared.map(|(column, weight)| (column, weight / length)));
        }
        Self { width, vectors }
    }

    /// For counts whose columns are hashes.
    pub fn of_hashed(runs: &[Sparse<u16>], order: &[DocumentId], lead: f32, power: f32) -> Self {
        let (mut columns, mut counts): (HashMap<usize, u32>, _) = (HashMap::default(), Sparse::default());
        for row in runs.iter().flat_map(Sparse::rows) {
            counts.push_row(row.iter().map(|(hash, count)| {
                let next = columns.len() as u32;
                (*columns.entry(hash).or_insert(next), count)
            }));
        }
        Self::new(&counts.into(), columns.len(), order, lead, power)
    }
}

/// One vector spread out, to be multiplied with many others.
pub struct Probe<'a> {
    space: &'a Space,
    held: usize,
    dense: Vec<f32>,
}

impl<'a> Probe<'a> {
    pub fn new(space: &'a Space) -> Self {
        Self { space, held: 0, dense: vec![0.0; space.width] }
    }

    pub fn hold(&mut self, row: usize) {
        let row_of = |row| -> Row<'a, f32> { self.space.vectors.row(row) };
        row_of(self.held).iter().for_each(|(column, _)| self.dense[column] = 0.0);
        row_of(row).iter().for_each(|(column, weight)| self.dense[column] = weight);
        self.held = row;
    }

    #[inline(never)]
    pub fn cosine(&self, row: usize) -> f32 {
        self.space.vectors.row(row).iter().map(|(column, weight)| self.dense[column] * weight).sum()
    }
}
