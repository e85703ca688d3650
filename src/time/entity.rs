use serde::{Deserialize, Serialize};

use super::{Granularity, Period, Point};

/// Any value of the time model. It prints and parses in the paper's notation.
///
/// ```
/// # use tidemark::time::Entity;
/// let spring: Entity = "[y1999m03, y1999m05]".parse().unwrap();
/// assert_eq!(spring.to_string(), "[y1999m3,y1999m5]");
/// assert_eq!(spring.period().unwrap().to_string(), "1999-03-01/1999-05-31");
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Entity {
    Point(Point),
    Interval(Interval),
    Span(Span),
}

impl Entity {
    /// The days covered. A span is anchored nowhere and covers none.
    pub fn period(&self) -> Option<Period> {
        self.as_interval().map(Interval::period)
    }

    /// A point is the interval from itself to itself.
    pub fn as_interval(&self) -> Option<Interval> {
        match *self {
            Self::Point(point) => Interval::new(point, point),
            Self::Interval(interval) => Some(interval),
            Self::Span(_) => None,
        }
    }
}

/// The time from one point to another, both included.
///
/// The ends may differ in granularity, as they do in the paper's own `[y1999m5w3,19990531]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Interval {
    start: Point,
    end: Point,
}

impl Interval {
    /// `None` if the end is over before the start begins.
    pub fn new(start: Point, end: Point) -> Option<Self> {
        (start.period().first <= end.period().last).then_some(Self { start, end })
    }

    pub fn start(self) -> Point {
        self.start
    }

    pub fn end(self) -> Point {
        self.end
    }

    pub fn period(self) -> Period {
        Period { first: self.start.period().first, last: self.end.period().last }
    }

    pub fn refine(self, finer: Granularity) -> Option<Self> {
        Self::new(self.start.refine(finer)?.start, self.end.refine(finer)?.end)
    }

    pub fn abstract_to(self, coarser: Granularity) -> Option<Self> {
        Self::new(self.start.abstract_to(coarser)?, self.end.abstract_to(coarser)?)
    }
}

/// A length of time with no anchor: `+10m`, `-3w`, or with no direction `34yp`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub struct Span {
    pub sign: Option<Sign>,
    pub count: u32,
    pub granularity: Granularity,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash, Serialize, Deserialize)]
pub enum Sign {
    Past,
    Future,
}

impl Span {
    /// The count, negative towards the past.
    pub fn steps(self) -> i64 {
        i64::from(self.count) * if self.sign == Some(Sign::Past) { -1 } else { 1 }
    }
}
