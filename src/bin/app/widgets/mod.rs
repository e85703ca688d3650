//! Small parts that several screens use.

mod annotated;
mod class_sizes;
mod controls;
mod documents;
mod downloads;
mod entities;
mod files;
mod mapping;
mod marks;
mod pager;
mod settings;
mod simulator;
mod status;
mod table;

pub use annotated::{AnnotatedText, explanation};
pub use class_sizes::ClassSizes;
pub use controls::{Check, Choice, Fold, Slider, Switch, watched_fold};
pub use documents::{DocumentList, Drawer, date_of, document_about, document_text};
pub use downloads::downloads;
pub use entities::entity_timeline;
pub use files::{FilePicker, on_dropped, take_files};
pub use mapping::MappingEditor;
pub use marks::{bar, class_chip, count_link, swatch, with_hits};
pub use pager::{OnPaper, paged, pager};
pub use settings::{DateSourceChoice, FactorSettings, ModelSettings, UnitChoice};
pub use simulator::{SimulatorFold, simulator};
pub use status::{JobStatus, Results, notes};
pub use table::{Cells, DataTable, cell, long_table};
