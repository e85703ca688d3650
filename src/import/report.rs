use serde::{Deserialize, Serialize};

/// How a file was read, and every row that was not read as it stood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub name: String,
    pub format: String,
    pub encoding: String,
    /// Rows that are not in the collection.
    pub skipped: Vec<Problem>,
    /// Rows that were mended, and lines that are no rows.
    pub remarks: Vec<Problem>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub line: u32,
    /// Completes the sentence "Line 7 ...".
    pub reason: String,
}

impl FileReport {
    pub(super) fn skip(&mut self, line: u32, reason: impl Into<String>) {
        self.skipped.push(Problem { line, reason: reason.into() });
    }

    pub(super) fn remark(&mut self, line: u32, reason: impl Into<String>) {
        self.remarks.push(Problem { line, reason: reason.into() });
    }
}
