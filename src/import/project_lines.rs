//! The lines of a project file that frame its rows. docs/projects.md describes the file.

use serde::{Deserialize, Serialize};

use super::{FileReport, Provenance};

/// The first line starts with this, and goes on with the version and a brace.
pub const PROJECT_OPENING: &str = r#"{"format":"tidemark-project","version":"#;

/// It rises with any change that an older Tidemark could not read whole.
pub const PROJECT_VERSION: u32 = 1;

/// The last line. Without it, a file cut between two gzip members would look whole.
pub const PROJECT_ENDING: &str = r#"{"end":true}"#;

/// The line before a table's rows.
#[derive(Serialize, Deserialize)]
pub struct TableHeading {
    pub columns: Vec<String>,
    pub rows: usize,
    pub report: FileReport,
    pub provenance: Provenance,
}
