//! The temporal kernel: a date as features, so that two dates are alike by their dot product.

use chrono::Datelike;
use serde::{Deserialize, Serialize};

use super::views::joined;
use crate::text::Key;
use crate::time::{Date, Unit};

/// Overlapping triangular windows, which cut the training documents into equal parts.
struct Scale {
    parts: usize,
    /// The weight of a window as a feature, which lets a class's share move.
    alone: f32,
    /// The weight of a word's copy in a window, which lets the word's meaning move.
    with_words: f32,
    /// The weight of a weekday's copy in a window.
    with_weekday: f32,
}

const SCALES: [Scale; 3] = [
    Scale { parts: 2, alone: 0.3, with_words: 0.5, with_weekday: 0.0 },
    Scale { parts: 8, alone: 0.3, with_words: 0.4, with_weekday: 0.25 },
    Scale { parts: 32, alone: 0.2, with_words: 0.0, with_weekday: 0.0 },
];
const WEEKDAY: f32 = 0.3;
const MONTH: f32 = 0.15;
/// Documents often come in batches of one date and one class.
const SAME_DATE: f32 = 0.15;
const SAME_DATE_WITH_TERMS: f32 = 0.4;
/// Beyond the training span, the outermost windows count half after this many of their widths.
const FADING_WIDTHS: f32 = 2.0;

enum Clock {
    Window,
    Weekday,
    Month,
    Date,
}

impl Clock {
    fn key(self, value: usize) -> Key {
        joined(!(self as u64), value as u64)
    }
}

/// A date's features, each with its value.
#[derive(Default)]
pub(super) struct DateFeatures {
    pub alone: Vec<(Key, f32)>,
    pub with_words: Vec<(Key, f32)>,
    pub with_terms: Option<(Key, f32)>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Windows {
    /// The training days, each with the share of the documents that precede its middle. Placing
    /// dates by rank keeps a stray date from stretching the windows.
    ranks: Vec<(i32, f32)>,
}

fn day_of(date: Date) -> i32 {
    date.moment_in(Unit::Day).0
}

impl Windows {
    /// `None` unless there are two different dates.
    pub fn fit(dates: impl Iterator<Item = Date>) -> Option<Self> {
        let mut days: Vec<i32> = dates.map(day_of).collect();
        days.sort_unstable();
        let mut before = 0;
        let ranks = days.chunk_by(|one, other| one == other).map(|equals| {
            before += equals.len();
            (equals[0], (before as f32 - equals.len() as f32 / 2.0) / days.len() as f32)
        });
        Some(Self { ranks: ranks.collect() }).filter(|windows| windows.ranks.len() > 1)
    }

    /// An undated document gets the mean over all dates, and so does one far outside the span.
    pub fn features(&self, date: Option<Date>) -> DateFeatures {
        let mut features = DateFeatures::default();
        let weekdays = cycle(date, Unit::Day, 7, |date| date.first_day().weekday().num_days_from_monday());
        let months = cycle(date, Unit::Month, 12, |date| date.first_day().month0());
        features
            .alone
            .extend(weekdays.iter().map(|&(day, share)| (Clock::Weekday.key(day), WEEKDAY * share)));
        features.alone.extend(months.iter().map(|&(month, share)| (Clock::Month.key(month), MONTH * share)));
        let day = date.map(day_of);
        if let Some(key) = day.map(|day| Clock::Date.key(day as u32 as usize)) {
            features.alone.push((key, SAME_DATE));
            features.with_terms = Some((key, SAME_DATE_WITH_TERMS));
        }
        let rank = day.map_or(0.0, |day| self.rank(day));
        for scale in &SCALES {
            let presence = day.map_or(0.0, |day| self.presence(day, scale.parts));
            for window in 0..=scale.parts {
                let height = (1.0 - (rank * scale.parts as f32 - window as f32).abs()).max(0.0);
                if height == 0.0 && presence == 1.0 {
                    continue;
                }
                // The two outermost windows are half as wide.
                let mean = if window % scale.parts == 0 { 0.5 } else { 1.0 } / scale.parts as f32;
                let key = joined(Clock::Window.key(scale.parts), window as u64);
                features.alone.push((key, scale.alone * (presence * height + (1.0 - presence) * mean)));
                // Roots give the copies one length at every date. A triangle's root has 4/3 of its area.
                let root = presence * height.sqrt() + (1.0 - presence) * mean * 4.0 / 3.0;
                features
                    .with_words
                    .extend((scale.with_words > 0.0).then_some((key, scale.with_words * root)));
                let copies = weekdays.iter().filter(|_| scale.with_weekday > 0.0);
                features.alone.extend(
                    copies.map(|&(day, share)| (joined(key, day as u64), scale.with_weekday * root * share)),
                );
            }
        }
        features
    }

    /// How much a shared term counts between two dates, from 0 to 1 for the same date.
    pub fn closeness(
        &self,
        own_weight: f32,
        copy_weight: f32,
        one: Option<Date>,
        other: Option<Date>,
    ) -> f32 {
        let vector = |date| {
            let features = self.features(date);
            let copies = features.with_words.into_iter().map(|(key, value)| (key, value * copy_weight));
            copies.chain(features.with_terms).chain([(0, own_weight)]).collect::<Vec<_>>()
        };
        let product = |one: &[(Key, f32)], other: &[(Key, f32)]| -> f32 {
            one.iter()
                .filter_map(|(key, value)| Some(other.iter().find(|other| other.0 == *key)?.1 * value))
                .sum()
        };
        let (one, other) = (vector(one), vector(other));
        (product(&one, &other) / product(&one, &one).max(product(&other, &other))).min(1.0)
    }

    fn rank(&self, day: i32) -> f32 {
        let later = self.ranks.partition_point(|&(other, _)| other < day).clamp(1, self.ranks.len() - 1);
        let ((first, low), (last, high)) = (self.ranks[later - 1], self.ranks[later]);
        low + (high - low) * ((day - first) as f32 / (last - first) as f32).clamp(0.0, 1.0)
    }

    /// One within the span, and falling outside it: what filled the last window need not last.
    fn presence(&self, day: i32, parts: usize) -> f32 {
        let last = self.ranks.len() - 1;
        let day_at =
            |rank: f32| self.ranks[self.ranks.partition_point(|other| other.1 < rank).clamp(1, last)].0;
        let (oldest, newest, part) = (self.ranks[0].0, self.ranks[last].0, 1.0 / parts as f32);
        let (distance, width) = if day > newest {
            (day - newest, newest - day_at(1.0 - part).min(self.ranks[last - 1].0))
        } else {
            ((oldest - day).max(0), day_at(part) - oldest)
        };
        1.0 / (1.0 + distance as f32 / (FADING_WIDTHS * width as f32))
    }
}

/// The place in a cycle of a date that is precise enough to have one. No date has a share of each.
fn cycle(date: Option<Date>, unit: Unit, length: usize, place: fn(Date) -> u32) -> Vec<(usize, f32)> {
    match date {
        None => (0..length).map(|place| (place, 1.0 / length as f32)).collect(),
        Some(date) if date.precision <= unit => vec![(place(date) as usize, 1.0)],
        Some(_) => Vec::new(),
    }
}
