//! In which year of a story does "17 August" fall?
//!
//! Taking the year last mentioned goes wrong at every aside ("the treaty of 1839"), and the error
//! runs on through the dates that follow. So the dates on both sides vote, and a distant one
//! objects no more strongly for being further away.

use std::collections::VecDeque;

use chrono::Datelike;

use super::Stretch;
use crate::extract::tag::Tagged;
use crate::extract::{Measure, Year};
use crate::time::Period;

const VOTERS_BEHIND: usize = 6;
const VOTERS_AHEAD: usize = 3;
/// How many expressions on to look for them.
const REACH: usize = 12;

#[derive(Clone, Copy)]
struct Voter {
    period: Period,
    weight: i64,
    sentence: u32,
    /// "In 2006, ..."
    sets_year: bool,
}

impl Voter {
    fn new(stretch: Stretch, expression: &Tagged) -> Self {
        // A year alone is often an aside, unless the sentence opens with it.
        let weight =
            if stretch.measure == Measure::Year { 4 } else { 10 } + if expression.leads { 6 } else { 0 };
        Self {
            period: stretch.period(),
            weight,
            sentence: expression.sentence,
            sets_year: expression.leads && stretch.measure == Measure::Year,
        }
    }
}

#[derive(Default)]
pub(super) struct Story {
    /// The latest first.
    behind: VecDeque<Voter>,
}

impl Story {
    pub fn add(&mut self, stretch: Stretch, expression: &Tagged) {
        self.behind.truncate(VOTERS_BEHIND - 1);
        self.behind.push_front(Voter::new(stretch, expression));
    }

    /// The occurrence that sits best between the dates before it and the written ones after it.
    pub fn place(
        &self,
        sentence: u32,
        following: &[Tagged],
        in_year: impl Fn(i32) -> Option<Stretch>,
    ) -> Option<Stretch> {
        let ahead: Vec<_> = following.iter().take(REACH).filter_map(written).take(VOTERS_AHEAD).collect();
        let objections = |candidate: &Stretch| {
            let period = candidate.period();
            let behind = self.behind.iter().map(|voter| {
                voter.weight * (1 + i64::from(voter.sentence == sentence)) * surprise(voter.period, period)
            });
            let ahead = ahead.iter().map(|voter| voter.weight * surprise(period, voter.period));
            // A writer leaves the year out when it is that of the date before.
            let changes_year =
                self.behind.front().filter(|last| last.period.last.year() != period.last.year());
            let unannounced =
                changes_year.map_or(0, |last| last.weight * if last.sets_year { 3500 } else { 1500 });
            5 * fading(behind) + 4 * fading(ahead) + unannounced
        };
        let mut years: Vec<_> = self
            .behind
            .iter()
            .chain(&ahead)
            .flat_map(|voter| [-1, 0, 1].map(|step| voter.period.first.year() + step))
            .collect();
        years.sort_unstable();
        years.dedup();
        years.into_iter().filter_map(in_year).min_by_key(objections)
    }
}

fn written(expression: &Tagged) -> Option<Voter> {
    let Some(Year::Full(year)) = expression.code.year else { return None };
    Some(Voter::new(Stretch::in_year(Year::astronomical(year), &expression.code)?, expression))
}

/// How unlikely it is, from 0 to 1000, that one date is told after another.
fn surprise(told_first: Period, told_next: Period) -> i64 {
    let days = told_first.gap_to(told_next);
    // A story moves on more readily than it goes back.
    let half_way = if told_next.first > told_first.last { 300 } else { 200 };
    1000 * days / (days + half_way)
}

/// A sum in which each term counts for half as much as the one before.
fn fading(terms: impl DoubleEndedIterator<Item = i64>) -> i64 {
    terms.rev().fold(0, |later, term| term + later / 2)
}
