use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};

use super::{Calendar, Granularity, Interval, Pattern, Period, Span};

/// A time point of Llidó et al., such as `y1999m5d31`. Points are ordered by their first day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Point {
    period: Period,
    pattern: Pattern,
}

impl Point {
    /// The point with these labels, if the calendar has it.
    pub fn new(labels: &[(Granularity, i32)]) -> Option<Self> {
        let granularities: Vec<_> = labels.iter().map(|&(granularity, _)| granularity).collect();
        let pattern = Pattern::new(&granularities)?;
        let mut whole = None;
        for &(granularity, label) in labels {
            whole = Some(labelled(granularity, label, whole)?);
        }
        let period = whole?;
        period.last.writable().map(|_| Self { period, pattern })
    }

    /// The point that holds a day.
    pub fn containing(day: NaiveDate, pattern: Pattern) -> Option<Self> {
        day.writable()?;
        let mut whole = None;
        for granularity in pattern.granularities() {
            whole = Some(labelled(granularity, label_of(day, granularity, whole), whole)?);
        }
        Some(Self { period: whole?, pattern })
    }

    pub fn labels(self) -> impl Iterator<Item = (Granularity, i32)> {
        self.pattern.granularities().scan(None, move |whole, granularity| {
            let label = label_of(self.period.first, granularity, *whole);
            *whole = labelled(granularity, label, *whole);
            Some((granularity, label))
        })
    }

    pub fn period(self) -> Period {
        self.period
    }

    pub fn granularity(self) -> Granularity {
        self.pattern.finest()
    }

    /// `format(T, g1..gk)`: the same time in other granularities, unless they cannot hold it whole.
    pub fn format(self, pattern: Pattern) -> Option<Self> {
        Self::containing(self.period.first, pattern).filter(|point| point.period.contains(self.period.last))
    }

    /// `refine(T, g)`: from the first to the last point of a finer granularity.
    pub fn refine(self, finer: Granularity) -> Option<Interval> {
        let pattern = Pattern::ending_in(finer);
        let start = Self::containing(self.period.first, pattern)?;
        let interval = Interval::new(start, Self::containing(self.period.last, pattern)?)?;
        (interval.period() == self.period && !self.granularity().is_finer_than(finer)).then_some(interval)
    }

    /// `abstract(T, g)`: the point of a coarser granularity that holds this one.
    pub fn abstract_to(self, coarser: Granularity) -> Option<Self> {
        self.format(Pattern::ending_in(coarser))
    }

    /// `shift(T, S)`. A span finer than the point is refused: `y1999` plus a month is no one year.
    pub fn shift(self, span: Span) -> Option<Self> {
        if span.granularity.is_finer_than(self.granularity()) {
            return None;
        }
        let (first, steps) = (self.period.first, span.steps());
        let day = match (span.granularity.months(), span.granularity) {
            (Some(months), _) => first.plus_months(steps * i64::from(months)),
            (None, Granularity::Week) if self.granularity() == Granularity::Week => {
                return self.shift_week_labels(steps);
            }
            (None, Granularity::Week) => first.plus_days(steps * 7),
            (None, _) => first.plus_days(steps),
        };
        Self::containing(day?, self.pattern)
    }

    /// Weeks differ in length, so they are stepped through one by one.
    fn shift_week_labels(self, steps: i64) -> Option<Self> {
        // No week is shorter than a day, so this refuses at once what would leave the calendar.
        self.period.first.plus_days(steps)?;
        (0..steps.abs()).try_fold(self, |week, _| {
            let day = if steps < 0 { week.period.first.pred_opt() } else { week.period.last.succ_opt() };
            Self::containing(day?, self.pattern)
        })
    }
}

/// Years count from 0, but the century that starts with year 0 is the first.
fn first_label(granularity: Granularity, whole: Option<Period>) -> i32 {
    (whole.is_some() || granularity != Granularity::Year).into()
}

fn label_of(day: NaiveDate, granularity: Granularity, whole: Option<Period>) -> i32 {
    let days = day.num_days_from_ce() - whole.map_or(1, |whole| whole.first.num_days_from_ce());
    let months = day.month_index() - whole.map_or(0, |whole| whole.first.month_index());
    match (granularity.months(), granularity) {
        (Some(length), _) => months.div_euclid(length) + first_label(granularity, whole),
        (None, Granularity::Week) => days / 7 + 1,
        (None, Granularity::WeekDay) => day.weekday().number_from_monday() as i32,
        (None, _) => days + 1,
    }
}

/// The days of the part of `whole` that bears a label.
fn labelled(granularity: Granularity, label: i32, whole: Option<Period>) -> Option<Period> {
    let index = label.checked_sub(first_label(granularity, whole))?;
    let part = match (granularity.months(), whole) {
        (Some(length), _) => {
            let origin = whole.map_or(0, |whole| whole.first.month_index());
            Period::months(index.checked_mul(length)?.checked_add(origin)?, length)?
        }
        (None, None) => Period::day(NaiveDate::from_num_days_from_ce_opt(label)?),
        (None, Some(whole)) if granularity == Granularity::Week => {
            let first = whole.first.plus_days(i64::from(index) * 7)?;
            Period { first, last: first.plus_days(6).map_or(whole.last, |last| last.min(whole.last)) }
        }
        (None, Some(whole)) if granularity == Granularity::WeekDay => {
            Period::day(whole.days().find(|day| day.weekday().number_from_monday() as i32 == label)?)
        }
        (None, Some(whole)) => Period::day(whole.first.plus_days(index.into())?),
    };
    whole.is_none_or(|whole| whole.contains(part.first)).then_some(part)
}
