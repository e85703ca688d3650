//! Ranges and lists: neighbours that complete each other, as in "from 5 to 11 May 1990".

use super::Tagged;
use super::lexicon::Role;
use super::tokens::{Shape, Token};
use crate::extract::{Amount, Clock, CodTemp, Direction, Link, Sense, Year, YearPart};

/// The word just before an expression.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Joint {
    None,
    Between,
    Since,
    From,
    /// This and those below follow straight on the previous expression.
    Range,
    List,
    Comma,
}

impl Joint {
    /// `tokens` end with the first of the expression, which may be its own joint: "al 5 de mayo".
    pub fn before(tokens: &[Token], last_end: Option<usize>) -> Self {
        let [.., previous, first] = tokens else { return Self::None };
        let follows = tokens.iter().rev().nth(2).is_some_and(|token| Some(token.end) == last_end);
        match previous {
            _ if Some(previous.end) == last_end && first.has(Role::RangeJoint) => Self::Range,
            _ if follows && previous.has(Role::RangeJoint) => Self::Range,
            _ if follows && previous.has(Role::ListJoint) => Self::List,
            _ if follows && previous.shape == Shape::Mark(b',') => Self::Comma,
            _ if previous.has(Role::Between) => Self::Between,
            _ if previous.has(Role::Since) => Self::Since,
            _ if previous.has(Role::From) => Self::From,
            _ => Self::None,
        }
    }

    fn joins(self) -> bool {
        matches!(self, Self::Range | Self::List | Self::Comma)
    }
}

/// Adds an expression. Of a run of lone numbers only the last few can be completed, so a table of
/// figures is not kept.
pub(super) fn push(tagged: &mut Vec<Tagged>, expression: Tagged) {
    const LONGEST_LIST: usize = 16;
    tagged.push(expression);
    if let Some(oldest) = tagged.len().checked_sub(LONGEST_LIST)
        && tagged[oldest..].iter().all(|number| number.bare.is_some())
    {
        tagged.remove(oldest);
    }
}

/// Completes and links neighbours, and drops the lone numbers that found none.
pub(super) fn link(mut tagged: Vec<Tagged>) -> Vec<Tagged> {
    for index in (1..tagged.len()).rev() {
        if let [earlier, later] = &mut tagged[index - 1..=index]
            && later.joint.joins()
            && later.bare.is_none()
        {
            complete_earlier(earlier, later);
        }
    }
    for index in 0..tagged.len() {
        let (before, rest) = tagged.split_at_mut(index);
        // After a date, a comma and a number are a list only if the list goes on: "June 3, 4 and 5".
        let mut ahead = rest[1..].iter().take_while(|next| next.bare.is_some()).map(|next| next.joint);
        let is_listed =
            rest[0].bare.is_some() && ahead.find(|&joint| joint != Joint::Comma) == Some(Joint::List);
        let later = &mut rest[0];
        if matches!(later.joint, Joint::Since | Joint::From) && later.code.sense == Sense::Point {
            later.code.link = Link::Since;
            if later.joint == Joint::Since {
                later.code.tense = Some(Direction::Past);
            }
        }
        if let Some(earlier) =
            before.last_mut().filter(|earlier| later.joint.joins() && earlier.bare.is_none())
        {
            if later.joint != Joint::Comma || is_listed {
                complete_later(earlier, later);
            }
            join(earlier, later);
        }
    }
    tagged.retain(|expression| expression.bare.is_none());
    tagged
}

/// "22 to 25 April", "two or three weeks", "November to January 2022".
fn complete_earlier(earlier: &mut Tagged, later: &Tagged) {
    let model = later.code;
    if let Some(number) = earlier.bare {
        if let Some(code) =
            like(later, number).filter(|code| later.joint != Joint::Comma || code.day.is_some())
        {
            (earlier.code, earlier.bare) = (code, None);
        }
        return;
    }
    let code = &mut earlier.code;
    if code.sense != Sense::Point || code.year.is_some() || code.amount.is_some() || code.direction.is_some()
    {
        return;
    }
    if code.part.is_none() && code.day.is_some() && code.day < model.day {
        code.part = model.part;
    }
    if let (Some(Year::Full(year)), Some(start), Some(end)) = (model.year, order(code), order(&model)) {
        if start <= end {
            code.year = model.year;
        } else if later.joint != Joint::Comma && year != 1 {
            code.year = Some(Year::Full(year - 1));
        }
    }
}

