//! Dominance and stability periods.

use std::ops::{Range, RangeInclusive};

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::Result;
use crate::text::{Row, Sparse};
use crate::time::{Timeline, Unit};

/// The documents a term needs in the reference moment to count towards the mended factor.
pub const MIN_SUPPORT: u32 = 5;

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum FactorForm {
    /// Rare terms do not count, and a moment without the term does not end its period.
    #[default]
    Mended,
    /// As the paper has it. Rare terms make it a spike at distance zero.
    Published,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FactorOptions {
    pub form: FactorForm,
    /// The dominance that a term must exceed. From one half up, only one class can.
    pub alpha: f64,
}

impl Default for FactorOptions {
    fn default() -> Self {
        Self { form: FactorForm::default(), alpha: 0.5 }
    }
}

/// A term of V_r, and its stability period S_t,r.
#[derive(Clone, Debug)]
pub struct Period {
    pub term: usize,
    pub reference: usize,
    /// The term's documents in the reference moment.
    pub documents: u32,
    /// The class that dominates and the slots in which it does; `None` for an empty period.
    pub stable: Option<(ClassId, RangeInclusive<usize>)>,
}

/// A term's use in one moment.
struct Use {
    slot: usize,
    documents: u32,
    dominant: Option<ClassId>,
}

/// For each term, the moment and class of every dated training document that has it.
pub struct History {
    pub timeline: Timeline,
    /// Slot and class packed in one number, ascending.
    occurrences: Sparse<()>,
}

const CLASS_BITS: u32 = 16;

fn unpack(cell: u32) -> (usize, ClassId) {
    ((cell >> CLASS_BITS) as usize, ClassId(cell & ((1 << CLASS_BITS) - 1)))
}

impl History {
    pub fn new(dataset: &Dataset, training: &[DocumentId], unit: Unit) -> Result<Self> {
        let runs = || dataset.runs_of_one_date(training).filter_map(|(date, run)| Some((date?, run)));
        let timeline = Timeline::new(unit, runs().map(|(date, _)| date))?;
        let mut cells: Vec<(u32, DocumentId)> = Vec::with_capacity(training.len());
        for (date, run) in runs() {
            let slot = timeline.nearest_slot(date).expect("the timeline has this date") as u32;
            cells.extend(
                run.iter().map(|&document| (slot << CLASS_BITS | dataset.gold(document).0, document)),
            );
        }
        // A stable sort is quick where the keys are few.
        cells.sort_by_key(|&(cell, _)| cell);
        let presence = vec![(); dataset.term_count];
        let rows = cells.iter().map(|&(cell, document)| {
            let columns = dataset.terms(document).columns;
            (cell, Row { columns, values: &presence[..columns.len()] })
        });
        Ok(Self { occurrences: Sparse::inverted(dataset.term_count, rows), timeline })
    }

    /// Visits the period of every term at every reference moment at which the term counts.
    pub fn for_each_period(&self, options: FactorOptions, visit: impl FnMut(Period)) {
        self.for_each_period_of(0..self.occurrences.height(), options, visit);
    }

    /// The slot and class of each document that has a term.
    pub(super) fn occurrences_of(&self, term: usize) -> impl Iterator<Item = (usize, ClassId)> {
        self.occurrences.row(term).columns.iter().copied().map(unpack)
    }

    pub(super) fn for_each_period_of(
        &self,
        terms: Range<usize>,
        options: FactorOptions,
        mut visit: impl FnMut(Period),
    ) {
        let mut uses = Vec::new();
        for term in terms {
            let occurrences = self.occurrences.row(term);
            uses.clear();
            let moments = occurrences.columns.chunk_by(|one, other| one >> CLASS_BITS == other >> CLASS_BITS);
            uses.extend(moments.map(|cells| use_in_moment(cells, options.alpha)));
            self.periods_of(term, &uses, options.form, &mut visit);
        }
    }

    fn periods_of(&self, term: usize, uses: &[Use], form: FactorForm, visit: &mut impl FnMut(Period)) {
        let is_mended = form == FactorForm::Mended;
        let continues =
            |one: &Use, next: &Use| one.dominant == next.dominant && (is_mended || next.slot == one.slot + 1);
        let mut start = 0;
        for run in uses.chunk_by(continues) {
            let end = start + run.len();
            let slots = if is_mended {
                let first = start.checked_sub(1).map_or(0, |before| uses[before].slot + 1);
                first..=uses.get(end).map_or(self.timeline.moments().len(), |after| after.slot) - 1
            } else {
                run[0].slot..=run[run.len() - 1].slot
            };
            for used in run.iter().filter(|used| !is_mended || used.documents >= MIN_SUPPORT) {
                let stable = used.dominant.map(|class| (class, slots.clone()));
                visit(Period { term, reference: used.slot, documents: used.documents, stable });
            }
            start = end;
        }
    }
}

/// Dominance(t, c) = DF(t, c) / Σ DF(t, c'), counted within one moment.
fn use_in_moment(cells: &[u32], alpha: f64) -> Use {
    // A class with more than half of a sorted list holds its middle.
    let middle = cells[cells.len() / 2];
    let of_class =
        cells.partition_point(|&cell| cell <= middle) - cells.partition_point(|&cell| cell < middle);
    let dominance = of_class as f64 / cells.len() as f64;
    let (slot, class) = unpack(middle);
    Use { slot, documents: cells.len() as u32, dominant: (dominance > alpha).then_some(class) }
}
