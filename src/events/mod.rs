//! Which documents tell the same story?

mod edits;
mod links;
mod long_stories;
mod merging;
mod partition;
mod scores;
mod settings;
mod short_stories;
mod single_pass;

pub use edits::Edit;
use links::Link;
pub use links::Links;
pub use partition::{Clustering, EventId, Partition, Reason};
pub use scores::Agreement;
pub use settings::{EventSettings, Stories};
pub use single_pass::SinglePass;
