//! Which pairs of documents are worth comparing? Those that share a telling word within a window.
//!
//! The window is counted in uses of the word, not in days: a rare name reaches back for years and a
//! common word for hours, and each document costs the same however large its collection is.

use super::space::Space;
use crate::text::{Sparse, TopK};

/// The heaviest words of a document, in each space, by which it is indexed.
const KEYS: usize = 24;

/// How many uses of a word are looked at, before a document and after it.
const WINDOW: usize = 24;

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
            touched: Vec::new(),
            best: TopK::new(NEIGHBOURS),
        }
    }

    /// To be called for each row in turn. A row `half_life` days away is about a third less likely
    /// to be chosen.
    #[inline(never)]
    pub fn next(&mut self, row: usize, half_life: f32) -> impl Iterator<Item = usize> {
        for (key, weight) in self.keys.row(row).iter() {
            let (list, own) = (self.postings.row(key), self.passed[key] as usize);
            self.passed[key] += 1;
            let window = own.saturating_sub(WINDOW)..list.len().min(own + WINDOW + 1);
            for (&other, value) in list.columns[window.clone()].iter().zip(&list.values[window]) {
                let sum = &mut self.sums[other as usize];
                if *sum == 0.0 {
                    self.touched.push(other);
                }
                *sum += weight * value;
            }
        }
        self.sums[row] = 0.0;
        for other in self.touched.drain(..).map(|other| other as usize) {
            let apart = self.days[row]
                .zip(self.days[other])
                .map_or(half_life, |(one, other)| one.abs_diff(other) as f32);
            // Among equals, such as copies of one text, the next in order wins, so that they all connect.
            let nearness = 0.3 + 0.7 / (1.0 + apart / half_life) + 0.01 / (1 + row.abs_diff(other)) as f32;
            self.best.offer(other, std::mem::take(&mut self.sums[other]) * nearness);
        }
        self.best.finish();
        self.best.best().iter().map(|neighbour| neighbour.document as usize)
    }
}
