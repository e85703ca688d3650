//! Which class does a document belong to, and why? A [`Model`] is fitted to any [`Candidate`].

mod candidate;
mod evidence;
mod features;
mod methods;
mod model;
mod on_terms;
mod prediction;
mod rich_svm;
mod solver;
mod tally;
mod training;
mod views;
mod windows;

pub use candidate::{Candidate, Shape};
pub use evidence::{Evidence, Precedent};
pub use features::{Budget, Pruning};
pub use methods::{Adjustment, Method};
pub use model::{Model, predict};
pub use prediction::{Prediction, Ranking};
pub use training::{FactorShape, ModelOptions};

use training::{TimeWeights, Training};
