//! What a collection holds, for the user to check.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::documents::excerpt;
use super::{AmendmentSummary, Collection, Dating, MishapPage, Outcome, Source};
use crate::collection::ClassId;
use crate::import::{DateOrigin, FileReport, Mapping};
use crate::text::{Language, TextOptions};
use crate::time::{Date, Moment, Unit};

const PREVIEW_ROWS: usize = 5;
const PROBLEMS_LISTED: usize = 200;
const BAR_LIMIT: i32 = 240;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Summary {
    /// With those that are left out.
    pub sources: Vec<SourceSummary>,
    pub documents: usize,
    /// Files and records that could not be read.
    pub skipped: usize,
    pub remarks: usize,
    pub excluded: usize,
    pub amendments: Vec<AmendmentSummary>,
    pub stray_dates: usize,
    /// How many dates were found in each place, other than in a column.
    pub date_origins: Vec<(DateOrigin, usize)>,
    pub labels_look_like_ids: bool,
    pub undated: usize,
    pub unreadable_dates: usize,
    pub dated_from_text: usize,
    pub dating: Dating,
    /// The time expressions that the user has corrected or removed.
    pub corrections: usize,
    pub event_edits: usize,
    /// The labels that the user gave. The session, which holds them, fills this in.
    pub decisions: usize,
    /// Dates coarser than the unit, which are placed at their middle.
    pub coarse_dates: usize,
    pub unlabelled: usize,
    pub empty: usize,
    pub duplicates: usize,
    pub terms: usize,
    pub classes: Vec<ClassSummary>,
    pub first_date: Option<Date>,
    pub last_date: Option<Date>,
    pub text_options: TextOptions,
    pub language: Language,
    pub unit: Unit,
    pub natural_unit: Unit,
    /// The unit of `counts`: the chosen one, or a longer one where that would give too many bars.
    pub count_unit: Unit,
    /// Documents by moment and class.
    pub counts: Vec<(Moment, Option<ClassId>, u32)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassSummary {
    pub name: String,
    pub documents: u32,
    /// Whether its label was written in several ways.
    pub merged: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SourceSummary {
    /// Without its problems, which are asked for by the page.
    pub report: FileReport,
    pub rows: usize,
    /// Whether each row is a file or a mail.
    pub holds_documents: bool,
    /// For the files to label, the first that were skipped and then the first that were mended.
    pub mishaps: Vec<MishapPage>,
    pub columns: Vec<String>,
    pub mapping: Mapping,
    pub preview: Vec<Vec<String>>,
    pub date_doubt: Option<String>,
}

impl Summary {
    /// Largest first.
    pub fn largest_classes(&self, most: usize) -> Vec<ClassId> {
        let mut classes: Vec<ClassId> = (0..self.classes.len() as u32).map(ClassId).collect();
        classes.sort_by_key(|class| std::cmp::Reverse(self.classes[class.index()].documents));
        classes.truncate(most);
        classes
    }

    pub fn new(collection: &Collection, unit: Option<Unit>) -> Self {
        let dataset = &collection.dataset;
        let unit = unit.unwrap_or(collection.natural_unit);
        let dates = dataset.dates.iter().flatten().copied();
        let changes = || dataset.dates.chunk_by(PartialEq::eq).filter_map(|run| run[0]);
        let first_date = changes().min_by_key(|date| date.first_day());
        let last_date = changes().max_by_key(|date| date.last_day());
        let bars = |unit: Unit| {
            first_date
                .zip(last_date)
                .map_or(0, |(first, last)| (last.moment_in(unit) - first.moment_in(unit)).0)
        };
        let count_unit = Unit::VARIANTS
            .iter()
            .copied()
            .find(|&longer| longer >= unit && bars(longer) <= BAR_LIMIT)
            .unwrap_or(Unit::Decade);
        let mut counts: foldhash::HashMap<(Moment, Option<ClassId>), u32> = Default::default();
        for (date, run) in dataset.runs_of_one_date(&Vec::from_iter(dataset.documents())) {
            if let Some(moment) = date.map(|date| date.moment_in(count_unit)) {
                run.iter()
                    .for_each(|&document| *counts.entry((moment, dataset.class(document))).or_default() += 1);
            }
        }
        let mut counts: Vec<_> =
            counts.into_iter().map(|((moment, class), count)| (moment, class, count)).collect();
        counts.sort_unstable();
        let classes = collection.classes.iter().zip(dataset.class_sizes(dataset.documents()));
        let merged: foldhash::HashSet<&String> = collection.merged_classes.iter().collect();
        let mut doubts = collection.date_doubts.iter().cloned();
        let sources = collection.shelf.sources.iter().map(|source| {
            SourceSummary::new(
                source,
                if source.mapping.is_left_out { None } else { doubts.next().flatten() },
            )
        });
        let mut date_origins = BTreeMap::new();
        for origin in dataset.documents().filter_map(|document| collection.date_origin(document)) {
            *date_origins.entry(origin).or_default() += 1;
        }
        Self {
            sources: sources.collect(),
            skipped: collection.mishaps(Outcome::Skipped).count(),
            remarks: collection.mishaps(Outcome::Remarked).count(),
            excluded: collection.excluded(),
            amendments: collection.amendments(),
            stray_dates: collection.stray_dates.len(),
            date_origins: date_origins.into_iter().collect(),
            labels_look_like_ids: collection.labels_look_like_ids(),
            documents: dataset.documents().len(),
            undated: dataset.documents().len() - dates.clone().count(),
            dated_from_text: dataset
                .documents()
                .filter(|&document| collection.is_dated_from_text(document))
                .count(),
            dating: collection.dating,
            event_edits: collection.event_edits.borrow().len(),
            decisions: 0,
            corrections: collection.corrections.values().map(|made| made.len()).sum(),
            unreadable_dates: collection.unreadable_dates.len(),
            coarse_dates: dates.filter(|date| date.precision > unit).count(),
            unlabelled: dataset.classes.iter().filter(|class| class.is_none()).count(),
            empty: dataset.originals.iter().filter(|original| original.is_none()).count(),
            duplicates: dataset.documents().filter(|&document| dataset.is_duplicate(document)).count(),
            terms: dataset.term_count,
            classes: classes
                .map(|(name, documents)| ClassSummary {
                    name: name.clone(),
                    documents,
                    merged: merged.contains(name),
                })
                .collect(),
            first_date,
            last_date,
            text_options: collection.text_options,
            language: collection.language,
            unit,
            natural_unit: collection.natural_unit,
            count_unit,
            counts,
        }
    }
}

impl SourceSummary {
    /// The first table of the files to label, with the counts and the problems of them all.
    pub fn of_input(input: &Collection) -> Self {
        let listed = |outcome| input.mishap_page(outcome, PROBLEMS_LISTED);
        Self {
            rows: input.dataset.documents().len(),
            mishaps: [Outcome::Skipped, Outcome::Remarked].map(listed).into(),
            ..Self::new(&input.sources[0], input.date_doubts[0].clone())
        }
    }

    fn new(source: &Source, date_doubt: Option<String>) -> Self {
        let (table, report) = (&source.file.table, &source.file.report);
        let mut preview = Vec::new();
        table.visit(0..table.rows.min(PREVIEW_ROWS), |record| {
            preview.push((0..table.columns.len()).map(|column| excerpt(record.cell(column), 160)).collect());
        });
        let (name, sheet, format, encoding) =
            (report.name.clone(), report.sheet.clone(), report.format.clone(), report.encoding.clone());
        Self {
            report: FileReport {
                name,
                sheet,
                format,
                encoding,
                skipped: Vec::new(),
                remarks: Vec::new(),
                ..*report
            },
            rows: table.rows,
            holds_documents: !source.file.provenance.date_origins.is_empty(),
            mishaps: Vec::new(),
            columns: table.columns.clone(),
            mapping: source.mapping.clone(),
            preview,
            date_doubt,
        }
    }
}
