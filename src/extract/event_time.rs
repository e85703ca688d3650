//! A document's temporal features: its weighted time entities and its event time.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};

use super::{Link, Timex};
use crate::time::{Date, Entity, Interval, Period, Unit};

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
    for Mention { entity, .. } in mentions(timexes) {
        *counts.entry((entity.period(), entity)).or_insert(0) += 1;
    }
    counts.into_iter().map(|((_, entity), count)| (entity, count)).collect()
}

/// Algorithm 1: the most mentioned run of days near publication.
pub fn event_time(timexes: &[Timex], published: Option<Date>, options: EventOptions) -> Option<EventTime> {
    let distance = |run: Period| published.map_or(0, |date| run.gap_to(date.into()));
    let heaviest = mentioned_runs(timexes, options)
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

/// The runs of days that Algorithm 1 chooses among, each with its mentions.
pub fn mentioned_runs(timexes: &[Timex], options: EventOptions) -> Vec<(Period, u64)> {
    runs(mentioned_days(timexes, options.max_distance), options.gap)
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
    for mention in mentions(timexes).filter(|mention| !mention.is_coarse) {
        *periods.entry(mention.period).or_insert(0) += 1;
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

struct Mention {
    entity: Entity,
    period: Period,
    /// Named by nothing finer than a season. Its first day would look like an event, and is none.
    is_coarse: bool,
}

impl Mention {
    fn of(timex: &Timex) -> Option<Self> {
        let (entity, period) = (timex.entity?, timex.period()?);
        match entity {
            Entity::Interval(interval) if interval.period() != period || timex.value.contains('/') => {
                Some(Self::of_interval(interval))
            }
            // A week's period is the ISO week, which is nearer to what was meant than a week of the month.
            _ => Some(Self { entity, period, is_coarse: period.length() > 30 }),
        }
    }

    fn of_interval(interval: Interval) -> Self {
        let is_coarse = [interval.start(), interval.end()].iter().all(|end| end.period().length() > 30);
        Self { entity: Entity::Interval(interval), period: interval.period(), is_coarse }
    }
}

/// Ranges are joined here, and not when they are resolved, so that correcting or removing one end
/// changes the interval.
fn mentions(timexes: &[Timex]) -> impl Iterator<Item = Mention> {
    let mut rest = timexes.iter().peekable();
    let mentions = std::iter::from_fn(move || {
        let timex = rest.next()?;
        Some(match rest.peek().and_then(|next| range(timex, next)) {
            Some(interval) => rest.next().map(|_| Mention::of_interval(interval)),
            None => Mention::of(timex),
        })
    });
    mentions.flatten()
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
