//! The form in which words are looked up.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

/// A word in lower case and without accents, its bytes packed so as to be hashed and compared at
/// once. Words of over 16 bytes all have one key, which no table holds.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Key(u64, u64);

impl Key {
    const TOO_LONG: Self = Self(u64::MAX, u64::MAX);

    /// The key of a word or mark as a table writes it, where `¶` is a paragraph break.
    pub fn of(word: &str) -> Self {
        let mut characters = word.chars();
        match (characters.next(), characters.next()) {
            (Some('¶'), None) => Self::of_mark(b'\n'),
            (Some(mark), None) if !is_letter(mark) => Self::of_mark(plain_mark(mark)),
            _ => {
                let (key, length) = Self::of_letters(word);
                assert!(
                    length == word.len() && key != Self::TOO_LONG,
                    "\"{word}\" is not one word of at most 16 letters"
                );
                key
            }
        }
    }

    pub fn of_mark(mark: u8) -> Self {
        Self(mark.into(), 0)
    }

    /// The key of the letters that a text starts with, and their length in bytes.
    pub fn of_letters(text: &str) -> (Self, usize) {
        let (mut bytes, mut filled, mut length) = ([0; 16], 0, 0);
        let mut push = |byte| {
            bytes[filled % 16] = byte;
            filled += 1;
        };
        for letter in text.chars().take_while(|&character| is_letter(character)) {
            length += letter.len_utf8();
            if let Some(plain) = plain_letter(letter) {
                push(plain);
                continue;
            }
            decompose_canonical(letter, |part| {
                for lower in Some(part)
                    .filter(|&part| !is_combining_mark(part))
                    .into_iter()
                    .flat_map(char::to_lowercase)
                {
                    lower.encode_utf8(&mut [0; 4]).bytes().for_each(&mut push);
                }
            });
        }
        let (low, high) = halves(&bytes);
        (if filled > 16 { Self::TOO_LONG } else { Self(low, high) }, length)
    }

    /// The same for the ASCII letters that 16 bytes start with, eight at a time and with no loop.
    pub fn of_ascii_letters(bytes: &[u8; 16]) -> (Self, usize) {
        let (low, high) = halves(bytes);
        match leading_letters(low) {
            (low, 8) => {
                let (high, length) = leading_letters(high);
                (Self(low, high), 8 + length)
            }
            (low, length) => (Self(low, 0), length),
        }
    }
}

/// The ASCII letter that a Latin-1 letter is made from, without the cost of decomposing it.
fn plain_letter(letter: char) -> Option<u8> {
    // From à to ÿ, and from À alike. A dash stands for a letter with no accent to drop.
    const PLAIN: &[u8; 32] = b"aaaaaa-ceeeeiiii-nooooo--uuuuy--";
    match letter {
        ..='\u{7f}' => Some(letter.to_ascii_lowercase() as u8),
        'À'..='ÿ' => Some(PLAIN[letter as usize % 32]).filter(|&plain| plain != b'-'),
        _ => None,
    }
}

fn halves(bytes: &[u8; 16]) -> (u64, u64) {
    let all = u128::from_le_bytes(*bytes);
    (all as u64, (all >> 64) as u64)
}

/// The ASCII letters at the low end of eight bytes, in lower case, and their number.
fn leading_letters(bytes: u64) -> (u64, usize) {
    let each = |byte: u8| u64::from_ne_bytes([byte; 8]);
    let lower = (bytes | each(0x20)) & each(0x7f);
    // Adding carries into a byte's top bit exactly when the byte has reached the bound.
    let (from_a, past_z) = (lower + each(0x80 - b'a'), lower + each(0x7f - b'z'));
    let others = (!from_a | past_z | bytes) & each(0x80);
    let before_first_other = ((others & others.wrapping_neg()) >> 7).wrapping_sub(1);
    (lower & before_first_other, others.trailing_zeros() as usize / 8)
}

/// Scripts written without spaces are left out, so that a date inside them stands free.
pub(super) fn is_letter(character: char) -> bool {
    match character {
        ..='\u{7f}' => character.is_ascii_alphabetic(),
        'À'..='ÿ' => !matches!(character, '×' | '÷'),
        '\u{80}'..'\u{e00}' => character.is_alphabetic() || is_combining_mark(character),
        _ => ('\u{1e00}'..'\u{2000}').contains(&character),
    }
}

/// The nearest ASCII form of a punctuation mark or symbol.
pub(super) fn plain_mark(mark: char) -> u8 {
    match mark {
        '’' | '‘' | '´' | '`' => b'\'',
        '“' | '”' | '«' | '»' => b'"',
        '‐' | '‑' | '‒' | '–' | '−' => b'-',
        '£' | '€' | '¥' | '¢' => b'$',
        _ if mark.is_ascii() => mark as u8,
        _ => b'*',
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_ascii_path_agrees_with_the_unicode_path() {
        for length in 0..16 {
            for next in 0..128 {
                let mut bytes = [b' '; 16];
                bytes[..length].copy_from_slice(&b"ZaMzAbYqRstuvwx"[..length]);
                bytes[length] = next;
                assert_eq!(Key::of_ascii_letters(&bytes), Key::of_letters(str::from_utf8(&bytes).unwrap()));
            }
        }
    }

    #[test]
    fn the_latin_table_agrees_with_decomposing() {
        use unicode_normalization::UnicodeNormalization;
        for letter in ('À'..='ÿ').filter(|letter| letter.is_alphabetic()) {
            assert_eq!(Key::of(&letter.to_string()), Key::of(&letter.nfd().collect::<String>()), "{letter}");
        }
    }

    #[test]
    fn case_and_accents_do_not_matter() {
        assert_eq!(Key::of("MIE\u{301}RCOLES"), Key::of("miércoles"));
        assert_eq!(Key::of("Março"), Key::of("marco"));
    }
}
