use std::fmt;
use std::ops::RangeInclusive;

use chrono::{Datelike, Months, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use super::{Date, Unit};

/// The years that can be written with four digits. Year 0 is 1 BC.
const YEARS: RangeInclusive<i32> = -9998..=9999;

/// A run of calendar days, both ends included.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
#[serde(into = "(i32, i32)", try_from = "(i32, i32)")]
pub struct Period {
    pub first: NaiveDate,
    pub last: NaiveDate,
}

impl Period {
    pub fn day(day: NaiveDate) -> Self {
        Self { first: day, last: day }
    }

    /// `count` whole months, from one counted since January of year 0.
    pub(crate) fn months(first: i32, count: i32) -> Option<Self> {
        let start =
            |month: i32| NaiveDate::from_ymd_opt(month.div_euclid(12), month.rem_euclid(12) as u32 + 1, 1);
        Some(Self { first: start(first)?, last: start(first.checked_add(count)?)?.pred_opt()? })
    }

    /// Last day minus first day, so a single day has length 0.
    pub fn length(self) -> i64 {
        (self.last - self.first).num_days()
    }

    pub fn middle(self) -> NaiveDate {
        self.first + TimeDelta::days(self.length() / 2)
    }

    /// Days between the nearest ends, or 0 if the two overlap.
    pub fn gap_to(self, other: Self) -> i64 {
        (self.first.max(other.first) - self.last.min(other.last)).num_days().max(0)
    }

    pub fn contains(self, day: NaiveDate) -> bool {
        (self.first..=self.last).contains(&day)
    }

    /// For a sentence, in the longest units that it fills: "March 1987", "1994 to 1996".
    pub fn in_words(self) -> String {
        let ends = |unit: Unit| [self.first, self.last].map(|day| Date::new(unit, unit.moment_of(day)));
        let fills =
            |[first, last]: &[Date; 2]| (first.first_day(), last.last_day()) == (self.first, self.last);
        match [Unit::Year, Unit::Month].into_iter().map(ends).find(fills).unwrap_or(ends(Unit::Day)) {
            [first, last] if first == last => first.in_words(),
            [first, last] if self.first.month_index() == self.last.month_index() => {
                format!("{} to {}", first.first_day().day(), last.in_words())
            }
            [first, last] => format!("{} to {}", first.in_words(), last.in_words()),
        }
    }

    pub fn days(self) -> impl Iterator<Item = NaiveDate> {
        self.first.iter_days().take_while(move |&day| day <= self.last)
    }
}

/// Periods travel between workers by the million, and day numbers cost far less than chrono's text.
impl From<Period> for (i32, i32) {
    fn from(period: Period) -> Self {
        (period.first.num_days_from_ce(), period.last.num_days_from_ce())
    }
}

impl TryFrom<(i32, i32)> for Period {
    type Error = &'static str;

    fn try_from((first, last): (i32, i32)) -> Result<Self, Self::Error> {
        let day = |number| NaiveDate::from_num_days_from_ce_opt(number).ok_or("no such day");
        Ok(Self { first: day(first)?, last: day(last)? })
    }
}

impl From<Date> for Period {
    fn from(date: Date) -> Self {
        Self { first: date.first_day(), last: date.last_day() }
    }
}

/// ISO 8601: one day, or two joined by a slash.
impl fmt::Display for Period {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.first == self.last {
            self.first.fmt(out)
        } else {
            write!(out, "{}/{}", self.first, self.last)
        }
    }
}

/// Calendar arithmetic that gives `None` rather than leave the four-digit years.
pub(crate) trait Calendar: Sized {
    fn writable(self) -> Option<Self>;
    /// Months since January of year 0.
    fn month_index(self) -> i32;
    fn plus_days(self, days: i64) -> Option<Self>;
    /// A day that the month reached lacks becomes that month's last.
    fn plus_months(self, months: i64) -> Option<Self>;
}

impl Calendar for NaiveDate {
    fn writable(self) -> Option<Self> {
        YEARS.contains(&self.year()).then_some(self)
    }

    fn month_index(self) -> i32 {
        self.year() * 12 + self.month0() as i32
    }

    fn plus_days(self, days: i64) -> Option<Self> {
        self.checked_add_signed(TimeDelta::try_days(days)?)?.writable()
    }

    fn plus_months(self, months: i64) -> Option<Self> {
        let distance = Months::new(months.unsigned_abs().try_into().ok()?);
        if months < 0 { self.checked_sub_months(distance) } else { self.checked_add_months(distance) }?
            .writable()
    }
}
