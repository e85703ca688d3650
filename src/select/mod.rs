//! What is chosen by validation inside the training documents: k, the method and the confidence.

mod calibration;
mod choice;
mod validation;

pub use calibration::Calibration;
pub use choice::{K_SWEEP, Validated, best, candidates, run_trials, validate};
pub use validation::validation_split;
