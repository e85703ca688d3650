//! CodTemp: what an expression says, free of its language and before any date is worked out.

use std::fmt;

use serde::{Deserialize, Serialize};
use strum::{Display, EnumString};

use crate::time::Granularity;

/// The meaning of one expression. "June last year" is an `amount` of one year in the `direction`
/// of the past, and the `part` June.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct CodTemp {
    pub sense: Sense,
    pub reference: Reference,
    /// Where an amount leads, or with none where to look for the fields: "last Friday".
    pub direction: Option<Direction>,
    pub amount: Option<Amount>,
    /// The minutes of "two hours and ten minutes".
    pub remainder: Option<Amount>,
    pub year: Option<Year>,
    pub part: Option<YearPart>,
    pub day: Option<u8>,
    /// Monday is 1.
    pub weekday: Option<u8>,
    pub day_part: Option<DayPart>,
    pub clock: Option<Clock>,
    /// The tense of the clause around the expression.
    pub tense: Option<Direction>,
    pub link: Link,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Sense {
    /// A place on the calendar or the clock.
    #[default]
    Point,
    /// "Three days".
    Length,
    /// "Every Monday".
    Recurring,
    /// The past, present or future at large: "recently".
    Vague,
}

/// What a relative expression counts from.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Reference {
    /// The words do not say: publication in news, the story's date in a narrative.
    #[default]
    Unstated,
    /// The time of writing: "yesterday".
    Speech,
    /// A date mentioned earlier: "the next day".
    Mentioned,
    /// "Two days after the vote".
    Event,
    /// The quarter under report if there is one, else the time of writing: "a year ago".
    Comparison,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Direction {
    Past,
    Present,
    Future,
}

impl Direction {
    pub(super) fn sign(self) -> i64 {
        self as i64 - 1
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Amount {
    /// The count times 100, so that "2.5 years" is exact. `None` is "several".
    pub hundredths: Option<u32>,
    pub measure: Measure,
}

/// A unit in which time is counted, shortest first.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, EnumString)]
#[strum(serialize_all = "lowercase")]
pub enum Measure {
    Second,
    Minute,
    Hour,
    Day,
    Weekend,
    Week,
    Month,
    Quarter,
    FourMonth,
    Semester,
    Year,
    Decade,
    Century,
    Millennium,
}

impl Measure {
    /// The time model has none for clock units or weekends.
    pub fn granularity(self) -> Option<Granularity> {
        Some(match self {
            Self::Second | Self::Minute | Self::Hour | Self::Weekend => return None,
            Self::Day => Granularity::MonthDay,
            Self::Week => Granularity::Week,
            Self::Month => Granularity::Month,
            Self::Quarter => Granularity::Quarter,
            Self::FourMonth => Granularity::FourMonth,
            Self::Semester => Granularity::Semester,
            Self::Year => Granularity::Year,
            Self::Decade => Granularity::Decade,
            Self::Century => Granularity::Century,
            Self::Millennium => Granularity::Millennium,
        })
    }

    pub(super) fn months(self) -> Option<i32> {
        self.granularity()?.months()
    }
}

/// A year or something longer. Negative numbers are before Christ, and there is no 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Year {
    Full(i16),
    /// "'99": the century is left out.
    Short(u8),
    /// A number that is a year only if it lies near the time spoken of: "in 480", "2040 slabs".
    Doubtful(i16),
    /// By its round year: 1990.
    Decade(i16),
    /// "The eighties" is 80.
    ShortDecade(u8),
    /// By its ordinal: 20 is the 1900s.
    Century(i8),
}

impl Year {
    /// chrono's count, in which 1 BC is year 0.
    pub(super) fn astronomical(year: i16) -> i32 {
        i32::from(year) + i32::from(year < 0)
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum YearPart {
    Month(u8),
    Quarter(u8),
    FourMonth(u8),
    Semester(u8),
    Season(Season),
    /// An ISO week.
    Week(u8),
    Holiday(Holiday),
}

/// A day that moves from year to year. Fixed holidays are a month and a day.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Holiday {
    /// So many days from Western Easter Sunday.
    Easter(i8),
    /// The `nth` such weekday of a month, where 5 is the last.
    Weekday { month: u8, weekday: u8, nth: u8 },
}

/// Named by their TIMEX3 codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
pub enum Season {
    #[strum(serialize = "SP")]
    Spring,
    #[strum(serialize = "SU")]
    Summer,
    #[strum(serialize = "FA")]
    Autumn,
    #[strum(serialize = "WI")]
    Winter,
}

impl Season {
    pub(super) fn middle_month(self) -> u8 {
        (4 + 3 * self as u8) % 12
    }
}

/// Named by their TIMEX3 codes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, EnumString)]
pub enum DayPart {
    #[strum(serialize = "MO")]
    Morning,
    #[strum(serialize = "MI")]
    Midday,
    #[strum(serialize = "AF")]
    Afternoon,
    #[strum(serialize = "EV")]
    Evening,
    #[strum(serialize = "NI")]
    Night,
    #[strum(serialize = "DT")]
    Daytime,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    pub hour: u8,
    pub minute: u8,
    pub second: Option<u8>,
    pub utc: bool,
}

impl fmt::Display for Clock {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "{:02}:{:02}", self.hour, self.minute)?;
        if let Some(second) = self.second {
            write!(out, ":{second:02}")?;
        }
        out.write_str(if self.utc { "Z" } else { "" })
    }
}

