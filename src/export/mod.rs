//! How do results leave Tidemark?

mod csv;
mod expressions;
mod labelled;
mod methods;
mod paper_tables;
mod rows;

pub use self::csv::{CsvOptions, CsvWriter, table_csv};
pub use expressions::ExpressionFormat;
pub use labelled::{LabelledRows, WhichRows};
pub use methods::methods_paragraph;
pub use paper_tables::{PaperRow, PaperTable, gain_text, paper_tables};
