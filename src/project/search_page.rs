//! A search's results as they are shown: a page of hits, their histogram, or what to loosen.

use foldhash::HashMap;
use serde::{Deserialize, Serialize};

use super::{Catalogue, Collection, DocumentView, Histogram, Hit, QueryReading, Relation, Search, TimeUse};
use crate::collection::DocumentId;
use crate::search::{Placement, Snippet, snippet};
use crate::similarity::{Days, Similarity, Times};
use crate::text::TermCounter;
use crate::time::Period;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchPage {
    pub outline: SearchOutline,
    pub offset: usize,
    pub hits: Vec<HitView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct SearchOutline {
    pub reading: QueryReading,
    pub total: usize,
    /// Of all hits, brushed or not.
    pub histogram: Option<Histogram>,
    /// Where there is no hit, the wider searches that have some.
    pub advice: Vec<Loosening>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct HitView {
    pub view: DocumentView,
    pub score: f32,
    pub snippet: Snippet,
    /// The time by which it matched.
    pub time: Option<(Relation, Period)>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Loosening {
    pub change: String,
    pub search: Search,
    pub hits: usize,
}

impl Search {
    fn loosened(&self) -> impl Iterator<Item = (&'static str, Self)> {
        let same = || self.clone();
        let like = self.like.map(|(document, _, measure)| (document, Similarity::Terms, measure));
        [
            ("Clear the selected dates", Self { brushed: None, ..same() }),
            ("Search all classes", Self { class: None, ..same() }),
            ("Match any of a document’s dates", Self { relation: None, ..same() }),
            ("Accept times that only overlap", Self { placement: Some(Placement::Overlaps), ..same() }),
            ("Leave the time out", Self { time: TimeUse::Ignored, ..same() }),
            ("Read the time as plain words", Self { time: TimeUse::AsWords, ..same() }),
            ("Compare by terms alone", Self { like, ..same() }),
        ]
        .into_iter()
        .filter(move |(_, search)| search != self)
    }
}

impl Catalogue {
    /// The best hits, at most `end` of them.
    pub fn ranking(
        &self,
        collection: &Collection,
        search: &Search,
        reading: QueryReading,
        times: &[Times],
        end: usize,
    ) -> (SearchOutline, Vec<Hit>) {
        let mut hits = self.hits(collection, search, &reading, times);
        let histogram = Histogram::new(hits.iter().filter_map(|hit| self.days[hit.document as usize]), None);
        let brushed = search.brushed.map(Days::from);
        hits.retain(|hit| self.is_brushed(brushed, hit));
        let total = hits.len();

        // Among equals the newer comes first.
        let better = |one: &Hit, other: &Hit| {
            let day = |hit: &Hit| self.days[hit.document as usize];
            other
                .score
                .total_cmp(&one.score)
                .then_with(|| day(other).cmp(&day(one)))
                .then(one.document.cmp(&other.document))
        };
        if end < total {
            hits.select_nth_unstable_by(end, better);
            hits.truncate(end);
        }
        hits.sort_unstable_by(better);
        let advice = if total == 0 { self.advice(collection, search, times) } else { Vec::new() };
        (SearchOutline { reading, total, histogram, advice }, hits)
    }

    fn advice(&self, collection: &Collection, search: &Search, times: &[Times]) -> Vec<Loosening> {
        let tried = search.loosened().filter_map(|(change, search)| {
            let reading = self
                .read(collection, &search)
                .ok()
                .filter(|reading| !times.is_empty() || !search.needs_times(reading))?;
            let (hits, brushed) =
                (self.hits(collection, &search, &reading, times), search.brushed.map(Days::from));
            let hits = hits.iter().filter(|hit| self.is_brushed(brushed, hit)).count();
            (hits > 0).then(|| Loosening { change: change.into(), search, hits })
        });
        tried.collect()
    }
}

impl SearchPage {
    /// Describes the hits from `offset` on.
    pub fn new(
        collection: &Collection,
        search: &Search,
        (outline, hits): (SearchOutline, Vec<Hit>),
        times: &[Times],
        offset: usize,
    ) -> Self {
        let (shown, reading) = (&hits[offset.min(hits.len())..], &outline.reading);
        let documents: Vec<DocumentId> = shown.iter().map(|hit| hit.document).collect();
        let described = shown.iter().zip(collection.views_in_order(&documents)).zip(snippets(
            collection,
            &documents,
            &reading.terms,
        ));
        let hits = described.map(|((hit, view), snippet)| {
            let matched = times.get(hit.document as usize).filter(|_| !reading.clauses.is_empty());
            let time = matched.and_then(|times| search.time_match(&reading.clauses, times));
            HitView {
                view,
                score: hit.score,
                snippet,
                time: time.map(|(_, relation, days)| (relation, days.into())),
            }
        });
        Self { hits: hits.collect(), outline, offset }
    }
}

pub(super) fn snippets(collection: &Collection, documents: &[DocumentId], terms: &[u32]) -> Vec<Snippet> {
    let mut counter = TermCounter::new(collection.term_options());
    let mut known: HashMap<String, Option<u32>> = HashMap::default();
    let mut term_of = |word: &str| match known.get(word) {
        Some(&term) => term,
        None => {
            let term = counter
                .terms_of(word)
                .into_iter()
                .filter_map(|term| collection.term_named(term))
                .find(|term| terms.contains(term));
            *known.entry(word.into()).or_insert(term)
        }
    };
    collection.map_searched_texts(documents, |text| snippet(text, &mut term_of))
}

impl SearchOutline {
    /// Why nothing was found, in a sentence.
    pub fn shortfall(&self) -> String {
        let QueryReading { words, unknown, clauses, .. } = &self.reading;
        match (&words[..], &unknown[..]) {
            ([], [_, ..]) => format!(
                "No document has the word “{}”. Check the spelling, or try another word.",
                unknown.join("” or “")
            ),
            ([], []) if clauses.is_empty() && self.advice.is_empty() => {
                "Nothing to search for. Very common words are not indexed: add a word or a time.".into()
            }
            _ if self.advice.is_empty() => "No document matches. Widen the time, or drop a filter.".into(),
            _ => "No document matches all of this.".into(),
        }
    }
}
