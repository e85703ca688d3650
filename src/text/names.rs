//! The names and numbers in a text, which tell one event from another of its kind.

use foldhash::{HashMap, HashSet};
use unicode_normalization::char::is_combining_mark;
use xxhash_rust::xxh3::xxh3_64;

use super::{Language, Sparse, fold, for_each_word};

/// A report names its subject early, and a limit keeps a book as cheap as an article.
const OPENING_BYTES: usize = 6_000;

/// Counts capitalised words, numbers, and pairs of them such as "Cerise Avenue" or "13500 Block".
/// Columns are hashes, so that runs of texts can be counted apart with no vocabulary to merge.
pub struct NameCounter {
    stop_words: HashSet<u64>,
    place_of: HashMap<u32, usize>,
    row: Vec<(u32, u16)>,
    counts: Sparse<u16>,
}

fn hash(word: &str) -> u64 {
    let mut buffer = [0; 32];
    match buffer.get_mut(..word.len()).filter(|_| word.is_ascii()) {
        Some(lowered) => {
            lowered.copy_from_slice(word.as_bytes());
            lowered.make_ascii_lowercase();
            xxh3_64(lowered)
        }
        None => xxh3_64(fold(word).as_bytes()),
    }
}

impl NameCounter {
    pub fn new(language: Language) -> Self {
        Self {
            stop_words: language.stop_words().iter().map(|word| hash(word)).collect(),
            place_of: HashMap::default(),
            row: Vec::new(),
            counts: Sparse::default(),
        }
    }

    /// Adds a row, with names in the order of the text.
    pub fn add(&mut self, text: &str) {
        let text = &text[..text.floor_char_boundary(OPENING_BYTES)];
        let mut previous = None;
        if text.chars().any(char::is_uppercase) {
            let mut rest = text;
            while !rest.is_empty() {
                let is_gap = |c: char| !c.is_alphanumeric() && (c.is_ascii() || !is_combining_mark(c));
                let (word, after) = rest.split_at(rest.find(is_gap).unwrap_or(rest.len()));
                let is_name = word.starts_with(|c: char| c.is_uppercase() || c.is_numeric());
                previous = if is_name { self.name(word, previous) } else { None };
                let mut after = after.chars();
                if !matches!(after.next(), Some(' ' | '\u{a0}')) {
                    previous = None;
                }
                rest = after.as_str();
            }
        } else {
            // With no capitals to go by, any word may be a name.
            for_each_word(text, |word| previous = self.name(word, previous));
        }
        self.place_of.clear();
        self.counts.push_row(self.row.drain(..));
    }

    fn name(&mut self, word: &str, previous: Option<u64>) -> Option<u64> {
        let name = Some(hash(word)).filter(|name| !self.stop_words.contains(name))?;
        for key in
            [Some(name), previous.map(|previous| previous.rotate_left(21) ^ name)].into_iter().flatten()
        {
            let place = *self.place_of.entry(key as u32).or_insert_with(|| {
                self.row.push((key as u32, 0));
                self.row.len() - 1
            });
            self.row[place].1 += 1;
        }
        Some(name)
    }

    pub fn finish(self) -> Sparse<u16> {
        self.counts
    }
}
