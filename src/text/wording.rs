//! Texts as sequences of tokens, for the features that term counts cannot give.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

/// Names a term or a feature in a way that holds across collections.
pub type Key = u64;

pub fn key_of(text: &str) -> Key {
    xxh3_64(text.as_bytes())
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum TokenKind {
    /// A word that is counted as a term.
    Term,
    StopWord,
    /// Punctuation or a symbol.
    Mark,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Token {
    pub text: String,
    pub kind: TokenKind,
    /// The key of its term, or of its text where it has none.
    #[serde(with = "postcard::fixint::le")]
    pub stem: Key,
}

/// Consecutive texts, with a numbering of tokens of their own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Sequences {
    /// Each text's token numbers as variable-length integers, which halves their size.
    #[serde(with = "serde_bytes")]
    packed: Vec<u8>,
    starts: Vec<u32>,
}

impl Sequences {
    pub(super) fn push(&mut self, numbers: &[u32]) {
        self.starts.push(self.packed.len() as u32);
        self.packed = postcard::to_extend(numbers, std::mem::take(&mut self.packed)).expect("numbers encode");
    }
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Run {
    first: usize,
    sequences: Arc<Sequences>,
    table: usize,
    /// Where each of its tokens stands in that table.
    places: Arc<Vec<u32>>,
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wording {
    /// The tokens of each collection that was joined.
    tables: Vec<Arc<Vec<Token>>>,
    runs: Vec<Run>,
}

impl Wording {
    /// Each run comes with the places of its tokens.
    pub(super) fn new(tokens: Vec<Token>, runs: Vec<(Sequences, Vec<u32>)>) -> Self {
        let mut wording = Self { tables: vec![tokens.into()], runs: Vec::new() };
        for (sequences, places) in runs {
            let first = wording.texts();
            wording.runs.push(Run { first, sequences: sequences.into(), table: 0, places: places.into() });
        }
        wording
    }

    pub fn append(&mut self, other: &Self) {
        let (texts, tables) = (self.texts(), self.tables.len());
        let moved = |run: &Run| Run { first: texts + run.first, table: tables + run.table, ..run.clone() };
        self.runs.extend(other.runs.iter().map(moved));
        self.tables.extend_from_slice(&other.tables);
    }

    fn texts(&self) -> usize {
        self.runs.last().map_or(0, |run| run.first + run.sequences.starts.len())
    }

    pub fn tokens(&self, text: usize) -> Vec<&Token> {
        let Run { first, sequences, table, places } =
            &self.runs[self.runs.partition_point(|run| run.first <= text) - 1];
        let packed = &sequences.packed[sequences.starts[text - first] as usize..];
        let numbers: Vec<u32> = postcard::from_bytes(packed).expect("we packed them");
        numbers.into_iter().map(|number| &self.tables[*table][places[number as usize] as usize]).collect()
    }
}
