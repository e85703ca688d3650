//! How alike are two documents, by their terms and their times?
//!
//! `formulas` and `measure` are section 4 of Llidó et al. The rest is ours: `candidates` finds the
//! pairs worth comparing, `comparison` measures each pair, and `evidence` weighs it.

mod candidates;
mod comparison;
mod evidence;
mod formulas;
mod known_days;
mod measure;
mod space;
mod times;

pub use comparison::{Comparison, Focus, Pair};
pub use evidence::Evidence;
pub use formulas::{closeness, minkowski, time_cosine};
pub use measure::{Combination, Measure, Similarity};
pub use times::{Days, Entities, Times, date_order};
