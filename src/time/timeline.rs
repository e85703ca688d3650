use std::collections::BTreeSet;

use strum::VariantArray;

use super::{Date, Moment, Unit};
use crate::error::{Error, Result};

/// The most moments between a collection's first and last date: over a century of days.
pub const MAX_SPAN: usize = 40_000;

/// Fewer moments than this cannot show the shape of a factor.
const ENOUGH_MOMENTS: usize = 8;

/// The moments that hold documents, in order. A position in this list is a *slot*.
#[derive(Clone, Debug)]
pub struct Timeline {
    unit: Unit,
    moments: Vec<Moment>,
}

impl Timeline {
    pub fn new(unit: Unit, dates: impl Iterator<Item = Date>) -> Result<Self> {
        let timeline = Self::of_any_span(unit, dates);
        match timeline.span() {
            span if span > MAX_SPAN => {
                Err(Error::TooManyMoments { span, unit: unit.to_string(), limit: MAX_SPAN })
            }
            _ => Ok(timeline),
        }
    }

    fn of_any_span(unit: Unit, dates: impl Iterator<Item = Date>) -> Self {
        let mut moments = BTreeSet::new();
        // Files are mostly in order of date, so this skips most conversions.
        let mut last = None;
        moments
            .extend(dates.filter(|&date| last.replace(date) != Some(date)).map(|date| date.moment_in(unit)));
        Self { unit, moments: moments.into_iter().collect() }
    }

    pub fn moments(&self) -> &[Moment] {
        &self.moments
    }

    /// The number of moments from the first to the last, empty ones included.
    pub fn span(&self) -> usize {
        match (self.moments.first(), self.moments.last()) {
            (Some(&first), Some(&last)) => (last - first).0 as usize + 1,
            _ => 0,
        }
    }

    pub fn date_of(&self, slot: usize) -> Date {
        Date::new(self.unit, self.moments[slot])
    }

    /// The slot nearest to a date, the earlier of two that are as near.
    pub fn nearest_slot(&self, date: Date) -> Option<usize> {
        let moment = date.moment_in(self.unit);
        let later = self.moments.partition_point(|&other| other < moment);
        (later.saturating_sub(1)..self.moments.len().min(later + 1))
            .min_by_key(|&slot| (self.moments[slot] - moment).0.abs())
    }
}

/// The longest unit that gives enough moments, and that nine dates in ten are precise enough for.
/// Where no unit gives enough, the longest of those that give the most.
pub fn choose_unit(dates: impl Iterator<Item = Date> + Clone) -> Unit {
    let total = dates.clone().count();
    let mut best = (0, Unit::Year);
    for &unit in Unit::VARIANTS.iter().rev() {
        let too_coarse = dates.clone().filter(|date| date.precision > unit).count();
        let timeline = Timeline::of_any_span(unit, dates.clone());
        if best.0 >= ENOUGH_MOMENTS || too_coarse * 10 > total || timeline.span() > MAX_SPAN {
            break;
        }
        if timeline.moments.len() > best.0.max(1) {
            best = (timeline.moments.len(), unit);
        }
    }
    best.1
}
