use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Budget, Candidate, Shape};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::drift::{Factor, FactorOptions, History, POWERS, term_levels};
use crate::error::Result;
use crate::text::{Row, Weigher, Weighting};
use crate::time::{Date, Timeline, Unit};

/// What Rocchio and KNN make of the factor.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FactorShape {
    /// As the paper measures it.
    #[default]
    Measured,
    /// Flatter or sharper, whichever does best in validation.
    Fitted,
    /// Flatter for the terms that keep their class, and sharper for those that change.
    PerTerm,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct ModelOptions {
    pub unit: Unit,
    pub weighting: Weighting,
    pub factor: FactorOptions,
    pub shape: FactorShape,
    /// Chosen by validation when not given.
    pub k: Option<usize>,
    pub budget: Budget,
    pub seed: u32,
}

/// λ for each slot of the training timeline.
pub(super) struct TimeWeights {
    /// One list for all terms, or one for each level of term.
    pub by_level: Vec<Vec<f32>>,
}

impl TimeWeights {
    pub fn bytes(&self) -> usize {
        self.by_level.iter().map(|weights| size_of_val(&weights[..])).sum()
    }

    pub fn common(&self) -> Option<&[f32]> {
        (self.by_level.len() == 1).then(|| self.by_level[0].as_slice())
    }
}

/// The training documents, and all that is fitted before a classifier is.
pub(super) struct Training<'a> {
    pub(super) weigher: Weigher,
    pub(super) counts: Vec<Row<'a, u16>>,
    pub(super) term_count: usize,
    pub(super) classes: Vec<ClassId>,
    pub(super) class_sizes: Vec<u32>,
    /// Each document's slot. Undated documents share one more, after the timeline's last.
    pub(super) slots: Vec<u32>,
    pub(super) seed: u32,
    slot_sizes: Vec<u32>,
    time: Option<(Timeline, Factor)>,
    /// Empty unless a candidate has a factor for each term.
    levels: Vec<u8>,
}

impl<'a> Training<'a> {
    /// Unless a candidate uses the factor, every document is taken as undated and no factor is fitted.
    pub fn new(
        dataset: &'a Dataset,
        documents: &[DocumentId],
        options: ModelOptions,
        candidates: &[Candidate],
    ) -> Result<Self> {
        let use_time = candidates.iter().any(|candidate| candidate.method.uses_factor());
        let counts: Vec<_> = documents.iter().map(|&document| dataset.terms(document)).collect();
        let weigher = Weigher::fit(options.weighting, dataset.term_count, counts.iter().copied());
        let history = use_time.then(|| History::new(dataset, documents, options.unit)).transpose()?;
        let is_per_term = candidates.iter().any(|candidate| candidate.factor == Shape::PerTerm);
        let levels = history
            .as_ref()
            .filter(|_| is_per_term)
            .map(|history| term_levels(history, options.factor, dataset.term_count));
        let time = history
            .map(|history| (Factor::fit(&history, options.factor), history))
            .map(|(factor, history)| (history.timeline, factor));
        let undated = time.as_ref().map_or(0, |(timeline, _)| timeline.moments().len());
        let mut training = Self {
            counts,
            weigher,
            term_count: dataset.term_count,
            classes: documents.iter().map(|&document| dataset.gold(document)).collect(),
            class_sizes: dataset.class_sizes(documents.iter().copied()),
            slots: Vec::with_capacity(documents.len()),
            seed: options.seed,
            slot_sizes: vec![0; undated + 1],
            time,
            levels: levels.unwrap_or_default(),
        };
        for (date, alike) in dataset.runs_of_one_date(documents) {
            let slot = training.reference_of(date).unwrap_or(undated);
            training.slots.extend(alike.iter().map(|_| slot as u32));
            training.slot_sizes[slot] += alike.len() as u32;
        }
        Ok(training)
    }

    /// Fills an empty list. Vectors are made as they are needed, since together they outweigh the collection.
    pub(super) fn vector(&self, document: usize, vector: &mut Vec<(u32, f32)>) {
        self.weigher.weigh(self.counts[document], vector);
    }

    /// A document's reference moment: the nearest one that has training documents, so that a date
    /// in a gap or beyond the span never gets weights that are all zero.
    pub(super) fn reference_of(&self, date: Option<Date>) -> Option<usize> {
        self.time.as_ref()?.0.nearest_slot(date?)
    }

    /// Undated training documents get the mean weight of the dated ones, and with no reference all
    /// weigh the same.
    pub(super) fn weights_at(&self, reference: Option<usize>, shape: Shape) -> TimeWeights {
        let (Some((timeline, factor)), Some(reference)) = (&self.time, reference) else {
            return TimeWeights { by_level: vec![vec![1.0; self.slot_sizes.len()]] };
        };
        let measured = factor.weights(timeline, reference);
        let raised = |power: f32| {
            let mut weights: Vec<f32> = measured.iter().map(|&weight| libm::powf(weight, power)).collect();
            let sizes = self.slot_sizes[..weights.len()].iter().map(|&size| size as f32);
            let total: f32 = weights.iter().zip(sizes.clone()).map(|(weight, size)| weight * size).sum();
            weights.push((total / sizes.sum::<f32>()).min(1.0));
            weights
        };
        let by_level = match shape {
            Shape::Power(power) => vec![raised(power)],
            Shape::PerTerm => POWERS.map(raised).into(),
        };
        TimeWeights { by_level }
    }

    /// λ_t for each slot.
    pub(super) fn weights_of<'w>(&self, term: usize, weights: &'w TimeWeights) -> &'w [f32] {
        weights.common().unwrap_or_else(|| &weights.by_level[usize::from(self.levels[term])])
    }

    /// Σ_t λ_t · d_t · d'_t, which is the cosine times λ when all terms have one factor.
    /// The query has a value for every term.
    pub(super) fn weighted_similarity(&self, query: &[f32], document: usize, weights: &TimeWeights) -> f32 {
        let slot = self.slots[document] as usize;
        let mut vector = Vec::new();
        self.vector(document, &mut vector);
        let shared = vector.into_iter().map(|(term, value)| (term as usize, value));
        let shared = shared.filter(|&(term, _)| query[term] > 0.0);
        shared.map(|(term, value)| self.weights_of(term, weights)[slot] * value * query[term]).sum()
    }
}
