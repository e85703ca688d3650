//! Cutting text into lower-case words.

use unicode_normalization::UnicodeNormalization;
use unicode_normalization::char::is_combining_mark;
use unicode_segmentation::UnicodeSegmentation;

/// Visits each word: a run of letters, digits and marks within a Unicode (UAX #29) word, in NFKC
/// and lower case. Cutting at inner punctuation finds the noun in "l'économie" and "index.php".
pub fn for_each_word(text: &str, mut visit: impl FnMut(&str)) {
    let lowered = text.to_ascii_lowercase();
    let bytes = lowered.as_bytes();
    let in_word = |byte: u8| byte.is_ascii_alphanumeric() || !byte.is_ascii();
    let mut start = 0;
    while start < bytes.len() {
        let length = bytes[start..].iter().take_while(|&&byte| in_word(byte)).count();
        let run = &lowered[start..start + length];
        if run.is_ascii() || run.chars().all(|c| c.is_ascii() || matches!(c, 'ß'..='ö' | 'ø'..='ÿ')) {
            // Already one word, composed and in lower case.
            if length > 0 {
                visit(run);
            }
        } else {
            for_each_unicode_word(run, &mut visit);
        }
        start += length + 1;
    }
}

fn for_each_unicode_word(text: &str, visit: &mut impl FnMut(&str)) {
    const SOFT_HYPHEN: char = '\u{ad}';
    let composed: String = text.nfkc().filter(|&character| character != SOFT_HYPHEN).collect();
    composed
        .to_lowercase()
        .unicode_words()
        .flat_map(|word| word.split(|c: char| !c.is_alphanumeric() && !is_combining_mark(c)))
        .filter(|word| !word.is_empty())
        .for_each(visit);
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
            let mut slow = Vec::new();
            for_each_unicode_word(&text, &mut |word| slow.push(word.to_owned()));
            prop_assert_eq!(words(&text), slow);
        }
    }
}
