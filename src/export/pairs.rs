//! The pairs of documents that `auto` compared, from which its weights are fitted.

use super::{CsvOptions, CsvWriter};
use crate::collection::Dataset;
use crate::similarity::{Comparison, Evidence, Focus, Times};
use crate::text::Sparse;

/// Documents are given by their place from 1.
pub fn pairs_csv(dataset: &Dataset, names: &[Sparse<u16>], times: &[Times]) -> Vec<u8> {
    let mut writer = CsvWriter::new(CsvOptions::default());
    writer.row(["earlier", "later", "chance"].into_iter().chain(Evidence::NAMES));
    Comparison::new(dataset, names, times, Focus::DAYS).for_each_pair(|pair| {
        let places = [pair.earlier, pair.later].map(|document| (document + 1).to_string());
        let numbers =
            [pair.evidence.chance()].into_iter().chain(pair.evidence.0).map(|value| format!("{value:.4}"));
        writer.row(places.into_iter().chain(numbers).collect::<Vec<_>>().iter().map(String::as_str));
    });
    writer.finish()
}
