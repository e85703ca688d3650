use serde::{Deserialize, Serialize};

use crate::classify::{Budget, FactorShape, ModelOptions};
use crate::drift::FactorOptions;
use crate::error::{Result, require_within};
use crate::text::Weighting;
use crate::time::Unit;

/// All that can be changed without reading the files again.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Settings {
    /// Chosen from the dates when not given.
    pub unit: Option<Unit>,
    pub weighting: Weighting,
    pub factor: FactorOptions,
    pub shape: FactorShape,
    /// Chosen by validation when not given.
    pub k: Option<usize>,
    pub folds: usize,
    pub seed: u32,
}

impl Default for Settings {
    fn default() -> Self {
        Self {
            unit: None,
            weighting: Weighting::default(),
            factor: FactorOptions::default(),
            shape: FactorShape::default(),
            k: None,
            folds: 10,
            seed: 1,
        }
    }
}

impl Settings {
    /// Checks each setting's range, and fills in the unit.
    pub fn model_options(self, natural_unit: Unit) -> Result<ModelOptions> {
        require_within("Alpha", self.factor.alpha, 0.5..=0.99)?;
        require_within("The number of folds", self.folds, 2..=100)?;
        require_within("k", self.k.unwrap_or(1), 1..=10_000)?;
        Ok(ModelOptions {
            unit: self.unit.unwrap_or(natural_unit),
            weighting: self.weighting,
            factor: self.factor,
            shape: self.shape,
            k: self.k,
            budget: Budget::WORKER,
            seed: self.seed,
        })
    }
}
