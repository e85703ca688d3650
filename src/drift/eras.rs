//! The dated documents in a few consecutive stretches, large enough to compare.

use std::fmt;

use serde::{Deserialize, Serialize};

use crate::collection::{Dataset, DocumentId};
use crate::error::{Error, Result};
use crate::time::{Date, Moment, Unit};

const MOST_ERAS: usize = 10;

/// A run of whole moments, from the first date to the last.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Era {
    pub first: Date,
    pub last: Date,
}

impl fmt::Display for Era {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.first.precision {
            _ if self.first == self.last => write!(out, "{}", self.first),
            Unit::Year | Unit::Decade => write!(out, "{}–{}", self.first, self.last),
            _ => write!(out, "{} to {}", self.first, self.last),
        }
    }
}

/// Documents in order of time, cut between moments into eras of about one size.
pub struct Eras {
    unit: Unit,
    dated: Vec<(Moment, DocumentId)>,
    /// Where each era starts among `dated`, and then where the last ends.
    bounds: Vec<usize>,
}

impl Eras {
    /// As many eras as give each about `size` documents, from `fewest` to ten. A moment is never
    /// cut, so there may be fewer. Undated documents are left out.
    pub fn cut(dataset: &Dataset, documents: &[DocumentId], unit: Unit, size: usize, fewest: usize) -> Self {
        let moment = |&document: &DocumentId| Some((dataset.date(document)?.moment_in(unit), document));
        let mut dated: Vec<(Moment, DocumentId)> = documents.iter().filter_map(moment).collect();
        dated.sort_unstable();
        let total = dated.len();
        let breaks: Vec<usize> = (1..total).filter(|&place| dated[place - 1].0 != dated[place].0).collect();
        let bounds_for = |count: usize| {
            let nearest =
                |era: usize| breaks.iter().copied().min_by_key(|place| place.abs_diff(era * total / count));
            let mut bounds: Vec<usize> =
                [0].into_iter().chain((1..count).filter_map(nearest)).chain([total]).collect();
            bounds.dedup();
            bounds
        };
        let is_even = |bounds: &Vec<usize>| {
            bounds.windows(2).all(|era| 3 * (era[1] - era[0]) * (bounds.len() - 1) >= total)
        };
        let most = (total / size).clamp(fewest, MOST_ERAS);
        let bounds =
            (fewest..=most).rev().map(bounds_for).find(is_even).unwrap_or_else(|| bounds_for(fewest));
        Self { unit, dated, bounds }
    }

    /// Two or more eras of the documents that can be learned from.
    pub fn of_examples(dataset: &Dataset, unit: Unit) -> Result<Self> {
        const ENOUGH_TO_COMPARE: usize = 400;
        let eras = Self::cut(dataset, &dataset.examples(), unit, ENOUGH_TO_COMPARE, 2);
        match eras.count() {
            0 => Err(Error::NoDates),
            1 => Err(Error::OneMoment(unit.to_string())),
            _ => Ok(eras),
        }
    }

    pub fn count(&self) -> usize {
        self.bounds.len() - 1
    }

    pub fn all(&self) -> Vec<Era> {
        (0..self.count()).map(|era| self.span(era..era + 1)).collect()
    }

    /// Several eras as one.
    pub fn span(&self, eras: std::ops::Range<usize>) -> Era {
        let date = |place: usize| Date::new(self.unit, self.dated[place].0);
        Era { first: date(self.bounds[eras.start]), last: date(self.bounds[eras.end] - 1) }
    }

    pub fn documents(&self, era: usize) -> impl ExactSizeIterator<Item = DocumentId> + Clone {
        self.dated[self.bounds[era]..self.bounds[era + 1]].iter().map(|&(_, document)| document)
    }

    /// The first third of the eras and the last.
    pub(super) fn ends(&self) -> [std::ops::Range<usize>; 2] {
        let third = (self.count() / 3).max(1);
        [0..third, self.count() - third..self.count()]
    }

    /// The documents of some eras, each text once: copies are no further evidence.
    pub(super) fn texts(&self, dataset: &Dataset, eras: std::ops::Range<usize>) -> Vec<DocumentId> {
        let mut texts: Vec<DocumentId> = eras.flat_map(|era| self.documents(era)).collect();
        texts.sort_by_key(|&document| dataset.original(document));
        texts.dedup_by_key(|document| dataset.original(*document));
        texts
    }

    pub(super) fn moments(&self) -> impl Iterator<Item = (Date, impl ExactSizeIterator<Item = DocumentId>)> {
        let moments = self.dated.chunk_by(|one, other| one.0 == other.0);
        moments.map(|dated| (Date::new(self.unit, dated[0].0), dated.iter().map(|&(_, document)| document)))
    }
}
