//! A resolved piece of the calendar, as TIMEX3 names it.

use std::fmt;

use chrono::{Datelike, NaiveDate, Weekday};

use crate::extract::{CodTemp, Holiday, Measure, Season, YearPart};
use crate::time::{Calendar, Date, Entity, Granularity, Interval, Pattern, Period, Point, Unit};

/// One day, ISO week, month, season, year and so on.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(in crate::extract) struct Stretch {
    pub measure: Measure,
    /// A season is a quarter that starts in March, June, September or December.
    season: Option<Season>,
    period: Period,
    /// The day that was counted to. The paper's week of the month depends on it.
    pub day: NaiveDate,
}

impl Stretch {
    /// The stretch of a given measure around a day. For a weekend, that of the day's week.
    pub fn around(day: NaiveDate, measure: Measure) -> Option<Self> {
        let monday = || day.plus_days(-i64::from(day.weekday().num_days_from_monday()));
        let period = match (measure.months(), measure) {
            (Some(length), _) => {
                // Decades and centuries before Christ are counted back from year 1.
                let origin = if day.year() <= 0 && measure > Measure::Year { 24 } else { 0 };
                Period::months(day.month_index() - (day.month_index() - origin).rem_euclid(length), length)?
            }
            (None, Measure::Week) => Period { first: monday()?, last: monday()?.plus_days(6)? },
            (None, Measure::Weekend) => {
                Period { first: monday()?.plus_days(5)?, last: monday()?.plus_days(6)? }
            }
            (None, _) => Period::day(day),
        };
        Some(Self { measure: measure.max(Measure::Day), season: None, period, day: day.writable()? })
    }

    pub fn of_year(year: i32, measure: Measure) -> Option<Self> {
        Self::around(NaiveDate::from_ymd_opt(year, 1, 1)?, measure)
    }

    pub fn of_publication(date: Date) -> Option<Self> {
        let measure = match date.precision {
            Unit::Day => Measure::Day,
            Unit::Week => Measure::Week,
            Unit::Month => Measure::Month,
            Unit::Quarter => Measure::Quarter,
            Unit::Year => Measure::Year,
            Unit::Decade => Measure::Decade,
        };
        Self::around(date.first_day(), measure)
    }

    /// The year, or the part of it that a code names.
    pub fn in_year(year: i32, code: &CodTemp) -> Option<Self> {
        code.part
            .map_or_else(|| Self::of_year(year, Measure::Year), |part| Self::within(year, part, code.day))
    }

    /// A part of a year, or with `day` a day of one of its months.
    pub fn within(year: i32, part: YearPart, day: Option<u8>) -> Option<Self> {
        let date = |month: u8, day: u8| NaiveDate::from_ymd_opt(year, month.into(), day.into());
        let nth = |n: u8, measure: Measure| {
            Self::around(
                date(n.checked_sub(1)?.checked_mul(measure.months()? as u8)?.checked_add(1)?, 1)?,
                measure,
            )
        };
        match (part, day) {
            (YearPart::Month(month), Some(day)) => Self::around(date(month, day)?, Measure::Day),
            (YearPart::Month(n), None) => nth(n, Measure::Month),
            (YearPart::Quarter(n), _) => nth(n, Measure::Quarter),
            (YearPart::FourMonth(n), _) => nth(n, Measure::FourMonth),
            (YearPart::Semester(n), _) => nth(n, Measure::Semester),
            (YearPart::Week(week), _) => {
                Self::around(NaiveDate::from_isoywd_opt(year, week.into(), Weekday::Thu)?, Measure::Week)
            }
            (YearPart::Season(season), _) => {
                // A winter belongs to the year of its January.
                let day = date(season.middle_month(), 1)?.writable()?;
                let period = Period::months(day.month_index() - 1, 3)?;
                Some(Self { measure: Measure::Quarter, season: Some(season), period, day })
            }
            (YearPart::Holiday(holiday), _) => Self::around(holiday_in(year, holiday)?, Measure::Day),
        }
    }

    pub fn period(self) -> Period {
        self.period
    }

    pub fn is_quarter(self) -> bool {
        self.measure == Measure::Quarter && self.season.is_none()
    }

    /// Seasons, weekends and times before Christ that the model has no point for are intervals.
    pub fn entity(self) -> Option<Entity> {
        let point = |day, granularity| Point::containing(day, Pattern::ending_in(granularity));
        let ends = match self.measure {
            Measure::Weekend => Granularity::MonthDay,
            _ if self.season.is_some() => Granularity::Month,
            measure if measure > Measure::Year && self.day.year() <= 0 => Granularity::Year,
            measure => return point(self.day, measure.granularity()?).map(Entity::Point),
        };
        Interval::new(point(self.period.first, ends)?, point(self.period.last, ends)?).map(Entity::Interval)
    }

