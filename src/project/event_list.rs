//! The events within a window of time, a page at a time.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::{Collection, EventCard, FoundEvents, Histogram};
use crate::events::EventId;
use crate::similarity::Days;
use crate::text::fold;
use crate::time::Period;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct EventFilter {
    /// Events that began within this.
    pub window: Option<Period>,
    /// Words that one of an event's documents must all have, or else its given title.
    pub words: String,
    pub is_by_date: bool,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventList {
    pub total: usize,
    pub offset: usize,
    pub cards: Vec<EventCard>,
    /// When they began: the events of several documents, and those of one.
    pub histograms: Option<[Histogram; 2]>,
    /// The window, or else the span of all the events listed.
    pub span: Option<Period>,
}

impl FoundEvents {
    pub fn list(
        &self,
        collection: &Collection,
        filter: &EventFilter,
        offset: usize,
        limit: usize,
    ) -> EventList {
        let partition = &self.partition;
        let start = |event: EventId| self.periods[event as usize].map(|period| period.first);
        let window = filter.window.map(Days::from);
        let terms: Option<Vec<u32>> =
            collection.look_up(&filter.words).into_iter().map(|(_, term)| term).collect();
        let words = fold(filter.words.trim());
        let has_words = |event: EventId| {
            let has_all = |terms: &Vec<u32>| {
                let mut members = partition.members(event).iter();
                members.any(|&document| {
                    terms.iter().all(|term| collection.dataset.terms(document).columns.contains(term))
                })
            };
            terms.as_ref().is_some_and(has_all)
                || partition.titles.get(&event).is_some_and(|title| fold(title).contains(&words))
        };
        let is_in_window =
            |event| window.is_none_or(|window| start(event).is_some_and(|day| window.contains(day)));
        let mut events: Vec<EventId> =
            partition.events().filter(|&event| is_in_window(event) && has_words(event)).collect();

        let hull = events.iter().filter_map(|&event| self.periods[event as usize]).reduce(Days::hull);
        let span = filter.window.or(hull.map(Period::from));
        let histogram = |is_lone: bool| {
            let of_kind = events.iter().filter(|&&event| (partition.members(event).len() == 1) == is_lone);
            Histogram::new(
                of_kind.filter_map(|&event| start(event)).map(|day| Days { first: day, last: day }),
                Some(span?),
            )
        };
        let histograms = histogram(false).zip(histogram(true)).map(Into::into);

        if filter.is_by_date {
            events.sort_by_key(|&event| start(event).unwrap_or(i32::MAX));
        } else {
            events.sort_by_key(|&event| Reverse(partition.members(event).len()));
        }
        let offset = if offset < events.len() { offset } else { 0 };
        let cards = self.cards(collection, &events[offset..events.len().min(offset.saturating_add(limit))]);
        EventList { total: events.len(), offset, cards, histograms, span }
    }
}
