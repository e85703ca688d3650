use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Row, Sparse};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Weighting {
    /// (1 + ln tf) × (1 + ln((1 + N) / (1 + df))).
    #[default]
    TfIdf,
    /// The raw count.
    Tf,
}

/// Turns counts into vectors of unit length, by what it saw in the training documents.
pub struct Weigher {
    /// Zero for a term that no training document has.
    rarity: Vec<f32>,
    /// The weight of each count, up to the largest that is common.
    small_counts: Vec<f32>,
    weighting: Weighting,
}

impl Weighting {
    fn of_count(self, count: u16) -> f32 {
        match self {
            Self::TfIdf => 1.0 + libm::logf(count.into()),
            Self::Tf => count.into(),
        }
    }
}

impl Weigher {
    pub fn fit<'a>(
        weighting: Weighting,
        terms: usize,
        training: impl ExactSizeIterator<Item = Row<'a, u16>>,
    ) -> Self {
        let documents = training.len() as f32;
        let mut frequencies = vec![0u32; terms];
        training.flat_map(|row| row.columns).for_each(|&term| frequencies[term as usize] += 1);
        let rarity = frequencies.into_iter().map(|frequency| match (frequency, weighting) {
            (0, _) => 0.0,
            (_, Weighting::Tf) => 1.0,
            (_, Weighting::TfIdf) => 1.0 + libm::logf((1.0 + documents) / (1.0 + frequency as f32)),
        });
        let small_counts = (0..64).map(|count| weighting.of_count(count)).collect();
        Self { rarity: rarity.collect(), small_counts, weighting }
    }

    /// Unknown terms are left out, so a document with no known term gives an empty row.
    pub fn vectors<'a>(&self, documents: impl Iterator<Item = Row<'a, u16>>) -> Sparse<f32> {
        let (mut vectors, mut vector) = (Sparse::default(), Vec::new());
        for counts in documents {
            self.weigh(counts, &mut vector);
            vectors.push_row(vector.drain(..));
        }
        vectors
    }

    /// Fills an empty list with one document's vector.
    pub fn weigh(&self, counts: Row<u16>, vector: &mut Vec<(u32, f32)>) {
        vector.extend(
            counts.iter().map(|(term, count)| (term as u32, self.of_count(count) * self.rarity[term])),
        );
        vector.retain(|&(_, weight)| weight > 0.0);
        let length = vector.iter().map(|(_, weight)| weight * weight).sum::<f32>().sqrt();
        vector.iter_mut().for_each(|(_, weight)| *weight /= length);
    }

    fn of_count(&self, count: u16) -> f32 {
        let tabled = self.small_counts.get(usize::from(count)).copied();
        tabled.unwrap_or_else(|| self.weighting.of_count(count))
    }
}
