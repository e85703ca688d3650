//! Everything that can be refused, worded for the person who will read it.

use serde::{Deserialize, Serialize};

pub type Result<T> = std::result::Result<T, Error>;

#[derive(Clone, Debug, PartialEq, thiserror::Error, Serialize, Deserialize)]
pub enum Error {
    #[error("{file}: {cause}")]
    InFile { file: String, cause: Box<Error> },
    #[error("the file could not be opened: {0}.")]
    Unopened(String),
    #[error("the file is empty.")]
    EmptyFile,
    #[error("the file has a header but no rows.")]
    NoRows,
    #[error("no row could be read: {0}")]
    NoReadableRows(String),
    #[error("this is {0}, which Tidemark does not read.")]
    Unsupported(String),
    #[error("it is locked with a password. Save a copy without one.")]
    Locked,
    #[error("it has no text, and may be a scan. Put it through text recognition (OCR) first.")]
    NoTextLayer,
    #[error("the reader of its format failed on it. It may be damaged, or too large for memory.")]
    ParserStopped,
    #[error("The reader of this kind of file could not be loaded. Check the connection, and try again.")]
    ParserNotLoaded,
    #[error("There are no documents in what was opened.")]
    NoDocuments,
    #[error("Nothing could be read. Files skipped: {skipped}. The first is {first}")]
    NothingReadable { skipped: usize, first: String },
    #[error("There is no sheet \"{name}\". The sheets are: {sheets}.")]
    NoSuchSheet { name: String, sheets: String },
    #[error("That would leave no documents.")]
    NothingLeft,
    #[error("The merged class needs a name.")]
    NoClassName,
    #[error("the file could not be read to its end ({0}). It may be damaged or cut short.")]
    Unreadable(String),
    #[error("{what} is over the limit of {limit}.")]
    TooLarge { what: String, limit: String },
    #[error("there is no column \"{name}\". The columns are: {columns}.")]
    NoSuchColumn { name: String, columns: String },
    #[error("no column holds text, or none is chosen.")]
    NoTextColumn,
    #[error("the order of day and month in column \"{column}\" cannot be told: {evidence}.")]
    AmbiguousDates { column: String, evidence: String },
    #[error("No collection is open.")]
    NothingOpen,
    #[error("No document has both a label and some text, so there is nothing to learn from.")]
    NoLabels,
    #[error("There is only one class, \"{0}\". Telling classes apart takes at least two.")]
    OneClass(String),
    #[error("No labelled document has a date, so time cannot be measured.")]
    NoDates,
    #[error("Every labelled text is the same, so none can be held out for testing.")]
    OneText,
    #[error("Testing forwards takes different labelled texts from at least two dates.")]
    NoFuture,
    #[error("All dated documents lie in one {0}, so there is no change to measure.")]
    OneMoment(String),
    #[error("There are too few different texts to train and test a model in each period.")]
    ThinEras,
    #[error("“{word}” {reason}.")]
    UnknownWord { word: String, reason: String },
    #[error("The dates span {span} {unit}s, over the limit of {limit}. Choose a longer time unit.")]
    TooManyMoments { span: usize, unit: String, limit: usize },
    #[error("Every document already has a label. Add a second file to label.")]
    NothingToLabel,
    #[error(
        "{missing} of the sample's {drawn} documents have no label. Label every row, and give the files, corrections and seed with which it was drawn."
    )]
    IncompleteAudit { missing: usize, drawn: usize },
    #[error("That document was not labelled by the classifier.")]
    NotLabelled,
    #[error("this is not a Tidemark model.")]
    NotAModel,
    #[error("the model is damaged or cut short.")]
    DamagedModel,
    #[error(
        "the model has format {found}, and this Tidemark reads format {read}. Use the version that saved it, or train again."
    )]
    ModelVersion { found: u32, read: u32 },
    #[error("The workbook could not be written ({0}). CSV holds the same rows.")]
    Unwritten(String),
    #[error("{setting} must be {allowed}, not {value}.")]
    BadSetting { setting: String, allowed: String, value: String },
    #[error(
        "\"{0}\" is not a value. Write one such as 1999, 1999-03-04, 1999-W10, 1999-03-04T10:30, P3D or y1999m3."
    )]
    NotAValue(String),
    #[error("\"{0}\" is not a date. Write one such as 1999-06-01, 1999-06 or 1999.")]
    NotADate(String),
    #[error("No document has a label, so there are no known topics to score events against.")]
    NoTopics,
    #[error("this project is of format version {0}, from a newer Tidemark. Open it with that one.")]
    NewerProject(u32),
    #[error("a project file opens on its own, with the columns that it was saved with.")]
    ProjectNotAlone,
    #[error("That project is no longer on this device, or the browser would not give it back.")]
    NotKept,
    #[error("This site has no example called “{0}”.")]
    NoSuchExample(String),
    #[error("Those results are no longer current. Run them again.")]
    StaleResults,
    #[error(
        "A worker stopped ({0}). It may have run out of memory, or failed to load. Your data is unchanged."
    )]
    WorkerStopped(String),
}

impl Error {
    pub fn in_file(self, file: &str) -> Self {
        Self::InFile { file: file.into(), cause: Box::new(self) }
    }

    pub fn too_large(what: impl ToString, limit: impl ToString) -> Self {
        Self::TooLarge { what: what.to_string(), limit: limit.to_string() }
    }

    /// The cause, without the name of the file it lies in.
    pub fn root(&self) -> &Self {
        match self {
            Self::InFile { cause, .. } => cause.root(),
            other => other,
        }
    }
}

impl From<std::io::Error> for Error {
    fn from(error: std::io::Error) -> Self {
        error.downcast().unwrap_or_else(|error| Self::Unreadable(error.to_string()))
    }
}

/// Refuses a setting that lies outside its range.
pub fn require_within<T>(setting: &str, value: T, range: std::ops::RangeInclusive<T>) -> Result<()>
where
    T: PartialOrd + std::fmt::Display,
{
    if range.contains(&value) {
        return Ok(());
    }
    Err(Error::BadSetting {
        setting: setting.into(),
        allowed: format!("from {} to {}", range.start(), range.end()),
        value: value.to_string(),
    })
}
