//! Sets of words as rows of bits, so that a rule asks about a token with one load.

use foldhash::HashMap;

use super::lexicon::WordId;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct WordSet(u32);

pub(super) struct WordSets {
    rows: Vec<u64>,
    row_length: usize,
    /// Equal sets share a row, which keeps them few enough to stay in cache.
    known: HashMap<Vec<u64>, WordSet>,
}

impl WordSets {
    pub fn new(words: usize) -> Self {
        Self { rows: Vec::new(), row_length: words.div_ceil(64), known: HashMap::default() }
    }

    pub fn holds(&self, set: WordSet, word: WordId) -> bool {
        self.rows[set.0 as usize + word.index() / 64] >> (word.index() % 64) & 1 == 1
    }

    pub fn of(&mut self, words: impl IntoIterator<Item = WordId>) -> WordSet {
        let mut row = vec![0; self.row_length];
        for word in words {
            row[word.index() / 64] |= 1 << (word.index() % 64);
        }
        self.keep(row)
    }

    pub fn union(&mut self, sets: impl IntoIterator<Item = WordSet>) -> WordSet {
        let mut row = vec![0; self.row_length];
        for set in sets {
            row.iter_mut().zip(self.row(set)).for_each(|(bits, more)| *bits |= more);
        }
        self.keep(row)
    }

    /// The words of `set` that are in `filter`, or with `wanted` false that are not.
    pub fn narrowed(&mut self, set: WordSet, filter: WordSet, wanted: bool) -> WordSet {
        let pairs = self.row(set).iter().zip(self.row(filter));
        self.keep(pairs.map(|(&bits, &filter)| bits & if wanted { filter } else { !filter }).collect())
    }

    fn row(&self, set: WordSet) -> &[u64] {
        &self.rows[set.0 as usize..][..self.row_length]
    }

    fn keep(&mut self, row: Vec<u64>) -> WordSet {
        *self.known.entry(row).or_insert_with_key(|row| {
            self.rows.extend(row);
            WordSet((self.rows.len() - row.len()) as u32)
        })
    }
}
