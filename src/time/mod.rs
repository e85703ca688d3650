//! When was a document written, and how far is that from another?

mod date;
mod timeline;
mod unit;

pub use date::Date;
pub use timeline::{MAX_SPAN, Timeline, choose_unit};
pub use unit::{Distance, Moment, Unit};
