//! When a collection was written, against the times that it mentions.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Collection, DocumentTimes};
use crate::collection::DocumentId;
use crate::time::{Date, Moment, Period, Unit};

const MOST_BINS: i32 = 160;

/// The share of mentions at either end that the first view leaves out, so that one ancient date
/// does not flatten the rest.
const OUTLIER_ONE_IN: usize = 20;

/// How a document is tied to a time.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Relation {
    Written,
    Mentions,
    /// Its event time, where the text gave one.
    #[strum(to_string = "event-time")]
    Reports,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Chronicle {
    pub expressions: u64,
    /// The expressions that have a place on the calendar.
    pub placed: u64,
    pub with_expressions: usize,
    pub with_event_time: usize,
    /// `None` when there is no date at all.
    pub view: Option<ChronicleView>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ChronicleView {
    /// From the first date of any kind to the last.
    pub extent: Period,
    pub first: Date,
    pub last: Date,
    /// For each [`Relation`], the documents in each moment from `first` to `last`.
    pub counts: Vec<Vec<u32>>,
}

impl Relation {
    /// The moments to which a document is tied. A time longer than the unit lies in none of them.
    pub fn moments(
        self,
        published: Option<Date>,
        times: &DocumentTimes,
        unit: Unit,
    ) -> impl Iterator<Item = Moment> {
        let single = match self {
            Self::Written => published.map(Period::from),
            Self::Reports => times.event,
            Self::Mentions => None,
        };
        let mentions = if self == Self::Mentions { &times.mentions[..] } else { &[] };
        single.into_iter().chain(mentions.iter().copied()).filter_map(move |period| {
            let moment = unit.moment_of(period.middle());
            (period.length() == 0 || period.length() <= Period::from(Date::new(unit, moment)).length())
                .then_some(moment)
        })
    }
}

impl Chronicle {
    pub fn new(collection: &Collection, times: &[DocumentTimes], window: Option<Period>) -> Self {
        Self {
            expressions: times.iter().map(|times| u64::from(times.expressions)).sum(),
            placed: times.iter().map(|times| times.mentions.len() as u64).sum(),
            with_expressions: times.iter().filter(|times| times.expressions > 0).count(),
            with_event_time: times.iter().filter(|times| times.event.is_some()).count(),
            view: ChronicleView::new(collection, times, window),
        }
    }
}

impl ChronicleView {
    fn new(collection: &Collection, times: &[DocumentTimes], window: Option<Period>) -> Option<Self> {
        let hull = |one: Period, other: Period| Period {
            first: one.first.min(other.first),
            last: one.last.max(other.last),
        };
        let written = collection.published.iter().flatten().map(|&date| Period::from(date)).reduce(hull);
        let mut mentioned: Vec<Period> = times
            .iter()
            .flat_map(|times| &times.mentions)
            .map(|period| Period::day(period.middle()))
            .collect();
        mentioned.sort_unstable();
        let trimmed = |outliers: usize| {
            mentioned
                .get(outliers)
                .zip(mentioned.iter().nth_back(outliers))
                .map(|(&first, &last)| hull(first, last))
                .into_iter()
                .chain(written)
                .reduce(hull)
        };
        let (extent, window) = (trimmed(0)?, window.or(trimmed(mentioned.len() / OUTLIER_ONE_IN))?);

        // Never finer than most publication dates, or they would all be left out.
        let dated = collection.published.iter().flatten();
        let suits = |&unit: &Unit| {
            (unit.moment_of(window.last) - unit.moment_of(window.first)).0 < MOST_BINS
                && dated.clone().filter(|date| date.precision > unit).count() * 2 <= dated.clone().count()
        };
        let unit = Unit::VARIANTS.iter().copied().find(suits).unwrap_or(Unit::Decade);
        let (first, last) = (unit.moment_of(window.first), unit.moment_of(window.last));
        let count = |relation: &Relation| {
            // Each bin with the last document counted in it, so that none counts twice.
            let mut bins = vec![(0, DocumentId::MAX); (last - first).0.max(0) as usize + 1];
            for (document, (&published, times)) in (0..).zip(collection.published.iter().zip(times)) {
                for moment in
                    relation.moments(published, times, unit).filter(|moment| (first..=last).contains(moment))
                {
                    let bin = &mut bins[(moment - first).0 as usize];
                    *bin = (bin.0 + u32::from(bin.1 != document), document);
                }
            }
            bins.into_iter().map(|bin| bin.0).collect()
        };
        Some(Self {
            extent,
            first: Date::new(unit, first),
            last: Date::new(unit, last),
            counts: Relation::VARIANTS.iter().map(count).collect(),
        })
    }
}
