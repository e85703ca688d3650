//! Describing events: their titles and key terms, and why each document is in its own.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::documents::excerpt;
use super::{Collection, DocumentView, FoundEvents};
use crate::collection::DocumentId;
use crate::events::{EventId, Reason, Stories};
use crate::import::WrittenDate;
use crate::text::{Row, Sparse};
use crate::time::Period;

const KEY_TERMS: usize = 6;
const SHARED_TERMS: usize = 4;
const LONGEST_TITLE: usize = 110;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventCard {
    /// From 1, in order of date, as in the exports.
    pub number: u32,
    /// Its most typical document, which gives it its title unless the user has.
    pub lead: DocumentId,
    pub title: String,
    pub key_terms: Vec<String>,
    pub period: Option<Period>,
    pub size: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventDetail {
    pub card: EventCard,
    pub offset: usize,
    /// A page of its documents, each with the reason that it is there.
    pub members: Vec<(DocumentView, String)>,
}

/// The vectors of an event's documents, and their sum.
struct Centroid {
    vectors: Sparse<f32>,
    sums: HashMap<usize, f32>,
}

impl Centroid {
    /// What each term of a member shares with the other members.
    fn shared<'a>(&'a self, vector: Row<'a, f32>) -> impl Iterator<Item = (usize, f32)> + 'a {
        vector.iter().map(|(term, weight)| (term, weight * (self.sums[&term] - weight)))
    }
}

fn heaviest_words(
    collection: &Collection,
    weights: impl Iterator<Item = (usize, f32)>,
    most: usize,
) -> Vec<String> {
    let mut weights: Vec<(usize, f32)> = weights.filter(|&(_, weight)| weight > 0.0).collect();
    weights.sort_unstable_by(|one, other| other.1.total_cmp(&one.1).then(one.0.cmp(&other.0)));
    weights.iter().take(most).map(|&(term, _)| excerpt(&collection.spellings[term], 30)).collect()
}

/// The first line, or as many of its words as fit.
pub fn headline(text: &str) -> String {
    let mut lines = text.lines().map(str::trim).filter(|line| !line.is_empty());
    // A letter opens with its date, which says nothing of its matter.
    let telling = lines.clone().take(2).find(|line| !WrittenDate::read(line).is_date());
    let line = telling.or_else(|| lines.next()).unwrap_or("(no text)");
    match line.char_indices().nth(LONGEST_TITLE) {
        Some((end, _)) => {
            format!("{}…", line[..end].rsplit_once(' ').map_or(&line[..end], |(words, _)| words))
        }
        None => line.into(),
    }
}

impl FoundEvents {
    fn centroid(&self, collection: &Collection, event: EventId) -> Centroid {
        let members = self.partition.members(event).iter();
        let vectors = self.weigher.vectors(members.map(|&document| collection.dataset.terms(document)));
        let mut sums: HashMap<usize, f32> = HashMap::default();
        vectors
            .rows()
            .flat_map(Row::iter)
            .for_each(|(term, weight)| *sums.entry(term).or_default() += weight);
        Centroid { vectors, sums }
    }

    pub fn cards(&self, collection: &Collection, events: &[EventId]) -> Vec<EventCard> {
        let untitled = events.iter().map(|&event| {
            let (members, centroid) = (self.partition.members(event), self.centroid(collection, event));
            // Rounded, so that the two documents of a pair tie and the earlier leads.
            let typicality = |&member: &usize| {
                (1e4 * centroid.shared(centroid.vectors.row(member)).map(|(_, share)| share).sum::<f32>())
                    .round() as u64
            };
            EventCard {
                number: event + 1,
                lead: members[(0..members.len()).rev().max_by_key(typicality).unwrap_or(0)],
                title: String::new(),
                key_terms: heaviest_words(collection, centroid.sums.into_iter(), KEY_TERMS),
                period: self.periods[event as usize].map(Period::from),
                size: members.len(),
            }
        });
        let mut cards: Vec<EventCard> = untitled.collect();
        let headlines =
            collection.map_texts(&cards.iter().map(|card| card.lead).collect::<Vec<_>>(), headline);
        for ((card, event), headline) in cards.iter_mut().zip(events).zip(headlines) {
            card.title = self.partition.titles.get(event).cloned().unwrap_or(headline);
        }
        cards
    }

    pub fn detail(
        &self,
        collection: &Collection,
        event: EventId,
        offset: usize,
        limit: usize,
    ) -> EventDetail {
        let (all, centroid) = (self.partition.members(event), self.centroid(collection, event));
        let offset = if offset < all.len() { offset } else { 0 };
        let shown = &all[offset..all.len().min(offset + limit)];
        let reasons = shown.iter().zip(offset..).map(|(&document, member)| {
            let shared =
                heaviest_words(collection, centroid.shared(centroid.vectors.row(member)), SHARED_TERMS);
            let shared =
                if shared.is_empty() { String::new() } else { format!(" Shares: {}.", shared.join(", ")) };
            self.reason(collection, document, event) + &shared
        });
        let members = collection.views_in_order(shown).into_iter().zip(reasons).collect();
        EventDetail { card: self.cards(collection, &[event]).remove(0), offset, members }
    }

    fn reason(&self, collection: &Collection, document: DocumentId, event: EventId) -> String {
        match self.partition.reasons[document as usize] {
            Reason::Moved => "You put it here.".into(),
            _ if collection.dataset.terms(document).is_empty() => "It has no word to compare.".into(),
            Reason::First if self.partition.members(event).len() == 1 => {
                "No other document is near enough in words and time.".into()
            }
            Reason::First => "It began this event.".into(),
            Reason::Similar(similarity) => format!("Joined at a similarity of {similarity:.2}."),
            Reason::Linked { to, strength } => {
                let published = |document: DocumentId| self.times[document as usize].published;
                let apart = match published(document).zip(published(to)).map(|(one, other)| one.gap_to(other))
                {
                    None => String::new(),
                    Some(0) => ", of the same date".into(),
                    Some(1) => ", a day apart".into(),
                    Some(days) => format!(", {days} days apart"),
                };
                let name = collection.views(&[to]).remove(0).name;
                match self.settings.stories {
                    Stories::Days => format!(
                        "{:.0}% likely to be the same event as {name}{apart}.",
                        (100.0 * strength).min(99.0)
                    ),
                    Stories::Months => format!("Most like {name}{apart}, at a similarity of {strength:.2}."),
                }
            }
        }
    }
}
