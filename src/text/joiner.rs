//! Joining runs of texts that were counted apart.

use foldhash::{HashMap, fast::RandomState};
use indexmap::IndexSet;

use super::wording::Sequences;
use super::{Counted, Counts, Key, Sparse, Token, Wording, key_of};

/// The keys of terms, numbered in the order in which they first appear.
pub type TermKeys = IndexSet<Key, RandomState>;

#[derive(Default)]
pub struct Joiner {
    joined: Joined,
    tokens: Vec<Token>,
    token_places: HashMap<Key, u32>,
    sequences: Vec<(Sequences, Vec<u32>)>,
    first_with_text: HashMap<u64, u32>,
}

#[derive(Default)]
pub struct Joined {
    pub terms: TermKeys,
    /// For each term, the first word that gave it: stems are hard to read.
    pub spellings: Vec<String>,
    pub counts: Counts,
    pub wording: Wording,
    /// For each text, the first with the same words; `None` for one with no words.
    pub originals: Vec<Option<u32>>,
}

impl Joiner {
    pub fn add(&mut self, mut run: Counted) {
        let counts = self.number_terms(&mut run);
        self.joined.counts.push(counts);
        self.first_with_text.reserve(run.fingerprints.len());
        for fingerprint in run.fingerprints {
            let text = self.joined.originals.len() as u32;
            self.joined
                .originals
                .push(fingerprint.map(|words| *self.first_with_text.entry(words).or_insert(text)));
        }
        let places = run.tokens.into_iter().map(|token| {
            *self.token_places.entry(key_of(&token.text)).or_insert_with(|| {
                self.tokens.push(token);
                self.tokens.len() as u32 - 1
            })
        });
        let mut places: Vec<u32> = places.collect();
        places.shrink_to_fit();
        self.sequences.push((run.sequences, places));
    }

    /// Takes a run's counts and gives them the joined terms' numbers, without adding its texts.
    pub fn number_terms(&mut self, run: &mut Counted) -> Sparse<u16> {
        let numbers = run.terms().map(|token| {
            let (term, is_new) = self.joined.terms.insert_full(token.stem);
            self.joined.spellings.extend(is_new.then(|| token.text.clone()));
            term as u32
        });
        let numbers: Vec<u32> = numbers.collect();
        std::mem::take(&mut run.counts).renumbered(&numbers)
    }

    pub fn finish(self) -> Joined {
        Joined { wording: Wording::new(self.tokens, self.sequences), ..self.joined }
    }
}
