//! What is chosen by validation inside the training documents: the method, its parameters and the confidence.

mod calibration;
mod candidates;
mod choice;
mod coverage;
mod fitted_factors;
mod label;
mod labeller;
mod trials;
mod validation;

pub use calibration::Calibration;
pub use candidates::{K_SWEEP, candidates, contestants};
pub use choice::{Choice, Entry, Reason, Validated, validate};
pub use coverage::{CoveragePoint, coverage_curve};
pub use fitted_factors::{FittedFactors, FittedPower, TermLevel, fit_powers, group_terms};
pub use label::Label;
pub use labeller::Labeller;
pub use trials::run_trials;
pub use validation::{further_splits, validation_split};
