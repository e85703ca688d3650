//! Cutting text into lower-case words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// Visits each word: a run of letters, digits and marks within a Unicode (UAX #29) word, in NFKC
/// and lower case. Cutting at inner punctuation finds the noun in "l'économie" and "index.php".
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    for_each_token(text, |token, is_word| {
        if is_word {
            visit(token);
        }
    });
}

/// Visits each word, and each other character that is not blank, with whether it is a word.
pub fn for_each_token(text: &str, mut visit: impl FnMut(&str, bool)) {
    let lowered = text.to_ascii_lowercase();
    let bytes = lowered.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let mut start = 0;
    while start < bytes.len() {
        let end = start + bytes[start..].iter().take_while(|&&byte| in_word(byte)).count();
        let run = &lowered[start..end];
        if run.is_ascii() || run.chars().all(|c| c.is_ascii() || matches!(c, 'ß'..='ö' | 'ø'..='ÿ')) {
            // Already one word, composed and in lower case.
            if end > start {
                visit(run, true);
            }
        } else {
            for_each_unicode_token(run, &mut visit);
        }
        if bytes.get(end).is_some_and(u8::is_ascii_punctuation) {
            visit(&lowered[end..=end], false);
        }
        start = end + 1;
    }
}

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
            for_each_token(&text, |token, is_word| fast.push((token.to_owned(), is_word)));
            for_each_unicode_token(&text, &mut |token, is_word| slow.push((token.to_owned(), is_word)));
            prop_assert_eq!(fast, slow);
        }
    }
}
