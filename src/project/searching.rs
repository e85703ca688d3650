//! A search of the collection: which documents it finds, and in what order.

use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::{Collection, Relation, Tagger};
use crate::collection::{ClassId, DocumentId};
use crate::error::{Error, Result};
use crate::extract::Anchor;
use crate::search::{Placement, TimeClause, WordIndex, split_query};
use crate::similarity::{Days, Measure, Similarity, Times};
use crate::text::{Row, TermCounter, TextOptions, Weigher};
use crate::time::{Date, Period};

const LONGEST_QUERY: usize = 10_000;

/// A date that is only mentioned says less of a document than its own date does.
const MENTION_WEIGHT: f32 = 0.5;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Search {
    pub text: String,
    /// With this the text is not used, and documents are ranked by their likeness to one of them.
    pub like: Option<(DocumentId, Similarity, Measure)>,
    pub time: TimeUse,
    /// Which of a document's times must match. Any, if not given.
    pub relation: Option<Relation>,
    /// In place of what the text says, such as "before".
    pub placement: Option<Placement>,
    pub class: Option<ClassId>,
    /// Only the documents dated within this.
    pub brushed: Option<Period>,
}

/// What is done with a time in the query.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub enum TimeUse {
    #[default]
    Read,
    /// As in "Windows 2000".
    AsWords,
    Ignored,
}

/// How the text of a search was understood.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct QueryReading {
    pub words: Vec<String>,
    /// The words that no document has.
    pub unknown: Vec<String>,
    pub terms: Vec<u32>,
    pub clauses: Vec<TimeClause>,
    /// The collection's latest date, where an expression such as "last year" counts from it.
    pub counted_from: Option<Date>,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Hit {
    pub document: DocumentId,
    pub score: f32,
}

/// What every search of a collection needs.
pub struct Catalogue {
    words: WordIndex,
    pub(super) days: Vec<Option<Days>>,
    latest: Option<Date>,
}

impl QueryReading {
    /// Such as "during March 1987", if the query has a time.
    pub fn time_in_words(&self) -> Option<String> {
        let clauses: Vec<String> = self
            .clauses
            .iter()
            .map(|clause| {
                let periods: Vec<String> = clause.periods.iter().map(|period| period.in_words()).collect();
                format!("{} {}", clause.placement.in_words(), periods.join(" or "))
            })
            .collect();
        let anchor =
            self.counted_from.map(|date| format!(", counted from the latest date, {}", date.in_words()));
        (!clauses.is_empty()).then(|| clauses.join(" and ") + &anchor.unwrap_or_default())
    }
}

impl Search {
    /// Whether it takes the times that are extracted from the texts.
    pub fn needs_times(&self, reading: &QueryReading) -> bool {
        self.like.is_some() || !reading.clauses.is_empty()
    }

    /// The document's time that best fits each clause, with the poorest of those fits.
    pub(super) fn time_match(&self, clauses: &[TimeClause], times: &Times) -> Option<(f32, Relation, Days)> {
        let fit = |time: Days, relation: Relation| {
            let of_period = |placement: Placement, asked: Days| match placement {
                // A document dated "1987" may well be of March 1987.
                Placement::During if relation == Relation::Written && time.hull(asked) == time => {
                    Placement::Overlaps.fit(time, asked)
                }
                _ => placement.fit(time, asked),
            };
            let of_clause = |clause: &TimeClause| {
                clause
                    .periods
                    .iter()
                    .filter_map(|&asked| of_period(clause.placement, asked.into()))
                    .reduce(f32::max)
            };
            clauses.iter().try_fold(1.0, |least, clause| Some(of_clause(clause)?.min(least)))
        };
        let mut best: Option<(f32, Relation, Days)> = None;
        for &relation in
            Relation::VARIANTS.iter().filter(|&&relation| self.relation.is_none_or(|only| only == relation))
        {
            let mut offer = |time: Days, weight: f32| {
                let fit = fit(time, relation)
                    .map(|fit| fit * weight)
                    .filter(|&fit| best.is_none_or(|best| fit > best.0));
                best = fit.map(|fit| (fit, relation, time)).or(best);
            };
            match relation {
                Relation::Written => times.published.into_iter().for_each(|time| offer(time, 1.0)),
                Relation::Reports => times.reported().into_iter().for_each(|time| offer(time, 1.0)),
                Relation::Mentions => {
                    times.entities.as_slice().iter().for_each(|&(time, _)| offer(time, MENTION_WEIGHT))
                }
            }
        }
        best
    }
}

impl Catalogue {
    pub fn new(collection: &Collection) -> Self {
        let dataset = &collection.dataset;
        let days: Vec<Option<Days>> =
            dataset.dates.iter().map(|date| date.map(|date| Period::from(date).into())).collect();
        let latest = (0..days.len())
            .max_by_key(|&document| days[document])
            .and_then(|document| dataset.dates[document]);
        Self { words: WordIndex::new(&collection.searchable_counts(), dataset.term_count), days, latest }
    }

