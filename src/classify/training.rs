use serde::{Deserialize, Serialize};

use crate::collection::{ClassId, Dataset, DocumentId};
use crate::drift::{Factor, FactorOptions, History};
use crate::error::Result;
use crate::text::{Sparse, Weigher, Weighting};
use crate::time::{Date, Timeline, Unit};

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelOptions {
    pub unit: Unit,
    pub weighting: Weighting,
    pub factor: FactorOptions,
    pub seed: u32,
}

/// The training documents as vectors, and all that is fitted before a classifier is.
pub struct Training {
    pub(super) weigher: Weigher,
    pub(super) vectors: Sparse<f32>,
    pub(super) term_count: usize,
    pub(super) classes: Vec<ClassId>,
    pub(super) class_sizes: Vec<u32>,
    /// Each document's slot. Undated documents share one more, after the timeline's last.
    pub(super) slots: Vec<u32>,
    pub(super) seed: u32,
    slot_sizes: Vec<u32>,
    time: Option<(Timeline, Factor)>,
}

impl Training {
    /// Without `use_time`, every document is taken as undated and no factor is fitted.
    pub fn new(
        dataset: &Dataset,
        documents: &[DocumentId],
        options: ModelOptions,
        use_time: bool,
    ) -> Result<Self> {
        let counts = documents.iter().map(|&document| dataset.terms(document));
        let weigher = Weigher::fit(options.weighting, dataset.term_count, counts.clone());
        let history = use_time.then(|| History::new(dataset, documents, options.unit)).transpose()?;
        let time = history
            .map(|history| (Factor::fit(&history, options.factor), history))
            .map(|(factor, history)| (history.timeline, factor));
        let undated = time.as_ref().map_or(0, |(timeline, _)| timeline.moments().len());
        let mut training = Self {
            vectors: weigher.vectors(counts),
            weigher,
            term_count: dataset.term_count,
            classes: documents.iter().map(|&document| dataset.gold(document)).collect(),
            class_sizes: dataset.class_sizes(documents.iter().copied()),
            slots: Vec::with_capacity(documents.len()),
            seed: options.seed,
            slot_sizes: vec![0; undated + 1],
            time,
        };
        for &document in documents {
            let slot = training.reference_of(dataset.date(document)).unwrap_or(undated);
            training.slots.push(slot as u32);
            training.slot_sizes[slot] += 1;
        }
        Ok(training)
    }

    /// A document's reference moment: the nearest one that has training documents, so that a date
    /// in a gap or beyond the span never gets weights that are all zero.
    pub(super) fn reference_of(&self, date: Option<Date>) -> Option<usize> {
        self.time.as_ref()?.0.nearest_slot(date?)
    }

    /// λ for each slot. Undated training documents get the mean weight of the dated ones, and with
    /// no reference all weigh the same.
    pub(super) fn weights_at(&self, reference: Option<usize>) -> Vec<f32> {
        let (Some((timeline, factor)), Some(reference)) = (&self.time, reference) else {
            return vec![1.0; self.slot_sizes.len()];
        };
        let mut weights = factor.weights(timeline, reference);
        let sizes = self.slot_sizes[..weights.len()].iter().map(|&size| size as f32);
        let total: f32 = weights.iter().zip(sizes.clone()).map(|(weight, size)| weight * size).sum();
        weights.push((total / sizes.sum::<f32>()).min(1.0));
        weights
    }
}
