//! How do results leave Tidemark?

mod csv;
mod expressions;
mod labelled;
mod paper_tables;

pub use self::csv::{CsvOptions, CsvWriter, table_csv};
pub use expressions::ExpressionFormat;
pub use labelled::labelled_csv;
pub use paper_tables::{PaperRow, PaperTable, gain_text, paper_tables};
