//! One term's dominance over time, and its stability periods.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::{Era, FactorOptions, History};
use crate::collection::{ClassId, Dataset};
use crate::error::Result;
use crate::time::{Date, Unit};

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermHistory {
    pub term: u32,
    pub unit: Unit,
    /// The moments in which it is used.
    pub uses: Vec<TermUse>,
    /// Oldest first. In the mended form, neighbours share the moments without the term between them.
    pub periods: Vec<(ClassId, Era)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermUse {
    pub moment: Date,
    /// The documents with the term in each class that has some.
    pub documents: Vec<(ClassId, u32)>,
}

impl TermUse {
    pub fn total(&self) -> u32 {
        self.documents.iter().map(|&(_, count)| count).sum()
    }
}

impl TermHistory {
    pub fn new(dataset: &Dataset, term: u32, unit: Unit, options: FactorOptions) -> Result<Self> {
        let history = History::new(dataset, &dataset.examples(), unit)?;
        let date_of = |slot| history.timeline.date_of(slot);
        let mut by_slot: BTreeMap<usize, BTreeMap<ClassId, u32>> = BTreeMap::new();
        for (slot, class) in history.occurrences_of(term as usize) {
            *by_slot.entry(slot).or_default().entry(class).or_default() += 1;
        }
        let uses = by_slot.into_iter().map(|(slot, documents)| TermUse {
            moment: date_of(slot),
            documents: documents.into_iter().collect(),
        });
        let mut periods = Vec::new();
        history.for_each_period_of(term as usize..term as usize + 1, options, |period| {
            periods.extend(period.stable.map(|(class, slots)| {
                (class, Era { first: date_of(*slots.start()), last: date_of(*slots.end()) })
            }));
        });
        periods.dedup();
        Ok(Self { term, unit, uses: uses.collect(), periods })
    }
}