/// The code of a number that comes before an expression and leaves the rest unsaid.
fn like(later: &Tagged, number: u16) -> Option<CodTemp> {
    let model = later.code;
    let small = u8::try_from(number).ok();
    match (model.day, model.amount, model.year, model.clock) {
        (.., Some(end)) if later.opens_with_clock => {
            let hour = small.filter(|hour| (1..=12).contains(hour))? % 12;
            let hour = [hour + 12, hour].into_iter().find(|&hour| hour < end.hour)?;
            Some(CodTemp { clock: Some(Clock { hour, utc: end.utc, ..Clock::default() }), ..model })
        }
        (Some(day), ..) => Some(CodTemp {
            day: Some(small.filter(|small| (1..day).contains(small))?),
            weekday: None,
            ..model
        }),
        (None, Some(Amount { hundredths: Some(most), measure }), ..) => {
            let hundredths = Some(u32::from(number) * 100).filter(|&count| count < most && count * 6 >= most);
            hundredths.map(|_| CodTemp { amount: Some(Amount { hundredths, measure }), ..model })
        }
        (None, None, Some(Year::Full(year @ ..0)), _) => {
            let start = -i16::try_from(number).ok()?;
            (start < year && model.part.is_none())
                .then_some(CodTemp { year: Some(Year::Full(start)), ..model })
        }
        _ => None,
    }
}

/// Where in the year a code lies, roughly.
fn order(code: &CodTemp) -> Option<(u8, Option<u8>)> {
    let month = match code.part? {
        YearPart::Month(month) => month,
        YearPart::Quarter(quarter) => 3 * quarter,
        YearPart::Season(season) => season.middle_month(),
        _ => return None,
    };
    Some((month, code.day))
}

/// "April 22-25", "1939-45", and the year of "April 22-25, 1990".
fn complete_later(earlier: &mut Tagged, later: &mut Tagged) {
    let Some(number) = later.bare.and_then(|number| u8::try_from(number).ok()) else { return };
    let model = earlier.code;
    let code = match (model.day, model.year) {
        _ if model.sense != Sense::Point => return,
        (Some(day), _) if day < number && number <= 31 => {
            earlier.code.year = model.year.or(later.code.year);
            CodTemp { day: Some(number), weekday: None, ..earlier.code }
        }
        (None, Some(Year::Full(year)))
            if model.part.is_none() && later.span.start - earlier.span.end <= 3 =>
        {
            let years = (i16::from(number) - year).rem_euclid(100);
            if later.span.len() != 2 {
                return;
            }
            if !(1..=40).contains(&years) {
                // "2020-03" cannot be a range of years.
                if (1..=12).contains(&number) && later.span.start == earlier.span.end + 1 {
                    (earlier.code.part, earlier.span.end) = (Some(YearPart::Month(number)), later.span.end);
                }
                return;
            }
            CodTemp { year: Some(Year::Full(year + years)), ..model }
        }
        _ => return,
    };
    (later.code, later.bare) = (CodTemp { link: Link::Alone, ..code }, None);
}

fn join(earlier: &mut Tagged, later: &mut Tagged) {
    let (first, second) = (earlier.code, later.code);
    if later.bare.is_some()
        || first.sense != Sense::Point
        || second.sense != Sense::Point
        || first.link == Link::Closes
    {
        return;
    }
    // "The revision on Friday to December's figures" is no range.
    let is_long = |code: CodTemp| code.part.is_some() || code.year.is_some();
    if first.weekday.is_some() && !is_long(first) && is_long(second) && second.day.is_none() {
        return;
    }
    match (earlier.joint, later.joint) {
        (_, Joint::Range) | (Joint::Between, Joint::List) => {
            (earlier.code.link, later.code.link) = (Link::Opens, Link::Closes)
        }
        (_, Joint::List) => earlier.code.link = Link::Listed,
        _ => {}
    }
}
