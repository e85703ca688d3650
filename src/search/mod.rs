//! What mentions this, around then?

mod bm25;
mod placement;
mod reading;
mod snippet;

pub use bm25::WordIndex;
pub use placement::Placement;
pub use reading::{TimeClause, split_query};
pub use snippet::{Snippet, snippet};
