//! A document's temporal features: its weighted time entities and its event time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Link, Timex};
use crate::time::{Date, Entity, Granularity, Interval, Period, Unit};

/// The parameters of Algorithm 1, for which the paper gives no values.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventOptions {
    /// The fewest mentions that make a run of days relevant.
    pub threshold: u32,
    /// The greatest distance in days between neighbours in a run.
    pub gap: u32,
    /// `maxdist`: the longest interval that counts day by day, and the furthest a run may be from
    /// publication.
    pub max_distance: u32,
}

impl Default for EventOptions {
    fn default() -> Self {
        Self { threshold: 1, gap: 1, max_distance: 14 }
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventTime {
    pub period: Period,
    /// False when the text gave nothing and the period is the one around publication.
    pub from_text: bool,
}

/// The points and intervals of a document with their frequencies, in order of time. A range counts
/// as one interval, and spans, which are no dates, are left out.
pub fn entity_vector(timexes: &[Timex]) -> Vec<(Entity, u32)> {
    let mut counts = BTreeMap::new();
    for (entity, period) in dated_entities(timexes) {
        *counts.entry((period, entity)).or_insert(0) += 1;
    }
    counts.into_iter().map(|((_, entity), count)| (entity, count)).collect()
}

/// Algorithm 1: the most mentioned run of days near publication.
pub fn event_time(timexes: &[Timex], published: Option<Date>, options: EventOptions) -> Option<EventTime> {
    let distance = |run: Period| published.map_or(0, |date| run.gap_to(date.into()));
    let heaviest = runs(mentioned_days(timexes, options.max_distance), options.gap)
        .into_iter()
        .filter(|&(run, weight)| {
            weight >= options.threshold.into() && distance(run) <= options.max_distance.into()
        })
        .min_by_key(|&(run, weight)| (Reverse(weight), distance(run), run.first));
    match heaviest {
        Some((period, _)) => Some(EventTime { period, from_text: true }),
        None => published.map(|date| EventTime { period: around(date), from_text: false }),
    }
}

/// Line 25, `[pd - 1, pd]`. A coarser publication date is its own fallback.
fn around(published: Date) -> Period {
    let period = Period::from(published);
    match period.first.pred_opt() {
        Some(eve) if published.precision == Unit::Day => Period { first: eve, ..period },
        _ => period,
    }
}

/// Lines 1 to 8.
fn mentioned_days(timexes: &[Timex], max_distance: u32) -> BTreeMap<NaiveDate, u64> {
    let mut periods = BTreeMap::new();
    for (entity, period) in dated_entities(timexes) {
        // "1999" would otherwise make an event of 1 January.
        let is_coarse =
            matches!(entity, Entity::Point(point) if Granularity::Month.is_finer_than(point.granularity()));
        if !is_coarse {
            *periods.entry(period).or_insert(0) += 1;
        }
    }
    let mut days = BTreeMap::new();
    for (period, count) in periods {
        let mut add = |day| *days.entry(day).or_insert(0) += count;
        if period.length() <= max_distance.into() {
            period.days().for_each(add);
        } else {
            add(period.first);
            add(period.last);
        }
    }
    days
}

/// Lines 9 to 21: each maximal chain of days, with the sum of their counts.
fn runs(days: BTreeMap<NaiveDate, u64>, gap: u32) -> Vec<(Period, u64)> {
    let mut runs: Vec<(Period, u64)> = Vec::new();
    for (day, count) in days {
        match runs.last_mut() {
            Some((run, weight)) if (day - run.last).num_days() <= gap.into() => {
                run.last = day;
                *weight += count;
            }
            _ => runs.push((Period::day(day), count)),
        }
    }
    runs
}

/// Ranges are joined here, and not when they are resolved, so that correcting or removing one end
/// changes the interval.
fn dated_entities(timexes: &[Timex]) -> impl Iterator<Item = (Entity, Period)> {
    let mut rest = timexes.iter().peekable();
    let entities = std::iter::from_fn(move || {
        let timex = rest.next()?;
        if let Some(interval) = rest.peek().and_then(|next| range(timex, next)) {
            rest.next();
            return Some(Some((Entity::Interval(interval), interval.period())));
        }
        // A week's value is the ISO week, which is nearer to what was meant than a week of the month.
        Some(timex.entity.and_then(|entity| match entity {
            Entity::Point(_) => Some((entity, timex.period()?)),
            _ => Some((entity, entity.period()?)),
        }))
    });
    entities.flatten()
}

fn range(start: &Timex, end: &Timex) -> Option<Interval> {
    // Further apart, they are the remains of two ranges.
    const LONGEST_JOINT: usize = 24;
    let adjacent = end.span.start.saturating_sub(start.span.end) <= LONGEST_JOINT;
    if !adjacent || (start.code.link, end.code.link) != (Link::Opens, Link::Closes) {
        return None;
    }
    let (first, last) = (start.entity?.as_interval()?.start(), end.entity?.as_interval()?.end());
    Interval::new(first, last).filter(|_| first != last)
}
