//! How do results leave Tidemark?

mod applied;
mod csv;
mod events;
mod expressions;
mod features;
mod labelled;
mod methods;
mod pairs;
mod paper_tables;
mod project_file;
mod rows;
mod study;
#[cfg(feature = "readers")]
mod workbook;

pub use self::csv::{CsvOptions, CsvWriter, table_csv};
pub use applied::applied_csv;
pub use events::EventFormat;
pub use expressions::ExpressionFormat;
pub use labelled::{LabelledRows, WhichRows};
pub use methods::methods_paragraph;
pub use pairs::pairs_csv;
pub use paper_tables::{GainStep, PaperRow, PaperTable, gain_steps, gain_text, paper_tables};
pub use project_file::{ProjectPiece, gzipped};
use rows::rows_csv;
pub use study::{CITATIONS, study_paragraph};
#[cfg(feature = "readers")]
pub use workbook::table_xlsx;
