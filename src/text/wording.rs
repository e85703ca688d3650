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
    pub stem: Key,
}

/// Consecutive texts, with a numbering of tokens of their own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Run {
    pub(super) tokens: Vec<Token>,
    /// Each text's token numbers as variable-length integers, which halves their size.
    #[serde(with = "serde_bytes")]
    packed: Vec<u8>,
    starts: Vec<u32>,
}

impl Run {
    pub(super) fn push(&mut self, numbers: &[u32]) {
        self.starts.push(self.packed.len() as u32);
        self.packed = postcard::to_extend(numbers, std::mem::take(&mut self.packed)).expect("numbers encode");
    }
}

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub struct Wording {
    /// Each with the number of its first text.
    runs: Vec<(usize, Arc<Run>)>,
}

impl Wording {
    pub fn push(&mut self, run: Arc<Run>) {
        let first = self.runs.last().map_or(0, |(first, run)| first + run.starts.len());
        self.runs.push((first, run));
    }

    pub fn append(&mut self, other: &Self) {
        other.runs.iter().for_each(|(_, run)| self.push(run.clone()));
    }

    pub fn tokens(&self, text: usize) -> Vec<&Token> {
        let (first, run) = &self.runs[self.runs.partition_point(|&(first, _)| first <= text) - 1];
        let numbers: Vec<u32> =
            postcard::from_bytes(&run.packed[run.starts[text - first] as usize..]).expect("we packed them");
        numbers.into_iter().map(|number| &run.tokens[number as usize]).collect()
    }
}