/// An expression's place in an interval or a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum Link {
    #[default]
    Alone,
    /// The start of a range that the next expression ends.
    Opens,
    Closes,
    /// Followed by another item of the same list.
    Listed,
    /// The start of an interval that runs up to publication: "since 1992".
    Since,
}

impl CodTemp {
    pub(super) fn names_a_day(&self) -> bool {
        let counts_days = self.amount.is_some_and(|amount| amount.measure == Measure::Day);
        self.day.is_some() || self.weekday.is_some() || counts_days && self.reference == Reference::Speech
    }

    /// The time of day as TIMEX3 appends it to a date, or nothing.
    pub(super) fn time_of_day(&self) -> String {
        match (self.clock, self.day_part) {
            (Some(clock), _) => format!("T{clock}"),
            (None, Some(part)) => format!("T{part}"),
            (None, None) => String::new(),
        }
    }

    fn fields(&self) -> impl Iterator<Item = String> {
        let year = self.year.map(|year| match year {
            Year::Full(year) => format!("y{year}"),
            Year::Short(year) => format!("y'{year:02}"),
            Year::Doubtful(year) => format!("y{year}?"),
            Year::Decade(year) => format!("z{year}"),
            Year::ShortDecade(year) => format!("z'{year:02}"),
            Year::Century(century) => format!("s{century}"),
        });
        let part = self.part.map(|part| match part {
            YearPart::Month(month) => format!("m{month}"),
            YearPart::Quarter(quarter) => format!("t{quarter}"),
            YearPart::FourMonth(third) => format!("q{third}"),
            YearPart::Semester(half) => format!("e{half}"),
            YearPart::Season(season) => season.to_string(),
            YearPart::Week(week) => format!("W{week}"),
            YearPart::Holiday(Holiday::Easter(days)) => format!("easter{days:+}d"),
            YearPart::Holiday(Holiday::Weekday { month, weekday, nth }) => {
                format!("m{month}w{nth}x{weekday}")
            }
        });
        let day = self.day.map(|day| format!("d{day}"));
        let weekday = self.weekday.map(|weekday| format!("x{weekday}"));
        let time = Some(self.time_of_day()).filter(|time| !time.is_empty());
        [year, part, day, weekday, time].into_iter().flatten()
    }
}

impl fmt::Display for Amount {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self.hundredths {
            Some(hundredths) => write!(out, "{}", f64::from(hundredths) / 100.0)?,
            None => out.write_str("n")?,
        }
        match (self.measure.granularity(), self.measure) {
            (Some(granularity), _) => granularity.letter().fmt(out),
            (None, Measure::Second) => out.write_str("sec"),
            (None, Measure::Minute) => out.write_str("min"),
            (None, Measure::Hour) => out.write_str("h"),
            (None, _) => out.write_str("we"),
        }
    }
}

/// Parts joined by `#`, as in the paper: `0#-1y#m6` is "June last year".
impl fmt::Display for CodTemp {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let reference = ["", "0", "r", "R", "c"][self.reference as usize];
        let sign = self.direction.map_or("", |direction| ["-", "=", "+"][direction as usize]);
        let amounts: String = self.amount.iter().chain(&self.remainder).map(Amount::to_string).collect();
        let sense = ["", "p", "*", "~"][self.sense as usize];
        let parts = [reference.to_owned(), format!("{sign}{amounts}{sense}")];
        let parts: Vec<_> = parts.into_iter().filter(|part| !part.is_empty()).chain(self.fields()).collect();
        let (before, after) = match self.link {
            Link::Alone => ("", ""),
            Link::Opens => ("[", ","),
            Link::Closes => (",", "]"),
            Link::Listed => ("", ","),
            Link::Since => ("[", ",0]"),
        };
        write!(out, "{before}{}{after}", parts.join("#"))
    }
}
