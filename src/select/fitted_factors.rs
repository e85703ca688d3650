//! The fitted factor and the factors for each term, as they come out on a whole collection.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{candidates, validate, validation_split};
use crate::classify::{FactorShape, Method, ModelOptions, Shape};
use crate::collection::Dataset;
use crate::drift::{History, POWERS, term_levels};
use crate::error::Result;
use crate::evaluate::Split;

const EXAMPLES: usize = 6;

/// Each is the measured factor raised to a power.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedFactors {
    pub fitted: Vec<FittedPower>,
    /// The levels that have terms.
    pub per_term: Vec<TermLevel>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FittedPower {
    pub method: Method,
    pub power: f32,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermLevel<Term = String> {
    pub power: f32,
    pub terms: usize,
    /// The most used.
    pub examples: Vec<Term>,
}

/// The power that does best for each temporal Rocchio and KNN, on documents held out at random.
pub fn fit_powers(dataset: &Dataset, options: ModelOptions) -> Result<Vec<FittedPower>> {
    let options = ModelOptions { shape: FactorShape::Fitted, ..options };
    let inner =
        validation_split(dataset, &Split { train: dataset.examples(), ..Split::default() }, options.seed);
    let methods: Vec<Method> = Method::classifiers().filter(|method| method.uses_factor()).collect();
    let mut fitted = Vec::new();
    for family in candidates(&methods, options) {
        for entry in validate(dataset, inner.as_ref(), &family, options)? {
            let candidate = entry.validated.candidate;
            if let Shape::Power(power) = candidate.factor {
                fitted.push(FittedPower { method: candidate.method, power });
            }
        }
    }
    Ok(fitted)
}

/// The terms of the labelled documents, grouped by their power.
pub fn group_terms(dataset: &Dataset, options: ModelOptions) -> Result<Vec<TermLevel<u32>>> {
    let examples = dataset.examples();
    let levels =
        term_levels(&History::new(dataset, &examples, options.unit)?, options.factor, dataset.term_count);
    let mut uses = vec![0u32; dataset.term_count];
    examples
        .iter()
        .flat_map(|&document| dataset.terms(document).iter())
        .for_each(|(term, _)| uses[term] += 1);
    let groups = (0..).zip(POWERS).map(|(level, power)| {
        let is_member = |&term: &u32| levels[term as usize] == level && uses[term as usize] > 0;
        let mut terms: Vec<u32> = (0..dataset.term_count as u32).filter(is_member).collect();
        terms.sort_by_key(|&term| Reverse(uses[term as usize]));
        TermLevel { power, terms: terms.len(), examples: terms.into_iter().take(EXAMPLES).collect() }
    });
    Ok(groups.filter(|group| group.terms > 0).collect())
}
