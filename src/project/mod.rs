//! A collection as the user has it: its files, how they are read, and the results on it.

mod annotated;
mod chronicle;
mod citation;
mod collection;
mod concordance;
mod dating;
mod documents;
mod evaluation;
mod labelling;
mod parse;
mod passages;
mod settings;
mod summary;
mod tagging;

pub use annotated::{Annotated, Expression, Origin, WeightedEntity};
pub use chronicle::{Chronicle, ChronicleView, Relation};
pub use collection::{Collection, Source};
pub use concordance::{Quote, TermReport};
pub use dating::{DateSource, Dating};
pub use documents::{DocumentPage, DocumentView, Scope, Selection};
pub use evaluation::{EvaluationRun, Plan};
pub use labelling::{LabelReport, Labelling};
pub use parse::Parsed;
pub use passages::{DocumentTimes, Passages};
pub use settings::Settings;
pub use summary::{ClassSummary, SourceSummary, Summary};
pub use tagging::{Correction, Corrections, ExpressionKey, Tagged, Tagger};
