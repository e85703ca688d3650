//! Placing a coded point on the calendar.

use chrono::{Datelike, Weekday};

use super::repeating::{monthly, weekly, yearly};
use super::{Anchors, Stretch};
use crate::extract::{Amount, Anchor, CodTemp, Direction, Measure, Reason, Reference, Year};
use crate::time::Calendar;

pub(super) type Located = (Anchor, Result<Stretch, Reason>);

pub(super) fn locate(code: &CodTemp, anchors: &Anchors) -> Located {
    match (code.year, code.amount, code.part) {
        (Some(year), ..) => in_year(year, code, anchors),
        (None, Some(amount), _) => shifted(amount, code, anchors),
        (None, None, Some(part)) => yearly(part, code, anchors),
        (None, None, None) => match (code.day, code.weekday) {
            (Some(day), _) => monthly(day, code, anchors),
            (None, Some(weekday)) => weekly(weekday, code, anchors),
            (None, None) => day_of_time(code, anchors),
        },
    }
}

/// "At 10:35", "in the morning".
fn day_of_time(code: &CodTemp, anchors: &Anchors) -> Located {
    let in_sentence = anchors.in_sentence.filter(|mention| mention.measure == Measure::Day);
    match (in_sentence, anchors.day_ahead, anchors.recent_day()) {
        (Some(day), ..) => (Anchor::Earlier, Ok(day)),
        (None, Some(ahead), _) => locate(&ahead, anchors),
        // In a history, "at night" is seldom one night.
        _ if anchors.is_history() && code.clock.is_none() => (Anchor::Earlier, Err(Reason::Vague)),
        (None, None, Some(day)) => (Anchor::Earlier, Ok(day)),
        _ => anchors.base(code.reference, Measure::Day),
    }
}

/// Goes on from a base, if there is one.
pub(super) fn then((anchor, base): Located, place: impl FnOnce(Stretch) -> Option<Stretch>) -> Located {
    (anchor, base.and_then(|base| place(base).ok_or(Reason::NoSuchDate)))
}

fn in_year(year: Year, code: &CodTemp, anchors: &Anchors) -> Located {
    let written = |stretch: Option<Stretch>| (Anchor::None, stretch.ok_or(Reason::NoSuchDate));
    // Two digits are the latest such year that is not far ahead of the base.
    let completed = |short: u8, base: Stretch, ahead: i32| {
        let latest = base.day.year() + ahead;
        latest - (latest - i32::from(short)).rem_euclid(100)
    };
    let base = || anchors.base(Reference::Unstated, Measure::Century);
    match year {
        Year::Full(year) => written(Stretch::in_year(Year::astronomical(year), code)),
        Year::Decade(year) => written(Stretch::of_year(Year::astronomical(year), Measure::Decade)),
        Year::Century(ordinal) => {
            let middle = i32::from(ordinal) * 100 - i32::from(ordinal.signum()) * 50;
            written(Stretch::of_year(middle, Measure::Century))
        }
        Year::Short(short) => then(base(), |base| Stretch::in_year(completed(short, base, 20), code)),
        Year::ShortDecade(short) => {
            then(base(), |base| Stretch::of_year(completed(short, base, 5), Measure::Decade))
        }
        Year::Doubtful(number) => {
            let reference = if number < 1000 { Reference::Mentioned } else { Reference::Unstated };
            let near = anchors.base(reference, Measure::Century).1.map(|base| base.day.year());
            let year = if near.is_ok_and(|near| near <= 0) { 1 - i32::from(number) } else { number.into() };
            let likely = match near {
                Ok(near) if anchors.is_history() => near - 60..=near + 60,
                Ok(near) => near - 100..=near + 10,
                Err(_) => 1800..=2030,
            };
            written(Stretch::in_year(year, code).filter(|_| likely.contains(&year)))
        }
    }
}

/// "Yesterday", "two years ago", "June last year", "that month".
fn shifted(amount: Amount, code: &CodTemp, anchors: &Anchors) -> Located {
    let sign = code.direction.map_or(0, Direction::sign);
    if let Some(located) = reported_quarter(amount, sign, code, anchors) {
        return located;
    }
    let measure = amount.measure;
    let hundredths = sign * i64::from(amount.hundredths.unwrap_or(100));
    let needed = if measure == Measure::Weekend { Measure::Week } else { measure };
    then(anchors.base(code.reference, needed), |base| {
        let extra_months = code
            .remainder
            .and_then(|rest| Some(i64::from(rest.hundredths?) * i64::from(rest.measure.months()?)));
        let day = match (measure.months(), measure) {
            (Some(months), _) => base
                .day
                .plus_months((hundredths * i64::from(months) + sign * extra_months.unwrap_or(0)) / 100),
            (None, Measure::Day) => base.day.plus_days(hundredths / 100),
            (None, Measure::Weekend) if sign == 0 && is_last_weekend(code, base) => base.day.plus_days(-7),
            (None, _) => base.day.plus_days(hundredths * 7 / 100),
        }?;
        match (measure, code.day, code.weekday) {
            (Measure::Year, ..) => Stretch::in_year(day.year(), code),
            (Measure::Month, Some(number), _) => Stretch::around(day.with_day(number.into())?, Measure::Day),
            (Measure::Week, _, Some(weekday)) => {
                let days = i64::from(weekday) - i64::from(day.weekday().number_from_monday());
                Stretch::around(day.plus_days(days)?, Measure::Day)
            }
            // "Two decades ago" is a year, where "the last decade" is ten.
            _ if measure > Measure::Year && hundredths.abs() > 100 => Stretch::around(day, Measure::Year),
            _ => Stretch::around(day, measure),
        }
    })
}

/// On a working day, "the weekend" is the one just over if the clause is past or the day is Monday.
fn is_last_weekend(code: &CodTemp, base: Stretch) -> bool {
    match (base.day.weekday(), code.tense) {
        (Weekday::Sat | Weekday::Sun, _) | (_, Some(Direction::Future)) => false,
        (weekday, tense) => weekday == Weekday::Mon || tense == Some(Direction::Past),
    }
}

/// In a report of results, "the quarter" is the one reported and "a year earlier" is that quarter
/// of the year before.
fn reported_quarter(amount: Amount, sign: i64, code: &CodTemp, anchors: &Anchors) -> Option<Located> {
    if !matches!(code.reference, Reference::Mentioned | Reference::Comparison) || code.part.is_some() {
        return None;
    }
    let names_quarter = code.remainder.unwrap_or(amount).measure == Measure::Quarter;
    let reported =
        match (amount.measure, anchors.quarter.filter(|_| names_quarter || anchors.is_about_quarters())) {
            (Measure::Quarter | Measure::Year, Some(quarter)) => (Anchor::Earlier, Ok(quarter)),
            (_, None) if names_quarter => then(anchors.base(Reference::Speech, Measure::Quarter), |now| {
                Stretch::around(now.day.plus_months(-3)?, Measure::Quarter)
            }),
            _ => return None,
        };
    let months = sign * i64::from(amount.hundredths? / 100) * i64::from(amount.measure.months()?);
    let applies = amount.measure == Measure::Quarter || months == -12;
    applies.then(|| {
        then(reported, |quarter| Stretch::around(quarter.day.plus_months(months)?, Measure::Quarter))
    })
}
