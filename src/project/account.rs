//! What became of each record that is not in the collection as its file had it.

use serde::{Deserialize, Serialize};

use super::amendments::Effect;
use super::collection::visit_rows;
use super::{Collection, DocumentPage};
use crate::collection::DocumentId;
use crate::error::{Error, Result};
use crate::time::{Date, Unit};

/// A file, or a record in one, that was skipped or mended.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mishap {
    pub file: String,
    /// The line, row or record. There is none where the whole file is meant.
    pub line: Option<u32>,
    pub reason: String,
    /// All of this as a sentence.
    pub message: String,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum Outcome {
    Skipped,
    /// It was mended, or was no record.
    Remarked,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct MishapPage {
    pub total: usize,
    pub listed: Vec<Mishap>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AmendmentSummary {
    pub number: u32,
    pub description: String,
    pub documents: usize,
}

impl Collection {
    /// Whole files come first, then the rows of each table in use.
    pub fn mishaps(&self, outcome: Outcome) -> impl Iterator<Item = Mishap> {
        let is_skipped = outcome == Outcome::Skipped;
        let files = if is_skipped { &self.shelf.omissions.skipped } else { &self.shelf.omissions.remarks };
        let files = files.iter().map(|problem| Mishap {
            file: problem.file.clone(),
            line: None,
            reason: problem.reason.clone(),
            message: format!("{}: {}", problem.file, problem.reason),
        });
        let rows = self.sources.iter().map(|source| &source.file.report).flat_map(move |report| {
            if is_skipped { &report.skipped } else { &report.remarks }.iter().map(|problem| Mishap {
                file: report.title(),
                line: Some(problem.line),
                reason: problem.reason.clone(),
                message: format!("{}: {}", report.title(), report.describe(problem)),
            })
        });
        files.chain(rows)
    }

    pub fn mishap_page(&self, outcome: Outcome, limit: usize) -> MishapPage {
        MishapPage {
            total: self.mishaps(outcome).count(),
            listed: self.mishaps(outcome).take(limit).collect(),
        }
    }

    pub fn amendments(&self) -> Vec<AmendmentSummary> {
        let summaries = self.shelf.amendments.iter().map(|amendment| AmendmentSummary {
            number: amendment.number,
            description: amendment.description.clone(),
            documents: amendment.records.len(),
        });
        summaries.collect()
    }

    /// The tables that are not in use, such as a workbook's other sheets, with their rows.
    pub fn left_out(&self) -> impl Iterator<Item = (String, usize)> {
        let sources = self.shelf.sources.iter().filter(|source| source.mapping.is_left_out);
        sources.map(|source| (source.file.report.title(), source.file.table.rows))
    }

    pub fn excluded(&self) -> usize {
        let exclusions = self.shelf.amendments.iter().filter(|amendment| amendment.effect == Effect::Exclude);
        exclusions.map(|amendment| amendment.records.len()).sum()
    }

    /// The records that one amendment touched, or else all that are excluded.
    pub fn amended_page(&self, number: Option<u32>, offset: usize, limit: usize) -> Result<DocumentPage> {
        let records = match number {
            Some(number) => {
                let amendment = self.shelf.amendments.iter().find(|amendment| amendment.number == number);
                amendment.ok_or(Error::StaleResults)?.records.clone()
            }
            None => self.shelf.excluded(),
        };
        let shown: Vec<_> = records.iter().copied().skip(offset).take(limit).collect();
        let mut documents = Vec::new();
        visit_rows(&self.shelf.sources, &shown, |place, source, record| {
            let source = &self.shelf.sources[source];
            documents.push(match self.document_at(shown[place]) {
                Some(document) => self.view(document, source, record),
                None => source.view(record),
            });
        });
        Ok(DocumentPage { total: records.len(), offset, documents })
    }

    /// Labels that hardly ever repeat are ids or free text.
    pub fn labels_look_like_ids(&self) -> bool {
        self.classes.len() >= 20
            && self.classes.len() * 10 > self.dataset.classes.iter().flatten().count() * 8
    }
}

/// The documents dated so far from the rest that it is probably a slip, or a stand-in such as 9999.
pub(super) fn stray_dates(dates: &[Option<Date>]) -> Vec<DocumentId> {
    const LEAST_YEARS_APART: i32 = 50;
    let runs = dates.chunk_by(PartialEq::eq);
    let each_year =
        runs.flat_map(|run| std::iter::repeat_n(run[0].map(|date| date.moment_in(Unit::Year).0), run.len()));
    let mut years: Vec<i32> = each_year.clone().flatten().collect();
    years.sort_unstable();
    let Some(last) = years.len().checked_sub(1).filter(|&last| last >= 2) else { return Vec::new() };
    let edge = last.div_ceil(20);
    let (low, high) = (years[edge], years[last - edge]);
    let margin = LEAST_YEARS_APART.max(5 * (high - low));
    let is_stray = |year: i32| !(low - margin..=high + margin).contains(&year);
    (0..)
        .zip(each_year)
        .filter(|(_, year)| year.is_some_and(is_stray))
        .map(|(document, _)| document)
        .collect()
}
