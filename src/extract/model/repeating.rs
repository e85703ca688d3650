//! Choosing among the occurrences of a date that repeats, such as "March" or "Friday".

use std::ops::RangeInclusive;

use chrono::Datelike;

use super::locate::{Located, then};
use super::{Anchors, Stretch};
use crate::extract::{Anchor, CodTemp, Direction, Measure, Reference, YearPart};
use crate::time::Calendar;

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
pub(super) fn yearly(part: YearPart, code: &CodTemp, anchors: &Anchors) -> Located {
    let in_year = |year| Stretch::within(year, part, code.day);
    let by_story = || anchors.story.place(anchors.sentence, anchors.following, in_year);
    let is_free = code.reference == Reference::Unstated && anchors.opening.is_none();
    let base = match anchors.base(code.reference, Measure::Year) {
        (Anchor::Publication, _) => anchors.base(Reference::Speech, Measure::Quarter),
        earlier if is_free => return then(earlier, |_| by_story()),
        earlier => earlier,
    };
    let is_near = code.direction == Some(Direction::Present) || matches!(part, YearPart::Holiday(_));
    let located = choose(code, anchors, base, if is_near { NEARBY } else { YEARLY }, |choice, base| {
        let occurrence = |offset| in_year(base.day.year() + offset);
        let has_weekday =
            |date: &Stretch| code.weekday == Some(date.day.weekday().number_from_monday() as u8);
        // A weekday tells the year, and 29 February may be years away.
        code.weekday
            .and_then(|_| choice.among(base, -1..=1, |offset| occurrence(offset).filter(has_weekday)))
            .filter(|date| date.period().gap_to(base.period()) < 300)
            .or_else(|| choice.among(base, -1..=1, occurrence))
            .or_else(|| choice.among(base, -4..=4, occurrence))
    });
    // A history may open with a date whose year comes a little later, but an obituary with a recent one.
    let is_recent =
        matches!((base.1, located.1), (Ok(now), Ok(date)) if date.period().gap_to(now.period()) <= 31);
    let opens_history = is_free && anchors.is_history() && !is_recent;
    opens_history.then(by_story).flatten().map_or(located, |date| (Anchor::Earlier, Ok(date)))
}

/// "The 20th".
pub(super) fn monthly(day: u8, code: &CodTemp, anchors: &Anchors) -> Located {
    let base = match anchors.in_sentence.filter(|mention| {
        mention.measure <= Measure::Month && code.direction.is_none() && code.weekday.is_none()
    }) {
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
pub(super) fn weekly(weekday: u8, code: &CodTemp, anchors: &Anchors) -> Located {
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
