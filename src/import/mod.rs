//! How do files become rows, and which column is which?

mod calendar_words;
mod column_names;
mod contents;
mod date_order;
mod dates;
mod document_table;
mod mapping;
#[cfg(feature = "readers")]
mod read;
mod report;

pub use contents::{Contents, Gatherer, Imported, Provenance};
pub use date_order::{DateColumn, DateOrder};
pub use dates::WrittenDate;
pub use document_table::DateOrigin;
pub use mapping::{ColumnChoices, Mapping};
#[cfg(feature = "readers")]
pub use read::{Item, Parser, parse, parse_guarded, read};
pub use report::{FileProblem, FileReport, Numbering, Omissions, Problem};

/// The most documents in a collection.
const MAX_DOCUMENTS: usize = 10_000_000;

pub fn require_room_for(documents: usize) -> crate::error::Result<()> {
    match documents {
        0..=MAX_DOCUMENTS => Ok(()),
        _ => Err(crate::error::Error::too_large("the number of records", "10 million")),
    }
}
