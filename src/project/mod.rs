//! A collection as the user has it: its files, how they are read, and the results on it.

mod collection;
mod documents;
mod evaluation;
mod labelling;
mod parse;
mod settings;
mod summary;

pub use collection::{Collection, Source};
pub use documents::{DocumentPage, DocumentView, Scope, Selection};
pub use evaluation::{EvaluationRun, Plan};
pub use labelling::{LabelReport, Labelling};
pub use parse::Parsed;
pub use settings::Settings;
pub use summary::{ClassSummary, SourceSummary, Summary};
