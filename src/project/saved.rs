//! All of a project but its rows, as it is saved. docs/projects.md describes the file.

use std::io::{BufRead, BufReader, Read};
use std::sync::Arc;

use flate2::read::GzDecoder;
use serde::{Deserialize, Serialize};

use super::amendments::Amendment;
use super::shelf::RecordId;
use super::{Collection, Correction, ExpressionKey, NamedValues, Shelf, Source};
use crate::error::{Error, Result};
use crate::evaluate::Evaluation;
use crate::events::Edit;
use crate::import::{Imported, Mapping, Omissions, PROJECT_OPENING};
use crate::review::Review;

/// An evaluation's scores, with what they were measured under.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Run {
    pub settings: NamedValues,
    pub scores: Vec<Score>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Score {
    pub classifier: String,
    pub macro_f1: f64,
    pub accuracy: f64,
}

/// The part of a project that a front end holds.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Notebook {
    pub settings: NamedValues,
    /// The name of the example that the project began as.
    pub example: Option<String>,
    pub labels_second_file: bool,
    pub pinned_runs: Vec<Run>,
    pub latest_run: Option<Run>,
}

#[derive(Serialize, Deserialize)]
pub struct SavedWork {
    pub notebook: Notebook,
    pub collection: SavedShelf,
    pub second_file: Option<SavedShelf>,
    pub review: Review,
}

#[derive(Serialize, Deserialize)]
pub struct SavedShelf {
    /// One for each table.
    mappings: Vec<Mapping>,
    omissions: Arc<Omissions>,
    amendments: Vec<Amendment>,
    corrections: Vec<(RecordId, Vec<(ExpressionKey, Correction)>)>,
    event_edits: Vec<Edit>,
}

impl Run {
    pub fn new(evaluation: &Evaluation, settings: NamedValues) -> Self {
        let scores = evaluation.methods.iter().map(|report| Score {
            classifier: report.method.title().into(),
            macro_f1: report.macro_f1,
            accuracy: report.accuracy,
        });
        Self { settings, scores: scores.collect() }
    }
}

impl SavedWork {
    /// Reads no more of a project file than its head.
    pub fn at_start_of(file: impl Read) -> Option<Self> {
        let mut head = BufReader::new(GzDecoder::new(file));
        head.fill_buf().ok()?.starts_with(PROJECT_OPENING.as_bytes()).then_some(())?;
        Self::from_json(&head.lines().nth(1)?.ok()?).ok()
    }

    pub fn from_json(json: &str) -> Result<Self> {
        serde_json::from_str(json).map_err(|error| Error::Unreadable(error.to_string()))
    }
}

impl SavedShelf {
    pub fn new(collection: &Collection) -> Self {
        let Shelf { sources, omissions, amendments, corrections, event_edits, .. } = collection.shelf();
        Self {
            mappings: sources.into_iter().map(|source| source.mapping).collect(),
            corrections: corrections
                .into_iter()
                .map(|(record, made)| (record, made.into_iter().collect()))
                .collect(),
            omissions,
            amendments,
            event_edits,
        }
    }

    /// Takes its own tables from the front of those that were read.
    pub fn with_tables(self, tables: &mut impl Iterator<Item = Imported>) -> Result<Shelf> {
        let Self { mappings, omissions, amendments, corrections, event_edits } = self;
        let corrections =
            corrections.into_iter().map(|(record, made)| (record, made.into_iter().collect())).collect();
        let mut shelf = Shelf { omissions, amendments, corrections, event_edits, ..Shelf::default() };
        let mut records = 0;
        for mapping in mappings {
            let Mapping { text, date, label, id, language, quoted, .. } = &mapping;
            let last_column =
                text.iter().chain([date, label, id, language, quoted].into_iter().flatten()).max();
            let fits = |file: &Imported| last_column.is_none_or(|&column| column < file.table.columns.len());
            let file = tables
                .next()
                .filter(fits)
                .ok_or(Error::Unreadable("its tables do not match its settings".into()))?;
            shelf.first_records.push(records);
            records += file.table.rows as RecordId;
            shelf.sources.push(Source { file: Arc::new(file), mapping });
        }
        Ok(shelf)
    }
}
