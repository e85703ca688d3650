//! How did the classes and their terms change, and what does that make an old document worth?
//!
//! Section 3 of Salles et al. (2010).

mod effects;
mod eras;
mod factor;
mod likeness;
mod movers;
mod periods;
mod report;
mod term;
mod term_factors;
mod usage;

pub use effects::{CLASSES_FOLLOWED, ClassShares, Effects, Fates};
pub use eras::{Era, Eras};
pub use factor::{Factor, FactorPoint};
pub use likeness::{Cosines, FEWEST_TEXTS, Likeness, trend};
pub use movers::{Mover, Movers, Standing};
pub use periods::{FactorForm, FactorOptions, History, MIN_SUPPORT, Period};
pub use report::{DriftReport, Popularity, PopularityCurve, TermPeriod};
pub use term::{TermHistory, TermUse};
pub use term_factors::{POWERS, term_levels};
