//! Cutting text into lower-case words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;
use wide::i8x16;

/// The bytes looked at in one step.
const STEP: usize = 16;

/// A word, or another character that is not blank.
#[derive(Clone, Copy)]
pub(super) struct Piece<'a> {
    /// It starts with the piece.
    rest: &'a str,
    length: usize,
    pub is_word: bool,
}

impl<'a> Piece<'a> {
    pub fn text(self) -> &'a str {
        &self.rest[..self.length]
    }

    /// A short piece as numbers, which are hashed and compared with no loop. No piece holds a zero byte.
    #[inline(always)]
    pub fn packed(self) -> Option<[u64; 2]> {
        const PLACES: i8x16 = i8x16::from_array([0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15]);
        (self.length <= STEP).then(|| {
            bytemuck::cast(first_step(self.rest.as_bytes()) & PLACES.simd_lt(i8x16::splat(self.length as i8)))
        })
    }
}

/// Padded with zeros.
#[inline(always)]
fn first_step(bytes: &[u8]) -> i8x16 {
    bytemuck::cast(bytes.first_chunk::<STEP>().copied().unwrap_or_else(|| {
        let mut padded = [0; STEP];
        padded[..bytes.len()].copy_from_slice(bytes);
        padded
    }))
}

/// How many bytes at the start are small letters, digits or beyond ASCII, and whether any is the last.
#[inline(always)]
fn leading_run(bytes: &[u8]) -> (usize, bool) {
    let (mut length, mut is_beyond_ascii) = (0, false);
    loop {
        let step = first_step(&bytes[length..]);
        let within = |low: u8, high: u8| {
            step.simd_gt(i8x16::splat(low as i8 - 1)) & step.simd_lt(i8x16::splat(high as i8 + 1))
        };
        // A mask takes each byte's top bit, which is set beyond ASCII.
        let run = (within(b'a', b'z') | within(b'0', b'9') | step).to_bitmask().trailing_ones();
        is_beyond_ascii |= step.to_bitmask().trailing_zeros() < run;
        length += run as usize;
        if (run as usize) < STEP {
            return (length, is_beyond_ascii);
        }
    }
}

/// Visits each word: a run of letters, digits and marks within a Unicode (UAX #29) word, in NFKC
/// and lower case. Cutting at inner punctuation finds the noun in "l'économie" and "index.php".
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    for_each_piece(text, |piece| {
        if piece.is_word {
            visit(piece.text());
        }
    });
}

#[inline(always)]
pub(super) fn for_each_piece(text: &str, mut visit: impl FnMut(Piece)) {
    let mut lowered = [text, "                "].concat();
    lowered.make_ascii_lowercase();
    let mut start = 0;
    while start < text.len() {
        let rest = &lowered[start..];
        let (length, is_beyond_ascii) = leading_run(rest.as_bytes());
        // Such a run is already one word, composed and in lower case.
        let is_latin = |c: char| c.is_ascii() || matches!(c, 'ß'..='ö' | 'ø'..='ÿ');
        if is_beyond_ascii && !rest[..length].chars().all(is_latin) {
            for_each_unicode_token(&rest[..length], &mut |rest, is_word| {
                visit(Piece { rest, length: rest.len(), is_word })
            });
        } else if length > 0 {
            visit(Piece { rest, length, is_word: true });
        }
        if rest.as_bytes()[length].is_ascii_punctuation() {
            visit(Piece { rest: &rest[length..], length: 1, is_word: false });
        }
        start += length + 1;
    }
}

#[inline(never)]
fn for_each_unicode_token(text: &str, visit: &mut impl FnMut(&str, bool)) {
    const SOFT_HYPHEN: char = '\u{ad}';
    let composed: String = text.nfkc().filter(|&character| character != SOFT_HYPHEN).collect();
    for segment in composed.to_lowercase().split_word_bounds() {
        let has_word = segment.contains(char::is_alphanumeric);
        let is_mark = |c: char| !(has_word && (c.is_alphanumeric() || is_combining_mark(c)));
        for piece in segment.split_inclusive(is_mark) {
            let (word, mark) = piece.split_at(piece.trim_end_matches(is_mark).len());
            if !word.is_empty() {
                visit(word, true);
            }
            if mark.contains(|c: char| !c.is_whitespace() && !c.is_control()) {
                visit(mark, false);
            }
        }
    }
}

/// Lower case without accents, for matching names that people spell loosely.
pub fn fold(name: &str) -> String {
    name.nfkd().filter(|&c| !is_combining_mark(c)).flat_map(char::to_lowercase).collect()
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;

    fn words(text: &str) -> Vec<String> {
        let mut words = Vec::new();
        for_each_word(text, |word| words.push(word.to_owned()));
        words
    }

    #[test]
    fn words_are_lower_case_composed_and_cut_at_punctuation() {
        assert_eq!(
            words("L’E\u{301}conomie—index.PHP ﬁn co\u{ad}op"),
            ["l", "économie", "index", "php", "fin", "coop"]
        );
        assert_eq!(words("东京 हिन्दी"), ["东", "京", "हिन्दी"]);
    }

    proptest! {
        #![proptest_config(ProptestConfig { rng_seed: proptest::test_runner::RngSeed::Fixed(1), ..Default::default() })]

        #[test]
        fn the_latin_path_agrees_with_the_unicode_path(text in "[ -~\nß-ÿÉЖ东—’]{0,60}") {
            let (mut fast, mut slow) = (Vec::new(), Vec::new());
            for_each_piece(&text, |piece| fast.push((piece.text().to_owned(), piece.is_word)));
            for_each_unicode_token(&text, &mut |token, is_word| slow.push((token.to_owned(), is_word)));
            prop_assert_eq!(fast, slow);
        }

        #[test]
        fn a_short_piece_is_packed_as_its_bytes_and_nothing_else(text in "[a-zé东 .]{0,80}") {
            for_each_piece(&text, |piece| {
                let mut bytes = piece.text().as_bytes().to_vec();
                assert_eq!(piece.packed().is_some(), bytes.len() <= STEP);
                bytes.resize(STEP, 0);
                assert!(piece.packed().is_none_or(|packed| bytemuck::bytes_of(&packed) == bytes));
            });
        }
    }
}
