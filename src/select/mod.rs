//! What is chosen by validation inside the training documents: k, the method and the confidence.

mod calibration;
mod choice;
mod coverage;
mod label;
mod validation;

pub use calibration::Calibration;
pub use choice::{K_SWEEP, Validated, best, candidates, run_trials, validate};
pub use coverage::{CoveragePoint, coverage_curve};
pub use label::Label;
pub use validation::validation_split;
