use foldhash::{HashMap, HashSet, fast::RandomState};
use indexmap::IndexSet;
use rust_stemmers::Stemmer;
use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::{Language, Run, Sparse, Token, TokenKind, for_each_token, for_each_word, key_of};

/// Longer words are codes or noise, and a stemmer's cost grows with their length.
const LONGEST_STEMMED_WORD: usize = 64;

/// Terms, numbered in the order in which they first appear.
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

/// Term counts for a run of texts, with a vocabulary of their own.
#[derive(Debug, Default, Serialize, Deserialize)]
pub struct Counted {
    pub terms: Vec<String>,
    /// For each term, the first word that gave it: stems are hard to read.
    pub spellings: Vec<String>,
    /// Terms stand in the order of the text, so that sums do not depend on their numbering.
    pub counts: Sparse<u16>,
    /// Equal for texts with the same words in the same order; `None` for a text with no words.
    pub fingerprints: Vec<Option<u64>>,
    pub wording: Run,
}

pub struct TermCounter {
    stemmer: Option<Stemmer>,
    stop_words: HashSet<String>,
    /// Each token's number, and its term if it has one, so that each word is stemmed once.
    known: HashMap<Box<str>, (u32, Option<u32>)>,
    sequence: Vec<u32>,
    vocabulary: Vocabulary,
    count_of_term: Vec<u16>,
    present: Vec<u32>,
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
            known: HashMap::default(),
            sequence: Vec::new(),
            vocabulary: Vocabulary::default(),
            count_of_term: Vec::new(),
            present: Vec::new(),
            counted: Counted::default(),
        }
    }

    pub fn add(&mut self, text: &str) {
        let mut fingerprint = None;
        for_each_token(text, |token, is_word| {
            if is_word {
                fingerprint = Some(xxh3_64_with_seed(token.as_bytes(), fingerprint.unwrap_or(0)));
            }
            let known = self.known.get(token).copied();
            let (number, term) = known.unwrap_or_else(|| self.learn(token, is_word));
            self.sequence.push(number);
            if let Some(term) = term {
                let count = &mut self.count_of_term[term as usize];
                if *count == 0 {
                    self.present.push(term);
                }
                *count = count.saturating_add(1);
            }
        });
        let counts = &mut self.count_of_term;
        let row = self.present.drain(..).map(|term| (term, std::mem::take(&mut counts[term as usize])));
        self.counted.counts.push_row(row);
        self.counted.fingerprints.push(fingerprint);
        self.counted.wording.push(&self.sequence);
        self.sequence.clear();
    }

    /// The terms of a text, which is not counted.
    pub fn terms_of(&mut self, text: &str) -> Vec<String> {
        let mut terms = Vec::new();
        for_each_word(text, |word| {
            let term = self.known.get(word).copied().unwrap_or_else(|| self.learn(word, true)).1;
            terms.extend(term.map(|term| self.vocabulary[term as usize].clone()));
        });
        terms
    }

    fn learn(&mut self, token: &str, is_word: bool) -> (u32, Option<u32>) {
        let kind = match is_word {
            false => TokenKind::Mark,
            true if self.stop_words.contains(token) => TokenKind::StopWord,
            true => TokenKind::Term,
        };
        let term = (kind == TokenKind::Term).then(|| self.term_of(token));
        let stem = key_of(term.map_or(token, |term| &self.vocabulary[term as usize]));
        let tokens = &mut self.counted.wording.tokens;
        let known = (tokens.len() as u32, term);
        tokens.push(Token { text: token.to_owned(), kind, stem });
        self.known.insert(token.into(), known);
        known
    }

    fn term_of(&mut self, word: &str) -> u32 {
        let stem = match &self.stemmer {
            Some(stemmer) if word.len() <= LONGEST_STEMMED_WORD => stemmer.stem(word).into_owned(),
            _ => word.to_owned(),
        };
        let (term, is_new) = self.vocabulary.insert_full(stem);
        if is_new {
            self.count_of_term.push(0);
            self.counted.spellings.push(word.to_owned());
        }
        term as u32
    }

    pub fn finish(self) -> Counted {
        Counted { terms: self.vocabulary.into_iter().collect(), ..self.counted }
    }
}
