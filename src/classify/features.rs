//! The features of the rich SVMs: several views of a text, their copies in time, and the date.

use std::cmp::Reverse;

use foldhash::{HashMap, fast::RandomState};
use indexmap::IndexSet;
use serde::{Deserialize, Serialize};

use super::views::{View, joined};
use super::windows::{DateFeatures, Windows};
use crate::collection::{Dataset, DocumentId};
use crate::text::{Key, Sparse, Token};
use crate::time::Date;

/// What one fit may hold.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Budget {
    /// The values in all training vectors, at 8 bytes each.
    pub entries: usize,
    /// Features times classes, at 8 bytes each while training.
    pub weights: usize,
}

impl Budget {
    /// Leaves room in a worker's 4 GB for the collection, and for sending the weights back.
    pub const WORKER: Self = Self { entries: 120_000_000, weights: 48_000_000 };

    /// About what a fit on the whole dataset takes, in bytes.
    pub fn bytes(self, dataset: &Dataset) -> u64 {
        const ENTRIES_PER_TERM: u64 = 25;
        let entries = (dataset.counts.entries() as u64 * ENTRIES_PER_TERM).min(self.entries as u64);
        8 * (entries + (entries / 20 * dataset.class_count as u64).min(self.weights as u64))
    }
}

/// From the richest to the leanest: the views, whether words have copies in time, and what is lost.
const TIERS: [(&[View], bool, &str); 5] = {
    use View::*;
    [
        (&[Terms, Lead, Tokens, TermPairs, TokenPairs, Grams], true, ""),
        (&[Terms, Lead, Tokens, TermPairs, TokenPairs], true, "character n-grams"),
        (&[Terms, Lead, TermPairs], true, "character n-grams, stop words and punctuation"),
        (&[Terms, Lead], true, "character n-grams, word pairs, stop words and punctuation"),
        (&[Terms, Lead], false, "all features but the terms and the date"),
    ]
};
const DOCUMENTS_SAMPLED: usize = 500;
/// While features are counted, the rarest are forgotten whenever there are this many.
const MOST_COUNTED: usize = 14_000_000;

/// What was given up to stay within the budget.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Pruning {
    tier: usize,
    /// Features in no more documents than this were dropped.
    floor: u32,
}

