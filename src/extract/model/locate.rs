//! Placing a coded point on the calendar.

use std::ops::RangeInclusive;

use chrono::{Datelike, Weekday};

use super::{Anchors, Stretch};
use crate::extract::{Amount, Anchor, CodTemp, Direction, Measure, Reason, Reference, Year, YearPart};
use crate::time::Calendar;

type Located = (Anchor, Result<Stretch, Reason>);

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
fn then((anchor, base): Located, place: impl FnOnce(Stretch) -> Option<Stretch>) -> Located {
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
            let near = base().1.map(|base| base.day.year());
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
    let reported = match (amount.measure, anchors.quarter) {
        (Measure::Quarter | Measure::Year, Some(quarter)) => (Anchor::Earlier, Ok(quarter)),
        (Measure::Quarter, None) => then(anchors.base(Reference::Speech, Measure::Quarter), |now| {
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

/// How a repeating date, such as "March" or "Friday", is chosen among its occurrences.
#[derive(Clone, Copy)]
enum Choice {
    Before,
    After,
    /// The nearest, where distance ahead of the base is multiplied by one weight and distance
    /// behind it by the other.
    Nearest {
        behind: i64,
        ahead: i64,
    },
}

/// The weights `(behind, ahead)` in a clause that is past, present, future, or without a verb.
type Leanings = [(i64, i64); 4];

const YEARLY: Leanings = [(1, 6), (1, 1), (3, 1), (2, 3)];
/// For "this May" and for holidays, which are spoken of when they are near.
const NEARBY: Leanings = [(1, 3), (1, 1), (3, 1), (1, 1)];
const MONTHLY: Leanings = [(1, 5), (1, 1), (5, 1), (1, 1)];
const WEEKLY: Leanings = [(1, 7), (2, 3), (7, 1), (1, 3)];
const THIS_WEEKDAY: Leanings = [(1, 7), (3, 1), (7, 1), (3, 1)];

impl Choice {
    fn among(
        self,
        base: Stretch,
        offsets: RangeInclusive<i32>,
        occurrence: impl Fn(i32) -> Option<Stretch>,
    ) -> Option<Stretch> {
        let now = base.period();
        let cost = |candidate: &Stretch| {
            let period = candidate.period();
            let gap = period.gap_to(now);
            match self {
                Self::Before => (period.last < now.first).then_some(gap),
                Self::After => (period.first > now.last).then_some(gap),
                Self::Nearest { behind, ahead } => {
                    Some(gap * if period.first > now.last { ahead } else { behind })
                }
            }
        };
        let candidates =
            offsets.filter_map(occurrence).filter_map(|candidate| Some((cost(&candidate)?, candidate)));
        candidates.min_by_key(|&(cost, _)| cost).map(|(_, candidate)| candidate)
    }

    fn of(code: &CodTemp, anchor: Anchor, news: Leanings) -> Self {
        let (behind, ahead) = match (code.direction, anchor) {
            (Some(Direction::Past), _) => return Self::Before,
            (Some(Direction::Future), _) => return Self::After,
            // The tense of a story says nothing of the order of its dates.
            (_, Anchor::Earlier) => (3, 2),
            _ => news[code.tense.map_or(3, |tense| tense as usize)],
        };
        Self::Nearest { behind, ahead }
    }
}

/// The end of a range follows its start; anything else is looked for around the base.
fn choose(
    code: &CodTemp,
    anchors: &Anchors,
    base: Located,
    news: Leanings,
    pick: impl FnOnce(Choice, Stretch) -> Option<Stretch>,
) -> Located {
    match anchors.opening.filter(|start| start.measure < Measure::Year && code.direction.is_none()) {
        Some(start) => then((Anchor::Earlier, Ok(start)), |start| {
            pick(Choice::Nearest { behind: 1000, ahead: 1 }, start)
        }),
        None => then(base, |stretch| pick(Choice::of(code, base.0, news), stretch)),
    }
}

/// "March 3", "last summer", "the third quarter", "Easter".
fn yearly(part: YearPart, code: &CodTemp, anchors: &Anchors) -> Located {
    let base = match anchors.base(code.reference, Measure::Year) {
        (Anchor::Publication, _) => anchors.base(Reference::Speech, Measure::Quarter),
        earlier => earlier,
    };
    let by_story = || {
        anchors.story.place(anchors.sentence, anchors.following, |year| Stretch::within(year, part, code.day))
    };
    if matches!(base, (Anchor::Earlier, Ok(_)))
        && code.reference == Reference::Unstated
        && anchors.opening.is_none()
    {
        return then(base, |_| by_story());
    }
    // A history may open with a date whose year comes a little later.
    let opens_history =
        base.0 == Anchor::Publication && anchors.is_history() && code.reference == Reference::Unstated;
    let news = match part {
        _ if code.direction == Some(Direction::Present) => NEARBY,
        YearPart::Holiday(_) => NEARBY,
        _ => YEARLY,
    };
    let located = choose(code, anchors, base, news, |choice, base| {
        let occurrence = |offset| Stretch::within(base.day.year() + offset, part, code.day);
        // A weekday tells the year, and 29 February may be years away.
        let on_weekday = |offset| {
            occurrence(offset)
                .filter(|date| code.weekday == Some(date.day.weekday().number_from_monday() as u8))
        };
        let by_weekday = code.weekday.and_then(|_| choice.among(base, -1..=1, on_weekday));
        by_weekday
            .filter(|date| date.period().gap_to(base.period()) < 300)
            .or_else(|| choice.among(base, -2..=1, occurrence))
            .or_else(|| choice.among(base, -4..=4, occurrence))
    });
    let is_fresh = located
        .1
        .is_ok_and(|date| anchors.published.is_some_and(|now| date.period().gap_to(now.period()) <= 31));
    match (opens_history && !is_fresh).then(by_story).flatten() {
        Some(date) => (Anchor::Earlier, Ok(date)),
        None => located,
    }
}

/// "The 20th".
fn monthly(day: u8, code: &CodTemp, anchors: &Anchors) -> Located {
    let base = match anchors
        .in_sentence
        .filter(|mention| mention.measure <= Measure::Month && code.direction.is_none())
    {
        Some(mention) => (Anchor::Earlier, Ok(mention)),
        None => anchors.base(code.reference, Measure::Month),
    };
    choose(code, anchors, base, MONTHLY, |choice, base| {
        choice.among(base, -2..=2, |offset| {
            Stretch::around(base.day.plus_months(offset.into())?.with_day(day.into())?, Measure::Day)
        })
    })
}

/// "Friday", "next Monday".
fn weekly(weekday: u8, code: &CodTemp, anchors: &Anchors) -> Located {
    let news = match code.direction {
        Some(Direction::Present) => THIS_WEEKDAY,
        _ => WEEKLY,
    };
    // Histories give dates, so a weekday alone belongs to the time of writing.
    let is_recent = code.reference == Reference::Unstated && anchors.published.is_some();
    let base = anchors.base(if is_recent { Reference::Speech } else { code.reference }, Measure::Day);
    choose(code, anchors, base, news, |choice, base| {
        let days = i64::from(weekday) - i64::from(base.day.weekday().number_from_monday());
        choice.among(base, -1..=1, |weeks| {
            Stretch::around(base.day.plus_days(days + i64::from(weeks) * 7)?, Measure::Day)
        })
    })
}
