//! Counts of things by date, in a unit that suits their span.

use chrono::Datelike;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use crate::similarity::Days;
use crate::time::{Date, Moment, Period, Unit};

/// Months are easier to read than numbered weeks, and take over as soon as there are enough of them.
fn most_bins(unit: Unit) -> i32 {
    if unit == Unit::Week { 40 } else { 120 }
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Histogram {
    pub first: Date,
    pub counts: Vec<u32>,
}

impl Histogram {
    /// Each time counts at its middle. Without a window it covers them all, and is `None` if there are none.
    pub fn new(times: impl Iterator<Item = Days> + Clone, window: Option<Period>) -> Option<Self> {
        let window = match window {
            Some(window) => window,
            None => times.clone().reduce(Days::hull)?.into(),
        };
        // Never finer than the finest of the dates, or most bins could hold nothing.
        let shortest = times.clone().map(Days::length).min().unwrap_or(0);
        let suits = |&unit: &Unit| {
            (unit.moment_of(window.last) - unit.moment_of(window.first)).0 < most_bins(unit)
                && Period::from(Date::new(unit, unit.moment_of(window.first))).length() + 3 >= shortest.into()
        };
        let unit = Unit::VARIANTS.iter().copied().find(suits).unwrap_or(Unit::Decade);
        let (first, last) = (unit.moment_of(window.first), unit.moment_of(window.last));
        let ends: Vec<i32> = (first.0..=last.0)
            .map(|moment| Date::new(unit, Moment(moment)).last_day().num_days_from_ce())
            .collect();
        let (mut counts, window) = (vec![0; ends.len()], Days::from(window));
        for day in times.map(Days::middle).filter(|&day| window.contains(day)) {
            counts[ends.partition_point(|&end| end < day)] += 1;
        }
        Some(Self { first: Date::new(unit, first), counts })
    }
}
