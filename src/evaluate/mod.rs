//! How good is a classifier on documents it has not seen, and is another really better?

mod ageing;
mod date_only;
mod estimate;
mod findings;
mod metrics;
mod report;
mod significance;
mod splits;
mod trial;

pub use ageing::{Ageing, AgeingPlan};
pub use estimate::Estimate;
pub use metrics::{ClassScores, Confusion, Scores};
pub use report::{Comparison, Evaluation, MethodReport, MomentAccuracy, SplitReport, SweepPoint};
pub use significance::{Gain, Verdict};
pub use splits::{Protocol, Split, fold_of_each, newer_than};
pub use trial::Trial;
