//! Printing and parsing the notation of Llidó et al.

use std::fmt;
use std::str::FromStr;

use super::{Entity, Granularity, Interval, Pattern, Point, Sign, Span};

#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("\"{text}\" is not {expected}.")]
pub struct NotationError {
    text: String,
    expected: &'static str,
}

fn expect<T>(parsed: Option<T>, text: &str, expected: &'static str) -> Result<T, NotationError> {
    parsed.ok_or_else(|| NotationError { text: text.into(), expected })
}

impl fmt::Display for Pattern {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.granularities().try_for_each(|granularity| granularity.letter().fmt(out))
    }
}

impl FromStr for Pattern {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let granularities: Option<Vec<_>> = text.chars().map(Granularity::from_letter).collect();
        expect(granularities.and_then(|list| Self::new(&list)), text, "a pattern such as ymd")
    }
}

impl fmt::Display for Point {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.labels().try_for_each(|(granularity, label)| write!(out, "{}{label}", granularity.letter()))
    }
}

impl FromStr for Point {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        expect(point(text.trim()), text, "a point such as y1999m5d31")
    }
}

fn point(text: &str) -> Option<Point> {
    if text.len() == 8 && text.bytes().all(|byte| byte.is_ascii_digit()) {
        return point(&format!("y{}m{}d{}", &text[..4], &text[4..6], &text[6..]));
    }
    let mut numbers = text.split(char::is_alphabetic);
    numbers.next().filter(|before_any_letter| before_any_letter.is_empty())?;
    let letters = text.chars().filter(|character| character.is_alphabetic());
    let labels: Option<Vec<_>> = letters
        .zip(numbers)
        .map(|(letter, number)| Some((Granularity::from_letter(letter)?, number.parse().ok()?)))
        .collect();
    Point::new(&labels?)
}

impl fmt::Display for Interval {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(out, "[{},{}]", self.start(), self.end())
    }
}

impl FromStr for Interval {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        expect(interval(text.trim()), text, "an interval such as [y1992,y1999]")
    }
}

fn interval(text: &str) -> Option<Interval> {
    let (start, end) = text.strip_prefix('[')?.strip_suffix(']')?.split_once(',')?;
    Interval::new(point(start.trim())?, point(end.trim())?)
}

impl fmt::Display for Span {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (count, letter) = (self.count, self.granularity.letter());
        match self.sign {
            Some(Sign::Past) => write!(out, "-{count}{letter}"),
            Some(Sign::Future) => write!(out, "+{count}{letter}"),
            None => write!(out, "{count}{letter}p"),
        }
    }
}

impl FromStr for Span {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        expect(span(text.trim()), text, "a span such as +10m")
    }
}

fn span(text: &str) -> Option<Span> {
    let (sign, length) = match text.split_at_checked(1)? {
        ("-", length) => (Some(Sign::Past), length),
        ("+", length) => (Some(Sign::Future), length),
        _ => (None, text.strip_suffix('p')?),
    };
    let mut characters = length.chars();
    let granularity = Granularity::from_letter(characters.next_back()?)?;
    let count = Some(characters.as_str()).filter(|digits| !digits.starts_with('+'))?.parse().ok()?;
    Some(Span { sign, count, granularity })
}

impl fmt::Display for Entity {
    fn fmt(&self, out: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Point(point) => point.fmt(out),
            Self::Interval(interval) => interval.fmt(out),
            Self::Span(span) => span.fmt(out),
        }
    }
}

impl FromStr for Entity {
    type Err = NotationError;

    fn from_str(text: &str) -> Result<Self, NotationError> {
        let trimmed = text.trim();
        let entity = point(trimmed)
            .map(Self::Point)
            .or_else(|| interval(trimmed).map(Self::Interval))
            .or_else(|| span(trimmed).map(Self::Span));
        expect(entity, text, "a point, an interval or a span")
    }
}
