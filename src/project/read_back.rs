//! Corrections made in a spreadsheet.
//!
//! An export holds the classifier's label beside the final one, so an edit shows in the file itself,
//! however often the classifier was trained again since.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};

use super::documents::excerpt;
use super::row_ids::RowFinder;
use super::{Desk, LabelOrigin, Standing};
use crate::collection::{DocumentId, MAX_CLASSES, Record, Table, tidy_label};
use crate::error::{Error, Result};
use crate::import::{ColumnChoices, Imported, Mapping, Problem};
use crate::review::{Decision, RowKey, as_a_spreadsheet_leaves};

/// The columns that an export adds.
pub const LABEL_COLUMNS: [&str; 4] = ["predicted_label", "confidence", "final_label", "origin"];

const PROBLEMS_LISTED: usize = 200;

/// So many letters and digits of a text must match, to show that an id means the same row.
const OPENING_COMPARED: usize = 16;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ReadBack {
    pub file: String,
    pub id_column: String,
    pub label_column: String,
    pub corrections: usize,
    /// Those that took the place of an earlier correction.
    pub replacing: usize,
    pub new_classes: Vec<String>,
    /// The rows that could not be used, and the first of them.
    pub refused: usize,
    pub problems: Vec<Problem>,
}

impl ReadBack {
    pub fn sentences(&self) -> Vec<String> {
        let Self { file, id_column, label_column, corrections, replacing, refused, .. } = self;
        let mut sentences = vec![format!(
            "Labels read from “{label_column}” in {file}, matched by “{id_column}”: {corrections}."
        )];
        if *replacing > 0 {
            sentences.push(format!("Of those, in place of an earlier correction: {replacing}."));
        }
        if !self.new_classes.is_empty() {
            sentences.push(format!(
                "New classes, unless they are misspelt: {}.",
                excerpt(&self.new_classes.join(", "), 400)
            ));
        }
        if *refused > 0 {
            sentences.push(format!("Rows that were not used: {refused}."));
        }
        sentences
    }
}

/// Where a returned table has each of the [`LABEL_COLUMNS`], and the target's text.
struct Columns {
    predicted: Option<usize>,
    confidence: Option<usize>,
    label: usize,
    origin: Option<usize>,
    text: Option<usize>,
}

/// A label that the user wrote in a row.
struct Edit {
    line: u32,
    label: String,
    opening: Option<String>,
}

fn opening(text: &str) -> String {
    text.chars().filter(char::is_ascii_alphanumeric).take(OPENING_COMPARED).collect()
}