impl Pruning {
    pub fn note(self) -> Option<String> {
        let dropped = (self.tier > 0).then(|| TIERS[self.tier].2.to_owned());
        let rare =
            (self.floor > 0).then(|| format!("features found in fewer than {} documents", self.floor + 1));
        let losses: Vec<String> = dropped.into_iter().chain(rare).collect();
        (!losses.is_empty())
            .then(|| format!("To fit in memory, the SVM went without {}.", losses.join(", and without ")))
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct FeatureSpace {
    pub pruning: Pruning,
    windows: Option<Windows>,
    /// Those of the text by falling frequency, then those of the date alone.
    keys: IndexSet<Key, RandomState>,
    /// For each feature of the text, the root of its IDF: the class ratios do the rest of that job.
    rarity: Vec<f32>,
}

/// A feature of the text, with how often it occurs.
type Counted = (Key, u32);

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Kind {
    Simple,
    Compound,
    Date,
}

impl FeatureSpace {
    /// Gives the training vectors too.
    pub fn fit(
        dataset: &Dataset,
        train: &[DocumentId],
        use_time: bool,
        budget: Budget,
    ) -> (Self, Sparse<f32>) {
        let dates = train.iter().filter_map(|&document| dataset.date(document));
        let mut space = Self {
            pruning: Pruning::default(),
            windows: use_time.then(|| Windows::fit(dates)).flatten(),
            keys: IndexSet::default(),
            rarity: Vec::new(),
        };
        while space.pruning.tier + 1 < TIERS.len() && space.entries(dataset, train) > budget.entries {
            space.pruning.tier += 1;
        }
        let mut features = space.count(dataset, train);
        let most = budget.weights / dataset.class_count.next_multiple_of(4);
        features.sort_unstable_by_key(|&(key, frequency, _)| (Reverse(frequency), key));
        if let Some(&(_, floor, _)) = features.get(most) {
            space.pruning.floor = space.pruning.floor.max(floor);
            features.retain(|&(_, frequency, _)| frequency > floor);
        }
        features.sort_by_key(|&(_, _, kind)| kind == Kind::Date);
        space.keys = features.iter().map(|feature| feature.0).collect();
        let rarity =
            |frequency: u32| (1.0 + libm::logf((1 + train.len()) as f32 / (1 + frequency) as f32)).sqrt();
        space.rarity = features
            .iter()
            .filter(|feature| feature.2 != Kind::Date)
            .map(|feature| rarity(feature.1))
            .collect();

        let mut vectors = Sparse::with_capacity(features.iter().map(|feature| feature.1 as usize).sum());
        drop(features);
        for &document in train {
            vectors.push_row(space.vector(&dataset.tokens(document), dataset.date(document)).into_iter());
        }
        (space, vectors)
    }

    /// About how many values the training vectors would hold.
    fn entries(&self, dataset: &Dataset, train: &[DocumentId]) -> usize {
        let (step, mut entries) = (train.len().div_ceil(DOCUMENTS_SAMPLED), 0usize);
        for &document in train.iter().step_by(step) {
            self.for_each_key(dataset, document, |_, _| entries += 1);
        }
        entries.saturating_mul(step)
    }

    /// The features worth keeping, each with the number of documents that have it.
    fn count(&mut self, dataset: &Dataset, train: &[DocumentId]) -> Vec<(Key, u32, Kind)> {
        let mut frequencies: HashMap<Key, (u32, Kind)> = HashMap::default();
        for &document in train {
            self.for_each_key(dataset, document, |key, kind| {
                frequencies.entry(key).or_insert((0, kind)).0 += 1
            });
            if frequencies.len() > MOST_COUNTED {
                let mut floor = 0;
                while frequencies.len() > MOST_COUNTED / 2 {
                    floor += 1;
                    frequencies.retain(|_, &mut (frequency, _)| frequency > floor);
                }
                self.pruning.floor = self.pruning.floor.max(floor);
            }
        }
        let all = frequencies.into_iter().map(|(key, (frequency, kind))| (key, frequency, kind));
        all.filter(|&(_, frequency, kind)| frequency > 1 || kind == Kind::Simple).collect()
    }

    fn for_each_key(&self, dataset: &Dataset, document: DocumentId, mut visit: impl FnMut(Key, Kind)) {
        let (tokens, date) = (dataset.tokens(document), self.date_features(dataset.date(document)));
        for &view in self.views() {
            let copies = self.copies(view, &date);
            for (key, _) in counted(view, &tokens) {
                visit(key, if view.is_compound() { Kind::Compound } else { Kind::Simple });
                copies.iter().for_each(|&(window, _)| visit(joined(window, key), Kind::Compound));
            }
        }
        date.alone.iter().for_each(|&(key, _)| visit(key, Kind::Date));
    }

    pub fn len(&self) -> usize {
        self.keys.len()
    }

    /// The features of the text come first, and are this many.
    pub fn text_features(&self) -> usize {
        self.rarity.len()
    }

    pub fn vector(&self, tokens: &[&Token], date: Option<Date>) -> Vec<(u32, f32)> {
        let mut vector = Vec::new();
        self.for_each_value(tokens, date, |_, feature, value| vector.push((feature, value)));
        vector
    }

    /// Whether any word, or any part of one, is a feature.
    pub fn knows_a_word(&self, tokens: &[&Token]) -> bool {
        let is_known =
            |view: View| view.occurrences(tokens).iter().any(|found| self.keys.contains(&found.key));
        is_known(View::Terms) || is_known(View::Grams)
    }

    /// Visits each known feature: the feature of the text that it is or copies, its number and its value.
    #[inline(never)]
    pub fn for_each_value(
        &self,
        tokens: &[&Token],
        date: Option<Date>,
        mut visit: impl FnMut(Option<Key>, u32, f32),
    ) {
        let date = self.date_features(date);
        for &view in self.views() {
            let known = counted(view, tokens).into_iter().filter_map(|(key, count)| {
                let feature = self.keys.get_index_of(&key)?;
                let repeats = if count > 1 { 1.0 + libm::logf(count as f32) } else { 1.0 };
                Some((key, feature as u32, repeats * self.rarity.get(feature)?))
            });
            let known: Vec<(Key, u32, f32)> = known.collect();
            let length = known.iter().map(|(_, _, value)| value * value).sum::<f32>().sqrt();
            let (weight, copies) = (self.weight(view), self.copies(view, &date));
            for (key, feature, value) in known {
                visit(Some(key), feature, weight * value / length);
                for &(window, weight) in &copies {
                    if let Some(copy) = self.keys.get_index_of(&joined(window, key)) {
                        visit(Some(key), copy as u32, weight * value / length);
                    }
                }
            }
        }
        for (key, value) in date.alone {
            self.keys.get_index_of(&key).into_iter().for_each(|feature| visit(None, feature as u32, value));
        }
    }

    /// How much a shared term counts between two dates, from 0 to 1.
    pub fn closeness(&self, one: Option<Date>, other: Option<Date>) -> f32 {
        let copy_weight = View::Terms.weight_in_time().unwrap_or(0.0);
        let windows = self.windows.as_ref().filter(|_| self.tier().1);
        windows.map_or(1.0, |windows| windows.closeness(self.weight(View::Terms), copy_weight, one, other))
    }

    fn tier(&self) -> (&'static [View], bool, &'static str) {
        TIERS[self.pruning.tier]
    }

    pub fn views(&self) -> &'static [View] {
        self.tier().0
    }

    /// Together, the views have unit length.
    fn weight(&self, view: View) -> f32 {
        view.weight() / self.views().iter().map(|view| view.weight() * view.weight()).sum::<f32>().sqrt()
    }

    fn date_features(&self, date: Option<Date>) -> DateFeatures {
        self.windows.as_ref().map(|windows| windows.features(date)).unwrap_or_default()
    }

    /// The windows in which a view's features have copies, each with its weight.
    fn copies(&self, view: View, date: &DateFeatures) -> Vec<(Key, f32)> {
        let Some(weight) = view.weight_in_time().filter(|_| self.tier().1) else { return Vec::new() };
        let windows = date.with_words.iter().map(|&(window, value)| (window, weight * value));
        windows.chain(date.with_terms.filter(|_| view == View::Terms)).collect()
    }
}

fn counted(view: View, tokens: &[&Token]) -> Vec<Counted> {
    let mut keys: Vec<Key> = view.occurrences(tokens).into_iter().map(|found| found.key).collect();
    keys.sort_unstable();
    keys.chunk_by(|one, other| one == other).map(|equals| (equals[0], equals.len() as u32)).collect()
}
