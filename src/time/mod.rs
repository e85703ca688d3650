//! When was a document written, how far is that from another, and how is a time written down?

mod date;
mod entity;
mod granularity;
mod notation;
mod period;
mod point;
mod timeline;
mod unit;

pub use date::Date;
pub use entity::{Entity, Interval, Sign, Span};
pub use granularity::{Granularity, Pattern};
pub use notation::NotationError;
pub(crate) use period::Calendar;
pub use period::Period;
pub use point::Point;
pub use timeline::{MAX_SPAN, Timeline, choose_unit};
pub use unit::{Distance, Moment, Unit};
