//! Finished trials, kept by the settings that bear on them, so that changing another repeats nothing.

use crate::classify::{FactorShape, Method, ModelOptions};
use crate::drift::FactorOptions;
use crate::evaluate::{Protocol, Trial};
use crate::time::Unit;

/// The answers that are kept, at 4 bytes each. The oldest trials go first.
const MOST_ANSWERS: usize = 25_000_000;

/// All that decides a trial but k, which a sweep may cover.
#[derive(Clone, Copy, PartialEq)]
pub(super) struct Setup {
    method: Method,
    protocol: Protocol,
    folds: usize,
    split: usize,
    options: ModelOptions,
}

impl Setup {
    pub fn new(
        method: Method,
        protocol: Protocol,
        folds: usize,
        split: usize,
        mut options: ModelOptions,
    ) -> Self {
        if method != Method::Auto {
            if !method.uses_factor() {
                (options.unit, options.factor, options.shape) =
                    (Unit::Year, FactorOptions::default(), FactorShape::default());
            }
            options.k = options.k.filter(|_| method.family() == Method::Knn);
        }
        Self { method, protocol, folds, split, options }
    }
}

#[derive(Default)]
pub(super) struct TrialStore(Vec<(Setup, Trial)>);

impl TrialStore {
    pub fn keep(&mut self, setup: Setup, trial: Trial) {
        self.0.push((setup, trial));
        let mut answers = 0;
        let fitting = self.0.iter().rev().take_while(|(_, trial)| {
            answers += trial.predicted.len() * (1 + trial.swept.len());
            answers <= MOST_ANSWERS
        });
        self.0.drain(..self.0.len() - fitting.count());
    }

    /// A trial of this setup, or one whose sweep has its k. A fitted factor is chosen together with k,
    /// so there no sweep will do.
    pub fn find(&self, setup: Setup) -> Option<Trial> {
        let kept = |setup: Setup| self.0.iter().find(|kept| kept.0 == setup).map(|kept| &kept.1);
        kept(setup).cloned().or_else(|| {
            let k = setup.options.k.filter(|_| setup.options.shape != FactorShape::Fitted)?;
            kept(Setup { options: ModelOptions { k: None, ..setup.options }, ..setup })?.at_k(k)
        })
    }
}
