//! The SVM on rich features, with or without the temporal kernel.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::ModelOptions;
use super::features::FeatureSpace;
use super::solver::{Problem, Weights};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::text::{Key, Token};
use crate::time::Date;

/// A class's own documents cost (mean size / its size) to this power more, which lifts rare classes.
const BALANCE: f32 = 0.8;
/// And this much more again, since one class against all is always outnumbered.
const OWN_EMPHASIS: f32 = 1.5;
/// The answers settle long before the weights do.
const MOST_PASSES: usize = 6;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct RichSvm {
    pub space: FeatureSpace,
    /// For each C.
    solutions: Vec<(f64, Weights)>,
}

impl RichSvm {
    pub fn fit(
        dataset: &Dataset,
        train: &[DocumentId],
        use_time: bool,
        costs: &[f64],
        options: ModelOptions,
    ) -> Self {
        let (space, vectors) = FeatureSpace::fit(dataset, train, use_time, options.budget);
        let classes: Vec<ClassId> = train.iter().map(|&document| dataset.gold(document)).collect();
        let sizes = dataset.class_sizes(train.iter().copied());
        let mean_size = train.len() as f32 / sizes.iter().filter(|&&size| size > 0).count() as f32;
        let emphasis = |&size: &u32| OWN_EMPHASIS * libm::powf(mean_size / size.max(1) as f32, BALANCE);
        let emphasis: Vec<f32> = sizes.iter().map(emphasis).collect();
        let solve = |&cost: &f64| {
            let problem = Problem {
                vectors: &vectors.rows().collect::<Vec<_>>(),
                features: space.len(),
                classes: &classes,
                cost: cost as f32,
                emphasis: &emphasis,
                constant: 0.5,
                scaled: space.text_features(),
                most_passes: MOST_PASSES,
                seed: options.seed,
            };
            (cost, problem.solve())
        };
        Self { solutions: costs.iter().map(solve).collect(), space }
    }

    fn weights(&self, cost: f64) -> &Weights {
        &self.solutions.iter().find(|solution| solution.0 == cost).expect("every C was fitted").1
    }

    pub fn add_scores(&self, vector: &[(u32, f32)], cost: f64, scores: &mut [f32]) {
        self.weights(cost)
            .add_scores(vector.iter().map(|&(feature, value)| (feature as usize, value)), scores);
    }

    /// What each token adds to one class's lead over another, and last what the date adds by itself.
    /// A feature's part is shared among the tokens that make it.
    pub fn contributions(
        &self,
        tokens: &[&Token],
        date: Option<Date>,
        cost: f64,
        [class, rival]: [ClassId; 2],
    ) -> (Vec<f32>, f32) {
        let weights = self.weights(cost);
        let mut parts: HashMap<Option<Key>, f32> = HashMap::default();
        self.space.for_each_value(tokens, date, |source, feature, value| {
            let lead = weights.of(feature as usize, class) - weights.of(feature as usize, rival);
            *parts.entry(source).or_default() += lead * value;
        });
        let mut by_token = vec![0.0; tokens.len()];
        for view in self.space.views() {
            let mut occurrences = view.occurrences(tokens);
            occurrences.sort_by_key(|found| found.key);
            for equals in occurrences.chunk_by(|one, other| one.key == other.key) {
                let share = parts.get(&Some(equals[0].key)).unwrap_or(&0.0) / (2 * equals.len()) as f32;
                equals
                    .iter()
                    .flat_map(|found| found.tokens)
                    .for_each(|place| by_token[place as usize] += share);
            }
        }
        (by_token, parts.get(&None).copied().unwrap_or(0.0))
    }
}
