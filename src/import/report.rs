use serde::{Deserialize, Serialize};
use strum::Display;

/// How a table was read, and every row that was not read as it stood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FileReport {
    pub name: String,
    /// Its name in its workbook.
    pub sheet: Option<String>,
    /// Whether its workbook hides it.
    pub is_hidden: bool,
    pub format: String,
    /// Empty where the format settles it.
    pub encoding: String,
    pub numbering: Numbering,
    /// Rows that are not in the collection.
    pub skipped: Vec<Problem>,
    /// Rows that were mended, and lines that are no rows.
    pub remarks: Vec<Problem>,
}

/// What a place in a file counts.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize, Display)]
#[strum(serialize_all = "lowercase")]
pub enum Numbering {
    #[default]
    Line,
    Row,
    Record,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Problem {
    pub line: u32,
    /// Completes the sentence "Line 7 ...".
    pub reason: String,
}

/// What befell a whole file, a message or an attachment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct FileProblem {
    pub file: String,
    /// A sentence that follows the file's name and a colon.
    pub reason: String,
}

/// The files that gave no rows, or not all that they hold.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Omissions {
    pub skipped: Vec<FileProblem>,
    pub remarks: Vec<FileProblem>,
}

impl FileReport {
    /// The file's name, and the sheet's if it has one.
    pub fn title(&self) -> String {
        match &self.sheet {
            Some(sheet) => format!("{}, sheet {sheet}", self.name),
            None => self.name.clone(),
        }
    }

    /// "line 7 has too many cells."
    pub fn describe(&self, problem: &Problem) -> String {
        format!("{} {} {}.", self.numbering, problem.line, problem.reason)
    }
}

impl FileProblem {
    pub fn new(file: &str, reason: impl ToString) -> Self {
        Self { file: file.into(), reason: reason.to_string() }
    }
}

impl Omissions {
    pub fn append(&mut self, other: Self) {
        self.skipped.extend(other.skipped);
        self.remarks.extend(other.remarks);
    }
}