    pub fn read(&self, collection: &Collection, search: &Search) -> Result<QueryReading> {
        if search.text.len() > LONGEST_QUERY {
            return Err(Error::too_large("The query", format!("{LONGEST_QUERY} bytes")));
        }
        if search.like.is_some() {
            return Ok(QueryReading::default());
        }
        // A query is too short to be taken for its collection's language unseen.
        let tagger = Tagger { language: None, usual_language: None, ..collection.tagger() };
        let timexes = match search.time {
            TimeUse::AsWords => Vec::new(),
            _ => tagger.tag(&month_first(&search.text), self.latest, None, None)?.timexes,
        };
        let (rest, mut clauses) = split_query(&search.text, &timexes);
        clauses.retain(|_| search.time == TimeUse::Read);
        clauses.iter_mut().for_each(|clause| clause.placement = search.placement.unwrap_or(clause.placement));
        let is_relative = timexes.iter().any(|timex| timex.anchor == Anchor::Publication);
        let mut reading = QueryReading {
            counted_from: self.latest.filter(|_| is_relative && !clauses.is_empty()),
            clauses,
            ..Default::default()
        };
        for (word, term) in collection.look_up(&rest) {
            reading.terms.extend(term);
            if term.is_some() { &mut reading.words } else { &mut reading.unknown }.push(word);
        }
        Ok(reading)
    }

    /// Every match but for the brush, in the order of the collection. `times` may be empty if it is not needed.
    pub fn hits(
        &self,
        collection: &Collection,
        search: &Search,
        reading: &QueryReading,
        times: &[Times],
    ) -> Vec<Hit> {
        let is_by_time_alone =
            reading.words.is_empty() && reading.unknown.is_empty() && !reading.clauses.is_empty();
        let scores = match search.like {
            Some((document, similarity, measure)) => {
                likenesses(collection, times, document, similarity, &measure)
            }
            None if is_by_time_alone => vec![1.0; self.days.len()],
            None => self.words.scores(&reading.terms),
        };
        let hit = |(document, score): (DocumentId, f32)| {
            if score <= 0.0
                || search.class.is_some_and(|class| collection.dataset.class(document) != Some(class))
            {
                return None;
            }
            let fit = if reading.clauses.is_empty() {
                1.0
            } else {
                search.time_match(&reading.clauses, &times[document as usize])?.0
            };
            Some(Hit { document, score: score * fit })
        };
        (0..).zip(scores).filter_map(hit).collect()
    }

    pub(super) fn is_brushed(&self, brushed: Option<Days>, hit: &Hit) -> bool {
        brushed.is_none_or(|brushed| {
            self.days[hit.document as usize].is_some_and(|days| brushed.contains(days.middle()))
        })
    }
}

/// Writes 2005-03 as 03/2005, in the same bytes. In prose it is as often a range of years.
fn month_first(query: &str) -> String {
    let is_digits =
        |text: &str, length| text.len() == length && text.bytes().all(|byte| byte.is_ascii_digit());
    let words = query.split(' ').map(|word| match word.split_once('-') {
        Some((year, month))
            if is_digits(year, 4) && is_digits(month, 2) && ("01"..="12").contains(&month) =>
        {
            format!("{month}/{year}")
        }
        _ => word.into(),
    });
    words.collect::<Vec<_>>().join(" ")
}

fn likenesses(
    collection: &Collection,
    times: &[Times],
    model: DocumentId,
    similarity: Similarity,
    measure: &Measure,
) -> Vec<f32> {
    let dataset = &collection.dataset;
    let vectors = Weigher::fit(measure.weighting, dataset.term_count, dataset.counts.rows())
        .vectors(dataset.counts.rows());
    let mut dense = vec![0.0; dataset.term_count];
    vectors.row(model as usize).iter().for_each(|(term, weight)| dense[term] = weight);
    let likeness = |(document, (vector, its_times)): (DocumentId, (Row<f32>, &Times))| {
        let cosine: f32 = vector.iter().map(|(term, weight)| weight * dense[term]).sum();
        let is_candidate = cosine > 0.0 && document != model;
        is_candidate
            .then(|| measure.score(similarity, cosine, &times[model as usize], its_times))
            .flatten()
            .unwrap_or(0.0)
    };
    (0..).zip(vectors.rows().zip(times)).map(likeness).collect()
}

impl Collection {
    /// Each different word of a text that is not a stop word, with its term if some document has it.
    pub fn look_up(&self, text: &str) -> Vec<(String, Option<u32>)> {
        let mut counter = TermCounter::new(self.term_options());
        counter.add(text);
        counter.finish().terms().map(|word| (word.text.clone(), self.term_named(word.stem))).collect()
    }

    pub(super) fn term_options(&self) -> TextOptions {
        TextOptions { language: Some(self.language), ..self.text_options }
    }
}
