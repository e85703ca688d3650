use foldhash::{HashMap, HashSet, fast::RandomState};
use indexmap::IndexSet;
use rust_stemmers::Stemmer;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::wording::Sequences;
use super::words::{Piece, for_each_piece};
use super::{Key, Language, Sparse, TermKeys, Token, TokenKind, key_of};

/// Longer words are codes or noise, and a stemmer's cost grows with their length.
const LONGEST_STEMMED_WORD: usize = 64;

/// Names, numbered in the order in which they first appear.
pub type Vocabulary = IndexSet<String, RandomState>;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct TextOptions {
    /// Detected when not given.
    pub language: Option<Language>,
    pub drop_stop_words: bool,
    pub stem: bool,
}

impl Default for TextOptions {
    fn default() -> Self {
        Self { language: None, drop_stop_words: true, stem: true }
    }
}

/// Term counts for a run of texts, with a numbering of their own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Counted {
    pub(super) tokens: Vec<Token>,
    /// For each term, the first token that gave it.
    first_tokens: Vec<u32>,
    /// Terms stand in the order of the text, so that sums do not depend on their numbering.
    #[serde(with = "super::sparse::as_bytes")]
    pub counts: Sparse<u16>,
    /// Equal for texts with the same words in the same order; `None` for a text with no words.
    pub(super) fingerprints: Vec<Option<u64>>,
    pub(super) sequences: Sequences,
}

impl Counted {
    /// For each term, the first word that gave it.
    pub fn terms(&self) -> impl ExactSizeIterator<Item = &Token> {
        self.first_tokens.iter().map(|&token| &self.tokens[token as usize])
    }
}

/// What is known of a token, so that each word is stemmed once.
#[derive(Clone, Copy)]
struct Known {
    number: u32,
    /// Its term's number plus one, or else zero. Counting those as well saves a branch.
    tally: u32,
    key: Key,
}

pub struct TermCounter {
    stemmer: Option<Stemmer>,
    stop_words: HashSet<String>,
    short: HashMap<[u64; 2], Known>,
    long: HashMap<Box<str>, Known>,
    terms: TermKeys,
    tallies: Vec<u16>,
    /// Of the text in hand.
    sequence: Vec<u32>,
    tallied: Vec<u32>,
    word_keys: Vec<Key>,
    counted: Counted,
}

impl TermCounter {
    pub fn new(options: TextOptions) -> Self {
        let language = options.language.unwrap_or(Language::Other);
        // Lone digits are mostly list marks and pieces of numbers.
        let lone = ('0'..='9').map(String::from);
        let stop_words = language
            .stop_words()
            .iter()
            .map(|&word| word.to_owned())
            .chain(lone)
            .filter(|_| options.drop_stop_words);
        Self {
            stemmer: language.stemmer().filter(|_| options.stem),
            stop_words: stop_words.collect(),
            short: HashMap::default(),
            long: HashMap::default(),
            terms: TermKeys::default(),
            tallies: vec![0],
            sequence: Vec::new(),
            tallied: Vec::new(),
            word_keys: Vec::new(),
            counted: Counted::default(),
        }
    }

    #[inline(never)]
    pub fn add(&mut self, text: &str) {
        for_each_piece(text, |piece| {
            let known = self.know(piece);
            self.sequence.push(known.number);
            self.tallied.push(known.tally);
            self.word_keys.extend(piece.is_word.then_some(known.key));
        });
        let mut distinct = 0;
        self.tallies[0] = 1;
        for place in 0..self.tallied.len() {
            let tally = self.tallied[place];
            let count = &mut self.tallies[tally as usize];
            self.tallied[distinct] = tally;
            distinct += usize::from(*count == 0);
            *count = count.saturating_add(1);
        }
        let row = self.tallied[..distinct].iter();
        self.counted
            .counts
            .push_row(row.map(|&tally| (tally - 1, std::mem::take(&mut self.tallies[tally as usize]))));
        let words = Some(&self.word_keys).filter(|words| !words.is_empty());
        self.counted.fingerprints.push(words.map(|words| xxh3_64(bytemuck::cast_slice(words))));
        self.counted.sequences.push(&self.sequence);
        self.sequence.clear();
        self.tallied.clear();
        self.word_keys.clear();
    }

    /// The terms of a text, which is not counted.
    pub fn terms_of(&mut self, text: &str) -> Vec<Key> {
        let mut terms = Vec::new();
        for_each_piece(text, |piece| {
            let term = self.know(piece).tally.checked_sub(1);
            terms.extend(term.map(|term| self.terms[term as usize]));
        });
        terms
    }

    #[inline(always)]
    fn know(&mut self, piece: Piece) -> Known {
        let known = match piece.packed() {
            Some(packed) => self.short.get(&packed),
            None => self.long.get(piece.text()),
        };
        known.copied().unwrap_or_else(|| self.learn(piece))
    }

    #[inline(never)]
    fn learn(&mut self, piece: Piece) -> Known {
        let (text, number) = (piece.text(), self.counted.tokens.len() as u32);
        let kind = match piece.is_word {
            false => TokenKind::Mark,
            true if self.stop_words.contains(text) => TokenKind::StopWord,
            true => TokenKind::Term,
        };
        let mut known = Known { number, tally: 0, key: key_of(text) };
        let mut stem = known.key;
        if kind == TokenKind::Term {
            if let Some(stemmer) = self.stemmer.as_ref().filter(|_| may_have_suffix(text)) {
                stem = key_of(&stemmer.stem(text));
            }
            let (term, is_new) = self.terms.insert_full(stem);
            if is_new {
                self.tallies.push(0);
                self.counted.first_tokens.push(number);
            }
            known.tally = term as u32 + 1;
        }
        self.counted.tokens.push(Token { text: text.to_owned(), kind, stem });
        match piece.packed() {
            Some(packed) => self.short.insert(packed, known),
            None => self.long.insert(text.into(), known),
        };
        known
    }

    pub fn finish(self) -> Counted {
        self.counted
    }
}

fn may_have_suffix(word: &str) -> bool {
    word.len() <= LONGEST_STEMMED_WORD && !word.bytes().all(|byte| byte.is_ascii_digit())
}
