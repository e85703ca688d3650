//! For how long does a term keep its class, and what does that make an old document worth?
//!
//! Section 3 of Salles et al. (2010).

mod factor;
mod periods;
mod report;

pub use factor::{Factor, FactorPoint};
pub use periods::{FactorForm, FactorOptions, History, MIN_SUPPORT, Period};
pub use report::{DriftReport, Popularity, PopularityCurve, TermPeriod};
