//! Reading one cell of a date column. Times and zones are passed over, so the day is as written.

use chrono::{DateTime, NaiveDate, TimeDelta};
use serde::{Deserialize, Serialize};

use super::calendar_words::{is_filler, month_of};
use crate::error::{Error, Result};
use crate::text::fold;
use crate::time::{Date, Unit};

/// Two-digit years below this are in the 2000s, the others in the 1900s.
const CENTURY_PIVOT: u32 = 40;

const BLANKS: [&str; 9] = ["", "-", "?", "na", "n/a", "nan", "nat", "null", "none"];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub enum WrittenDate {
    Blank,
    Unreadable,
    Known(Date),
    /// Three numbers whose order only the whole column can tell.
    Numbers(Numbers),
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Numbers {
    pub parts: [u16; 3],
    pub separator: char,
}

#[derive(Clone, Copy)]
struct Number {
    value: u32,
    digits: usize,
}

pub fn full_year(year: u32) -> u32 {
    match year {
        0..CENTURY_PIVOT => 2000 + year,
        CENTURY_PIVOT..100 => 1900 + year,
        _ => year,
    }
}

impl WrittenDate {
    pub fn is_date(self) -> bool {
        matches!(self, Self::Known(_) | Self::Numbers(_))
    }

    /// A date that the user typed, which must leave no doubt. Nothing means no date.
    pub fn typed(written: &str) -> Result<Option<Date>> {
        match Self::read(written) {
            Self::Known(date) => Ok(Some(date)),
            Self::Blank => Ok(None),
            Self::Unreadable | Self::Numbers(_) => Err(Error::NotADate(written.into())),
        }
    }

    /// A folder's name as a date. Other numbers there are codes, not a spreadsheet's days.
    pub(super) fn of_folder(name: &str) -> Option<Date> {
        let has_year =
            name.get(..4).and_then(|year| year.parse().ok()).is_some_and(|year| (1800..2100).contains(&year));
        match Self::read(name) {
            Self::Known(date)
                if has_year && matches!(name.len(), 4 | 7 | 8 | 10) && name.starts_with(&date.iso()[..4]) =>
            {
                Some(date)
            }
            _ => None,
        }
    }

    pub fn read(cell: &str) -> Self {
        let cell = cell.trim().trim_start_matches('\'');
        if cell.len() > 80 {
            return Self::Unreadable;
        }
        if let Some(date) = iso_day(cell).or_else(|| lone_number(cell)) {
            return Self::Known(date);
        }
        let cell = fold(cell);
        if BLANKS.contains(&cell.as_str()) {
            return Self::Blank;
        }
        spelled(&without_time(&cell)).unwrap_or(Self::Unreadable)
    }
}

/// The commonest form, which is worth reading without cutting it into words.
fn iso_day(cell: &str) -> Option<Date> {
    let [_, _, _, _, b'-', _, _, b'-', _, _, rest @ ..] = cell.as_bytes() else { return None };
    if !matches!(rest.first(), None | Some(b'T' | b't' | b' ' | b'Z' | b'+')) {
        return None;
    }
    Date::containing(
        Unit::Day,
        cell[..4].parse().ok()?,
        cell[5..7].parse().ok()?,
        cell.get(8..10)?.parse().ok()?,
    )
}

/// A year, a date without separators, a spreadsheet's day number or a Unix time.
fn lone_number(cell: &str) -> Option<Date> {
    let (whole, fraction) = cell.split_once(['.', ',', 'T']).unwrap_or((cell, ""));
    if !whole.bytes().chain(fraction.trim_end_matches('Z').bytes()).all(|byte| byte.is_ascii_digit()) {
        return None;
    }
    let number: i64 = whole.parse().ok()?;
    let part = |range: std::ops::Range<usize>| whole[range].parse::<u32>().ok();
    let day = |day: NaiveDate| Date::new(Unit::Day, Unit::Day.moment_of(day));
    let compact = || {
        Date::containing(Unit::Day, part(0..4)?, part(4..6)?, part(6..8)?)
            .filter(|_| ("1000".."2200").contains(&&whole[..4]))
    };
    match whole.len() {
        4 if fraction.bytes().all(|byte| byte == b'0') && number < 3000 => {
            Date::containing(Unit::Year, part(0..4)?, 1, 1)
        }
        5 if number < 73_000 => Some(day(NaiveDate::from_ymd_opt(1899, 12, 30)? + TimeDelta::days(number))),
        6 if (100_000..220_000).contains(&number) => {
            Date::containing(Unit::Month, part(0..4)?, part(4..6)?, 1)
        }
        8 | 14 => compact(),
        9 | 10 => Some(day(DateTime::from_timestamp(number, 0)?.date_naive())),
        12 if number < 220_000_000_000 => compact(),
        12 | 13 => Some(day(DateTime::from_timestamp_millis(number)?.date_naive())),
        _ => None,
    }
}

/// Drops the time of day and what follows it, but for a year or a date that comes after.
fn without_time(cell: &str) -> String {
    let Some(colon) = cell.find(':') else { return cell.into() };
    let before = cell[..colon].trim_end_matches(|c: char| c.is_ascii_digit());
    let before = before
        .strip_suffix('t')
        .filter(|rest| rest.ends_with(|c: char| c.is_ascii_digit()))
        .unwrap_or(before);
    let is_date_part = |word: &&str| {
        month_of(word).is_some() || (word.starts_with(|c: char| c.is_ascii_digit()) && !word.contains(':'))
    };
    let after = cell[colon..].split_whitespace().skip(1).filter(is_date_part);
    [before].into_iter().chain(after).collect::<Vec<_>>().join(" ")
}

fn spelled(cell: &str) -> Option<WrittenDate> {
    let numbers = cell.split(|c: char| !c.is_ascii_digit()).filter(|digits| !digits.is_empty());
    let numbers: Vec<Number> = numbers
        .map(|digits| Some(Number { value: digits.parse().ok()?, digits: digits.len() }))
        .collect::<Option<_>>()?;
    let (mut month, mut is_quarter) = (None, false);
    for word in cell.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty()) {
        match month_of(word) {
            // "mar" is also Tuesday, which would come before the month.
            Some(named)
                if month.is_none() || (month == Some(3) && cell.starts_with("mar") && numbers.len() == 2) =>
            {
                month = Some(named)
            }
            _ if matches!(word, "q" | "t") => is_quarter = true,
            None if is_filler(word) || matches!(word, "年" | "月" | "日") => {}
            _ => return None,
        }
    }
    let is_year = |number: Number| number.digits == 4;
    let quarter = |year: Number, quarter: Number| {
        Date::containing(Unit::Quarter, year.value, quarter.value.checked_mul(3)?, 1)
    };
    let date = match (month, &numbers[..]) {
        (None, &[year, other] | &[other, year]) if is_year(year) && is_quarter => quarter(year, other),
        _ if is_quarter => None,
        (None, &[year, month] | &[month, year]) if is_year(year) => {
            Date::containing(Unit::Month, year.value, month.value, 1)
        }
        (None, &[year, month, day]) if is_year(year) => {
            Date::containing(Unit::Day, year.value, month.value, day.value)
        }
        (None, &[first, second, third])
            if first.digits <= 2
                && second.digits <= 2
                && (third.digits == 2 || (is_year(third) && third.value >= 100)) =>
        {
            let separator = cell.chars().find(|c| matches!(c, '-' | '/' | '.')).unwrap_or(' ');
            return Some(WrittenDate::Numbers(Numbers {
                parts: [first, second, third].map(|number| number.value as u16),
                separator,
            }));
        }
        (Some(month), &[year]) if is_year(year) => Date::containing(Unit::Month, year.value, month, 1),
        // Spreadsheets save a month as "Mar-75".
        (Some(month), &[year])
            if year.digits == 2 && cell.contains('-') && cell.starts_with(char::is_alphabetic) =>
        {
            Date::containing(Unit::Month, full_year(year.value), month, 1)
        }
        (Some(month), &[year, day] | &[day, year]) if is_year(year) => {
            Date::containing(Unit::Day, year.value, month, day.value)
        }
        (Some(month), &[day, year]) if year.digits == 2 => {
            Date::containing(Unit::Day, full_year(year.value), month, day.value)
        }
        _ => None,
    };
    date.map(WrittenDate::Known)
}
