use chrono::NaiveDate;

use crate::collection::Dataset;
use crate::evaluate::{Split, fold_of_each, newer_than};

/// Enough held-out documents to rank a few methods; more would cost time for little.
const MOST_HELD_OUT: usize = 2_500;
const HELD_OUT_ONE_IN: usize = 5;
/// Dealing takes longer with each fold.
const MOST_FOLDS: usize = 20;
/// Telling a chance to within a point or two takes more documents than ranking methods does.
const WANTED_FOR_CALIBRATION: usize = 5_000;
const MOST_FURTHER_FOLDS: usize = 2;

/// Splits the training part in the way the model will be used: forwards when most of the documents
/// to label are as new as the newest training document, and at random when they lie among them.
/// The labels of `outer.test` are never looked at. Gives `None` when nothing can be held out.
pub fn validation_split(dataset: &Dataset, outer: &Split, seed: u32) -> Option<Split> {
    let forward = is_ahead(dataset, outer).then(|| newest(dataset, outer, HELD_OUT_ONE_IN, seed)).flatten();
    forward.or_else(|| at_random(dataset, outer, seed).next())
}

/// More splits of the same kind as `inner`, on which the chosen candidate alone is run to calibrate it.
pub fn further_splits(dataset: &Dataset, outer: &Split, inner: &Split, seed: u32) -> Vec<Split> {
    if inner.cut.is_some() {
        // A later cut gives a model more like the final one.
        return Vec::from_iter(
            newest(dataset, outer, 2 * HELD_OUT_ONE_IN, seed).filter(|later| later.cut != inner.cut),
        );
    }
    let wanted = (WANTED_FOR_CALIBRATION as f64 / inner.test.len() as f64).round() as usize;
    at_random(dataset, outer, seed).take(wanted.min(MOST_FURTHER_FOLDS + 1)).skip(1).collect()
}

fn is_ahead(dataset: &Dataset, outer: &Split) -> bool {
    let day = |&document| dataset.date(document).map(|date| date.first_day());
    let newest = dataset.runs_of_one_date(&outer.train).filter_map(|(date, _)| Some(date?.first_day())).max();
    let ahead = outer.test.iter().filter(|document| newest.is_some() && day(document) >= newest).count();
    ahead * 2 > outer.test.len()
}

fn newest(dataset: &Dataset, outer: &Split, one_in: usize, seed: u32) -> Option<Split> {
    let cut = *newer_than(dataset, &outer.train, &[1.0 - 1.0 / one_in as f64]).first()?;
    let mut split = Split::at(dataset, &outer.train, cut, NaiveDate::MAX);
    // A class that begins after the cut is known to the final model, so failing on it here tells nothing.
    let sizes = dataset.class_sizes(split.train.iter().copied());
    split.test.retain(|&document| sizes[dataset.gold(document).index()] > 0);
    let split = split.sampled(MOST_HELD_OUT, seed);
    // With most documents undated or of one date, what precedes the cut says little of the whole.
    (split.is_usable() && split.train.len() * 4 >= outer.train.len()).then_some(split)
}

fn at_random(dataset: &Dataset, outer: &Split, seed: u32) -> impl Iterator<Item = Split> {
    let folds = (outer.train.len() / MOST_HELD_OUT).clamp(HELD_OUT_ONE_IN, MOST_FOLDS);
    let fold_of = fold_of_each(dataset, &outer.train, folds, seed);
    (0..folds)
        .map(move |fold| Split::of_fold(&outer.train, &fold_of, fold).sampled(WANTED_FOR_CALIBRATION, seed))
        .filter(Split::is_usable)
}
