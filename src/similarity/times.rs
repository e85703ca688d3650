//! A document's temporal features, in the form in which they are compared.

use serde::{Deserialize, Serialize};

use crate::collection::DocumentId;
use crate::time::Period;

/// Equation 4 compares every entity with every other, so a vector keeps only its heaviest.
const MOST_ENTITIES: usize = 200;

/// A [`Period`] as day numbers, which subtract far faster than dates do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Days {
    pub first: i32,
    pub last: i32,
}

impl From<Period> for Days {
    fn from(period: Period) -> Self {
        let (first, last) = period.into();
        Self { first, last }
    }
}

impl From<Days> for Period {
    fn from(days: Days) -> Self {
        (days.first, days.last).try_into().expect("days come from periods")
    }
}

impl Days {
    pub fn contains(self, day: i32) -> bool {
        (self.first..=self.last).contains(&day)
    }

    pub fn length(self) -> i32 {
        self.last - self.first
    }

    pub fn middle(self) -> i32 {
        self.first + self.length() / 2
    }

    pub fn hull(self, other: Self) -> Self {
        Self { first: self.first.min(other.first), last: self.last.max(other.last) }
    }

    /// The length of the intersection, or minus the gap if there is none.
    pub fn overlap(self, other: Self) -> i32 {
        self.last.min(other.last) - self.first.max(other.first)
    }

    pub fn gap_to(self, other: Self) -> i32 {
        (-self.overlap(other)).max(0)
    }
}

/// The vector of weighted time entities, in order of time.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Entities(Vec<(Days, u32)>);

impl Entities {
    /// Equal entities add up.
    pub fn new(mut entities: Vec<(Days, u32)>) -> Self {
        entities.sort_unstable();
        entities.dedup_by(|later, kept| {
            let is_same = later.0 == kept.0;
            kept.1 += if is_same { later.1 } else { 0 };
            is_same
        });
        if entities.len() > MOST_ENTITIES {
            entities.sort_by_key(|&(_, weight)| std::cmp::Reverse(weight));
            entities.truncate(MOST_ENTITIES);
            entities.sort_unstable();
        }
        Self(entities)
    }

    pub fn as_slice(&self) -> &[(Days, u32)] {
        &self.0
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Times {
    pub published: Option<Days>,
    pub event: Option<Days>,
    /// False where the text gave no event time, and it is the eve and day of publication.
    pub is_event_stated: bool,
    pub entities: Entities,
}

impl Times {
    /// Where the document stands in time: at its date, or with none at its event time.
    pub fn place(&self) -> Option<Days> {
        self.published.or(self.event)
    }

    /// The middle of its [`place`](Self::place).
    pub fn day(&self) -> Option<i32> {
        self.place().map(Days::middle)
    }

    /// The event time where the text gave one, or else the date.
    pub fn reported(&self) -> Option<Days> {
        if self.is_event_stated { self.event } else { self.published }
    }

    /// Makes these the times of a cluster that has gained a document.
    pub fn absorb(&mut self, other: &Self) {
        let hull = |one: Option<Days>, other: Option<Days>| one.into_iter().chain(other).reduce(Days::hull);
        self.published = hull(self.published, other.published);
        self.event = hull(self.event, other.event);
        self.entities = Entities::new([self.entities.as_slice(), other.entities.as_slice()].concat());
    }
}

/// The documents by date, ties in their own order, and those with no date last.
pub fn date_order(times: &[Times]) -> Vec<DocumentId> {
    let mut order: Vec<DocumentId> = (0..times.len() as DocumentId).collect();
    order.sort_by_cached_key(|&document| times[document as usize].day().unwrap_or(i32::MAX));
    order
}
