//! What did the user decide, and how well does the classifier agree?

mod agreement;
mod class_names;
mod record;

pub use agreement::{Agreement, Estimate, ShareEvidence};
pub use class_names::{ClassNames, as_a_spreadsheet_leaves};
pub use record::{Audit, Decision, Ledger, Review, RowKey};