impl Desk<'_> {
    pub fn read_back(&self, file: &Imported) -> Result<(ReadBack, Vec<(RowKey, Decision)>)> {
        let (table, in_file) = (&file.table, |error: Error| error.in_file(&file.report.name));
        let finder = RowFinder::new(self.target, table).map_err(in_file)?;
        let columns = self.columns(file, finder.column).map_err(in_file)?;
        let mut problems = file.report.skipped.clone();
        let edits = self.edits(table, &finder, &columns, &mut problems);

        let mut report = ReadBack {
            file: file.report.name.clone(),
            id_column: table.columns[finder.column].clone(),
            label_column: table.columns[columns.label].clone(),
            ..ReadBack::default()
        };
        let (documents, mut decisions) = (edits.keys().copied().collect::<Vec<_>>(), Vec::new());
        let mut new_classes = BTreeSet::new();
        self.target.visit(&documents, |place, source, record| {
            let (edit, standing) = (&edits[&documents[place]], self.standing(documents[place]));
            let own = self.target.sources[source].mapping.text.first().filter(|_| source == 0);
            if own
                .zip(edit.opening.as_ref())
                .is_some_and(|(&column, theirs)| opening(record.cell(column)) != *theirs)
            {
                let reason = "has another text than the document with its id".into();
                return problems.push(Problem { line: edit.line, reason });
            }
            let class = self.classes.find(&edit.label);
            new_classes.extend(class.is_none().then(|| edit.label.clone()));
            report.replacing += usize::from(standing.by_user().is_some());
            let overrules = standing
                .given
                .or(standing.predicted.map(|label| label.class))
                .is_some_and(|own| Some(own) != class);
            decisions.push((
                self.target.row_keys()[standing.document as usize],
                Decision { label: edit.label.clone(), overrules },
            ));
        });
        if self.classes.names.len() + new_classes.len() > MAX_CLASSES {
            return Err(in_file(Error::too_large("the number of different labels", MAX_CLASSES)));
        }
        problems.sort_by_key(|problem| problem.line);
        (report.corrections, report.refused) = (decisions.len(), problems.len());
        problems.truncate(PROBLEMS_LISTED);
        Ok((ReadBack { problems, new_classes: new_classes.into_iter().collect(), ..report }, decisions))
    }

    fn columns(&self, file: &Imported, id: usize) -> Result<Columns> {
        let table = &file.table;
        let [predicted, confidence, label, origin] = LABEL_COLUMNS.map(|name| table.column_named(name));
        let namesake = |source: &super::Source, column: Option<usize>| {
            table.column_named(&source.file.table.columns[column?])
        };
        let (training, target) = (&self.collection.sources[0], &self.target.sources[0]);
        let text = namesake(target, target.mapping.text.first().copied());
        let label =
            label.or(predicted).or(namesake(training, training.mapping.label)).or_else(|| {
                match table.columns.len() {
                    2 => Some(1 - id),
                    _ => Mapping::guess(file, &ColumnChoices::default()).label.filter(|&column| column != id),
                }
            });
        let missing =
            || Error::NoSuchColumn { name: LABEL_COLUMNS[2].into(), columns: table.columns.join(", ") };
        Ok(Columns { predicted, confidence, label: label.ok_or_else(missing)?, origin, text })
    }

    /// The labels that differ from what the user has already decided.
    fn edits(
        &self,
        table: &Table,
        finder: &RowFinder,
        columns: &Columns,
        problems: &mut Vec<Problem>,
    ) -> BTreeMap<DocumentId, Edit> {
        let replaced: BTreeSet<(RowKey, &str)> = self.review.corrections.replaced().collect();
        let (mut edits, mut disputed) = (BTreeMap::<DocumentId, Edit>::new(), BTreeSet::new());
        let is_current = self.wrote(table, finder, columns);
        let mut spelled = foldhash::HashMap::<String, String>::default();
        table.visit(0..table.rows, |record| {
            let mut refuse = |reason: String| problems.push(Problem { line: record.line, reason });
            let id = record.cell(finder.column);
            let standing = finder.find(id).map(|document| self.standing(document));
            let Some(cell) = self.written(record, columns, standing.as_ref(), is_current) else { return };
            let Some(standing) = standing else {
                return refuse(format!("has an id that no document has: “{}”", excerpt(id, 40)));
            };
            if self.classes.find(cell).is_none() && self.classes.seems_several(cell) {
                return refuse(format!("seems to hold several labels: “{}”", excerpt(cell, 80)));
            }
            let label = spelled.entry(cell.into()).or_insert_with(|| {
                self.classes
                    .find_in_cell(cell)
                    .map_or_else(|| tidy_label(cell), |class| self.classes.name(class).into())
            });
            if standing.by_user().or(standing.given).is_some_and(|class| self.classes.name(class) == label) {
                return;
            }
            let was_exported = columns
                .origin
                .is_some_and(|column| record.cell(column) == <&str>::from(LabelOrigin::Corrected));
            if was_exported && replaced.contains(&(self.target.row_keys()[standing.document as usize], label))
            {
                return refuse(format!("has “{}”, a correction that was changed since", excerpt(label, 80)));
            }
            let edit = Edit {
                line: record.line,
                label: label.clone(),
                opening: columns.text.map(|column| opening(record.cell(column))),
            };
            let first = edits.entry(standing.document).or_insert(edit);
            if first.label != *label {
                disputed.insert(standing.document);
                refuse(format!("has the id of line {} and another label, so neither counts", first.line));
            }
        });
        edits.retain(|document, _| !disputed.contains(document));
        edits
    }

    /// Whether a table was exported from the present classifier, which its confidences show.
    fn wrote(&self, table: &Table, finder: &RowFinder, columns: &Columns) -> bool {
        const ROUNDING: f32 = 6e-5;
        let (mut all_match, mut distinct) = (true, BTreeSet::new());
        table.visit(0..table.rows, |record| {
            let written = columns
                .confidence
                .and_then(|column| record.cell(column).trim().replace(',', ".").parse::<f32>().ok());
            let own = finder
                .find(record.cell(finder.column))
                .and_then(|document| self.standing(document).predicted);
            if let Some((written, own)) = written.zip(own) {
                all_match &= (own.confidence - written).abs() < ROUNDING;
                distinct.insert(written.to_bits());
            }
        });
        all_match && distinct.len() > 1
    }

    /// The label in a row, unless it is the one that an export put there by itself.
    fn written<'r>(
        &self,
        record: Record<'r>,
        columns: &Columns,
        standing: Option<&Standing>,
        is_current: bool,
    ) -> Option<&'r str> {
        let cell = |column: Option<usize>| column.map_or("", |column| record.cell(column).trim());
        let (label, predicted) = (cell(Some(columns.label)), cell(columns.predicted));
        let is_class = |cell: &str, class| {
            as_a_spreadsheet_leaves(cell) == as_a_spreadsheet_leaves(self.classes.name(class))
        };
        let is_alike = |one: &str, other: &str| match (self.classes.find(one), self.classes.find(other)) {
            (Some(one), Some(other)) => one == other,
            _ => as_a_spreadsheet_leaves(one) == as_a_spreadsheet_leaves(other),
        };
        let own = standing.and_then(|standing| standing.predicted);
        let is_only_column = Some(columns.label) == columns.predicted;
        let label = match own {
            Some(own) if is_only_column && is_class(label, own.class) => return None,
            // The row left with one label in both columns, so here `predicted_label` was edited.
            Some(own)
                if is_current
                    && is_class(label, own.class)
                    && !predicted.is_empty()
                    && !is_class(predicted, own.class) =>
            {
                predicted
            }
            _ => match cell(columns.origin) {
                origin if origin == <&str>::from(LabelOrigin::Corrected) => label,
                origin if origin == <&str>::from(LabelOrigin::Given) => Some(label).filter(|label| {
                    !standing.and_then(|standing| standing.given).is_some_and(|given| is_class(label, given))
                })?,
                _ if !is_only_column && is_alike(label, predicted) => return None,
                _ => label,
            },
        };
        Some(label).filter(|label| !label.is_empty())
    }
}
