//! What are the documents, their dates and their labels?

mod dataset;
mod labels;
mod table;

pub use dataset::{Dataset, DocumentId};
pub use labels::{ClassId, Labels, MAX_CLASSES, tidy_label};
pub use table::{Block, Record, Rows, Table, TableBuilder};
