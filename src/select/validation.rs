use chrono::NaiveDate;

use crate::collection::Dataset;
use crate::evaluate::{Split, fold_of_each, newer_than};
use crate::random::Random;

/// Enough held-out documents to rank a few methods; more would cost time for little.
const MOST_HELD_OUT: usize = 2_500;
const HELD_OUT_ONE_IN: usize = 5;

/// Splits the training part in the way the model will be used: forwards when most of the documents
/// to label are as new as the newest training document, and at random when they lie among them.
/// The labels of `outer.test` are never looked at. Gives `None` when nothing can be held out.
pub fn validation_split(dataset: &Dataset, outer: &Split, seed: u32) -> Option<Split> {
    let forward = is_ahead(dataset, outer).then(|| newest(dataset, outer, seed)).flatten();
    forward.or_else(|| at_random(dataset, outer, seed))
}

fn is_ahead(dataset: &Dataset, outer: &Split) -> bool {
    let day = |&document| dataset.date(document).map(|date| date.first_day());
    let newest = outer.train.iter().filter_map(day).max();
    let ahead = outer.test.iter().filter(|document| newest.is_some() && day(document) >= newest).count();
    ahead * 2 > outer.test.len()
}

fn newest(dataset: &Dataset, outer: &Split, seed: u32) -> Option<Split> {
    let cut = *newer_than(dataset, &outer.train, &[1.0 - 1.0 / HELD_OUT_ONE_IN as f64]).first()?;
    let mut split = Split::at(dataset, &outer.train, cut, NaiveDate::MAX);
    Random::new(seed).shuffle(&mut split.test);
    split.test.truncate(MOST_HELD_OUT);
    split.test.sort_unstable();
    // With most documents undated or of one date, what precedes the cut says little of the whole.
    (split.is_usable() && split.train.len() * 4 >= outer.train.len()).then_some(split)
}

fn at_random(dataset: &Dataset, outer: &Split, seed: u32) -> Option<Split> {
    let folds = (outer.train.len() / MOST_HELD_OUT).clamp(HELD_OUT_ONE_IN, 100);
    let fold_of = fold_of_each(dataset, &outer.train, folds, seed);
    let (test, train) = outer.train.iter().partition(|&&document| fold_of[document as usize] == 0);
    Some(Split { train, test, cut: None }).filter(Split::is_usable)
}
