//! How do files become rows, and which column is which?

mod calendar_words;
mod column_names;
mod contents;
mod date_order;
mod dates;
mod document_table;
mod mapping;
mod project_lines;
#[cfg(feature = "readers")]
mod read;
mod report;
mod size;

pub use contents::{Contents, Gatherer, Imported, Provenance};
pub use date_order::{DateColumn, DateOrder};
pub use dates::WrittenDate;
pub use document_table::{DateOrigin, PAGE_BREAK};
pub use mapping::{ColumnChoices, Mapping};
pub use project_lines::{PROJECT_ENDING, PROJECT_OPENING, PROJECT_VERSION, TableHeading};
#[cfg(feature = "readers")]
pub use read::{Item, Parser, parse, parse_guarded, read};
pub use report::{FileProblem, FileReport, Numbering, Omissions, Problem};
pub use size::Size;
