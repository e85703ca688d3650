use chrono::{Datelike, NaiveDate};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::Calendar;

/// The length of a moment, finest first. Weeks start on Monday.
#[derive(
    Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Unit {
    Day,
    Week,
    Month,
    Quarter,
    Year,
    Decade,
}

/// A count of whole units since the start of the calendar.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Moment(pub i32);

/// A signed number of moments: negative is the past.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Distance(pub i32);

impl std::ops::Sub for Moment {
    type Output = Distance;

    fn sub(self, reference: Self) -> Distance {
        Distance(self.0 - reference.0)
    }
}

enum Length {
    Days(i32),
    Months(i32),
}

impl Unit {
    fn length(self) -> Length {
        match self {
            Self::Day => Length::Days(1),
            Self::Week => Length::Days(7),
            Self::Month => Length::Months(1),
            Self::Quarter => Length::Months(3),
            Self::Year => Length::Months(12),
            Self::Decade => Length::Months(120),
        }
    }

    pub fn moment_of(self, day: NaiveDate) -> Moment {
        Moment(match self.length() {
            // chrono's day 1 is a Monday.
            Length::Days(days) => (day.num_days_from_ce() - 1).div_euclid(days),
            Length::Months(months) => day.month_index().div_euclid(months),
        })
    }

    pub fn first_day(self, moment: Moment) -> NaiveDate {
        let day = match self.length() {
            Length::Days(days) => NaiveDate::from_num_days_from_ce_opt(moment.0 * days + 1),
            Length::Months(months) => {
                let month = moment.0 * months;
                NaiveDate::from_ymd_opt(month.div_euclid(12), month.rem_euclid(12) as u32 + 1, 1)
            }
        };
        day.expect("moments come from four-digit years")
    }
}