    /// Reads a TIMEX3 date with nothing unknown in it. A time of day after a day is ignored.
    pub fn parse(value: &str) -> Option<Self> {
        let (before_christ, value) = value.strip_prefix("BC").map_or((false, value), |rest| (true, rest));
        let mut fields = value.splitn(3, '-');
        let digits = fields.next()?;
        let written = i32::from(number::<u16>(digits, 1..=4)?) * 10_i32.pow(4 - digits.len() as u32);
        let year = if before_christ { 1 - written.max(1) } else { written };
        let Some(part) = fields.next() else {
            let measure = [Measure::Millennium, Measure::Century, Measure::Decade, Measure::Year];
            return Self::of_year(year, measure[digits.len() - 1]);
        };
        let part = match part.split_at_checked(1).filter(|_| digits.len() == 4)? {
            _ if let Ok(season) = part.parse() => YearPart::Season(season),
            ("Q", n) => YearPart::Quarter(number(n, 1..=1)?),
            ("T", n) => YearPart::FourMonth(number(n, 1..=1)?),
            ("H", n) => YearPart::Semester(number(n, 1..=1)?),
            ("W", n) => YearPart::Week(number(n, 2..=2)?),
            _ => YearPart::Month(number(part, 2..=2)?),
        };
        match (part, fields.next()) {
            (_, None) => Self::within(year, part, None),
            (YearPart::Week(_), Some("WE")) => {
                Self::around(Self::within(year, part, None)?.day, Measure::Weekend)
            }
            (YearPart::Month(_), Some(day)) => {
                Self::within(year, part, Some(number(day.split('T').next()?, 2..=2)?))
            }
            _ => None,
        }
    }
}

fn number<T: std::str::FromStr>(digits: &str, width: std::ops::RangeInclusive<usize>) -> Option<T> {
    let well_formed = width.contains(&digits.len()) && digits.bytes().all(|byte| byte.is_ascii_digit());
    digits.parse().ok().filter(|_| well_formed)
}

impl fmt::Display for Stretch {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.day;
        let year = if matches!(self.measure, Measure::Week | Measure::Weekend) {
            day.iso_week().year()
        } else {
            day.year()
        };
        let (era, year) = if year > 0 { ("", year) } else { ("BC", 1 - year) };
        match (self.season, self.measure) {
            (Some(season), _) => write!(out, "{era}{year:04}-{season}"),
            (_, Measure::Millennium) => write!(out, "{era}{}", year / 1000),
            (_, Measure::Century) => write!(out, "{era}{:02}", year / 100),
            (_, Measure::Decade) => write!(out, "{era}{:03}", year / 10),
            (_, Measure::Year) => write!(out, "{era}{year:04}"),
            (_, Measure::Semester) => write!(out, "{era}{year:04}-H{}", day.month0() / 6 + 1),
            (_, Measure::FourMonth) => write!(out, "{era}{year:04}-T{}", day.month0() / 4 + 1),
            (_, Measure::Quarter) => write!(out, "{era}{year:04}-Q{}", day.quarter()),
            (_, Measure::Month) => write!(out, "{era}{year:04}-{:02}", day.month()),
            (_, Measure::Week) => write!(out, "{era}{year:04}-W{:02}", day.iso_week().week()),
            (_, Measure::Weekend) => write!(out, "{era}{year:04}-W{:02}-WE", day.iso_week().week()),
            _ => write!(out, "{era}{year:04}-{:02}-{:02}", day.month(), day.day()),
        }
    }
}

fn holiday_in(year: i32, holiday: Holiday) -> Option<NaiveDate> {
    match holiday {
        Holiday::Easter(days) => easter(year)?.plus_days(days.into()),
        Holiday::Weekday { month, weekday, nth } => {
            let weekday = Weekday::try_from(weekday.checked_sub(1)?).ok()?;
            let day = |nth| NaiveDate::from_weekday_of_month_opt(year, month.into(), weekday, nth);
            day(nth).or_else(|| day(4))
        }
    }
}

/// The Gregorian computus: the Sunday after the paschal full moon.
fn easter(year: i32) -> Option<NaiveDate> {
    let (golden, century) = (year.rem_euclid(19), year.div_euclid(100));
    let moon = (19 * golden + 15 + century - century / 4 - (8 * century + 13) / 25).rem_euclid(30);
    let moon = moon - i32::from(moon == 29 || moon == 28 && golden > 10);
    let full_moon = NaiveDate::from_ymd_opt(year, 3, 21)?.plus_days(moon.into())?;
    full_moon.plus_days((7 - full_moon.weekday().num_days_from_sunday()).into())
}
