//! Which pairs of documents are worth comparing? Those that share a telling word within a window.
//!
//! The window is counted in uses of the word, not in days: a rare name reaches back for years and a
//! common word for hours, and each document costs the same however large its collection is.

use super::space::Space;
use crate::text::{Neighbour, Sparse, TopK};

/// The heaviest words of a document, in each space, by which it is indexed.
const KEYS: usize = 24;

/// How many uses of a document's heaviest word are looked at, before it and after it. Lighter words get fewer.
const WINDOW: f32 = 24.0;

/// The candidates kept for each document.
pub const NEIGHBOURS: usize = 12;

/// Rows must be in order of date, and `days` holds each row's day.
pub struct Finder<'a> {
    keys: Sparse<f32>,
    postings: Sparse<f32>,
    /// For each word, how many of its uses have been passed.
    passed: Vec<u32>,
    days: &'a [Option<i32>],
    sums: Vec<f32>,
    touched: Vec<u32>,
    best: TopK,
}

impl<'a> Finder<'a> {
    pub fn new(spaces: [&Space; 2], days: &'a [Option<i32>]) -> Self {
        let (mut keys, mut heaviest) = (Sparse::default(), Vec::new());
        for row in 0..days.len() {
            let mut offset = 0;
            for space in spaces {
                let start = heaviest.len();
                heaviest.extend(
                    space.vectors.row(row).iter().map(|(column, weight)| ((offset + column) as u32, weight)),
                );
                let heavier = |one: &(u32, f32), other: &(u32, f32)| {
                    other.1.total_cmp(&one.1).then(one.0.cmp(&other.0))
                };
                if heaviest.len() > start + KEYS {
                    heaviest[start..].select_nth_unstable_by(KEYS, heavier);
                    heaviest.truncate(start + KEYS);
                    // Selection leaves an order that differs between targets, and sums depend on it.
                    heaviest[start..].sort_unstable_by_key(|key| key.0);
                }
                offset += space.width;
            }
            keys.push_row(heaviest.drain(..));
        }
        let width = spaces.iter().map(|space| space.width).sum();
        Self {
            postings: Sparse::inverted(width, (0..).zip(keys.rows())),
            keys,
            passed: vec![0; width],
            days,
            sums: vec![0.0; days.len()],
            touched: vec![0; days.len() + 1],
            best: TopK::new(NEIGHBOURS),
        }
    }

    /// To be called for each row in turn. A row `half_life` days away is about a third less likely
    /// to be chosen.
    #[inline(never)]
    pub fn next(&mut self, row: usize, half_life: f32) -> impl Iterator<Item = usize> {
        let (keys, mut touched) = (self.keys.row(row), 0);
        let heaviest = keys.values.iter().copied().fold(0.0, f32::max);
        for (key, weight) in keys.iter() {
            let (list, own) = (self.postings.row(key), self.passed[key] as usize);
            self.passed[key] += 1;
            let reach = (WINDOW * weight / heaviest).ceil() as usize;
            let window = own.saturating_sub(reach)..list.len().min(own + reach + 1);
            for (&other, value) in list.columns[window.clone()].iter().zip(&list.values[window]) {
                // With no branch, which would be mispredicted half the time.
                let sum = &mut self.sums[other as usize];
                self.touched[touched] = other;
                touched += usize::from(*sum == 0.0);
                *sum += weight * value;
            }
        }
        self.sums[row] = 0.0;
        for other in self.touched[..touched].iter().map(|&other| other as usize) {
            let sum = std::mem::take(&mut self.sums[other]);
            if sum >= self.best.floor() {
                let apart = self.days[row]
                    .zip(self.days[other])
                    .map_or(half_life, |(one, other)| one.abs_diff(other) as f32);
                // Among equals, such as copies of one text, the next in order wins, so that they all connect.
                let nearness = 0.3 + 0.69 / (1.0 + apart / half_life) + 0.01 / row.abs_diff(other) as f32;
                self.best.offer([Neighbour { document: other as u32, similarity: sum * nearness }]);
            }
        }
        self.best.finish().into_iter().map(|neighbour| neighbour.document as usize)
    }
}
