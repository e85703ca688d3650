use std::fmt;

use chrono::{Datelike, Month, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use super::{Moment, Period, Unit};

/// A date that is no more precise than it was written: "1999" is a whole year.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Date {
    pub precision: Unit,
    pub moment: Moment,
}

impl Date {
    pub fn new(precision: Unit, moment: Moment) -> Self {
        Self { precision, moment }
    }

    /// The period of the given precision that holds a day, if that day exists.
    pub fn containing(precision: Unit, year: u32, month: u32, day: u32) -> Option<Self> {
        let day = NaiveDate::from_ymd_opt(year.try_into().ok()?, month, day)?;
        (1..=9999).contains(&year).then(|| Self::new(precision, precision.moment_of(day)))
    }

    pub fn first_day(self) -> NaiveDate {
        self.precision.first_day(self.moment)
    }

    pub fn last_day(self) -> NaiveDate {
        self.precision.first_day(Moment(self.moment.0 + 1)) - TimeDelta::days(1)
    }

    /// The moment in which this date lies. One coarser than the unit is placed at its middle.
    pub fn moment_in(self, unit: Unit) -> Moment {
        unit.moment_of(if self.precision > unit { Period::from(self).middle() } else { self.first_day() })
    }

    /// For a sentence: "3 March 1975".
    pub fn in_words(self) -> String {
        let day = self.first_day();
        let name = Month::try_from(day.month() as u8).map_or("", |month| month.name());
        let month = format!("{name} {}", day.year());
        match self.precision {
            Unit::Day => format!("{} {month}", day.day()),
            Unit::Month => month,
            _ => self.to_string(),
        }
    }

    /// ISO 8601, which has no form for a quarter or a decade: these give their first month or year.
    pub fn iso(self) -> String {
        let day = self.first_day();
        match self.precision {
            Unit::Day | Unit::Week => day.to_string(),
            Unit::Month | Unit::Quarter => format!("{:04}-{:02}", day.year(), day.month()),
            Unit::Year | Unit::Decade => format!("{:04}", day.year()),
        }
    }
}

impl fmt::Display for Date {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let day = self.first_day();
        match self.precision {
            Unit::Week => write!(out, "{}-W{:02}", day.iso_week().year(), day.iso_week().week()),
            Unit::Quarter => write!(out, "{} Q{}", day.year(), day.quarter()),
            Unit::Decade => write!(out, "{}s", day.year()),
            Unit::Day | Unit::Month | Unit::Year => out.write_str(&self.iso()),
        }
    }
}
