//! The ways in which a text is cut into features.

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use crate::text::{Key, Token, TokenKind};

/// A title or a first sentence says most about a long text.
const LEAD_TERMS: usize = 8;
const GRAM_LENGTH: usize = 4;
/// Longer words are codes or noise.
const LONGEST_CUT_WORD: usize = 64;

#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum View {
    Terms,
    /// The first few terms.
    Lead,
    /// Words as written, stop words and punctuation.
    Tokens,
    /// Neighbouring terms, over any stop words between them.
    TermPairs,
    /// The stems of neighbouring tokens, and which tokens begin and end the text.
    TokenPairs,
    /// Runs of characters within a word, its two ends included.
    Grams,
}

/// One use of a feature.
#[derive(Clone, Copy)]
pub(super) struct Occurrence {
    pub key: Key,
    /// The places of the tokens that make it: the same place twice, unless it is a pair.
    pub tokens: [u32; 2],
}

pub(super) fn joined(one: Key, other: Key) -> Key {
    xxh3_64_with_seed(&other.to_le_bytes(), one)
}

impl View {
    /// The length of its part of a vector, relative to the others.
    pub(super) fn weight(self) -> f32 {
        match self {
            Self::Terms | Self::Tokens => 0.7,
            Self::Lead => 0.5,
            Self::TermPairs => 0.4,
            Self::TokenPairs => 0.6,
            Self::Grams => 1.0,
        }
    }

    /// The length of its copies in a window of time, if it has them.
    pub(super) fn weight_in_time(self) -> Option<f32> {
        match self {
            Self::Terms => Some(0.8),
            Self::Tokens => Some(0.5),
            _ => None,
        }
    }

    /// Features made of others are many, and are kept only where two documents share them.
    pub(super) fn is_compound(self) -> bool {
        matches!(self, Self::TermPairs | Self::TokenPairs | Self::Grams)
    }

    pub(super) fn occurrences(self, tokens: &[&Token]) -> Vec<Occurrence> {
        let salt = self as u64;
        let all = (0u32..).zip(tokens.iter().copied());
        let terms = all.clone().filter(|(_, token)| token.kind == TokenKind::Term);
        let single = |place, key| Occurrence { key, tokens: [place; 2] };
        let stem = |(place, token): (u32, &Token)| single(place, joined(salt, token.stem));
        let pair = |(one, other): (Occurrence, Occurrence)| Occurrence {
            key: joined(one.key, other.key),
            tokens: [one.tokens[0], other.tokens[0]],
        };
        match self {
            Self::Terms => terms.map(stem).collect(),
            Self::Lead => terms.take(LEAD_TERMS).map(stem).collect(),
            Self::Tokens => all
                .map(|(place, token)| single(place, xxh3_64_with_seed(token.text.as_bytes(), salt)))
                .collect(),
            Self::TermPairs => terms.clone().map(stem).zip(terms.skip(1).map(stem)).map(pair).collect(),
            Self::TokenPairs => {
                let Some(last) = (tokens.len() as u32).checked_sub(1) else { return Vec::new() };
                let (left, right) = (all.clone().map(stem), all.map(stem));
                [single(0, salt)]
                    .into_iter()
                    .chain(left)
                    .zip(right.chain([single(last, salt)]))
                    .map(pair)
                    .collect()
            }
            Self::Grams => {
                let (mut grams, mut padded, mut starts) = (Vec::new(), String::new(), Vec::new());
                let words = all.filter(|(_, token)| {
                    token.kind != TokenKind::Mark && token.text.len() <= LONGEST_CUT_WORD
                });
                for (place, word) in words {
                    padded.clear();
                    padded.extend([" ", &word.text, " "]);
                    starts.clear();
                    starts.extend(padded.char_indices().map(|(start, _)| start).chain([padded.len()]));
                    grams.extend(starts.windows(GRAM_LENGTH + 1).map(|cuts| {
                        single(place, xxh3_64_with_seed(&padded.as_bytes()[cuts[0]..cuts[GRAM_LENGTH]], salt))
                    }));
                }
                grams
            }
        }
    }
}
