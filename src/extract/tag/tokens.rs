//! Cutting text into words, runs of digits and single marks, each looked up once.

use unicode_normalization::char::{decompose_canonical, is_combining_mark};

use super::lexicon::{Lexicon, Role, Roles, WordId};

/// Stands for a blank line, and for the start and the end of the text.
const BREAK: Key = Key(b'\n' as u128);

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: usize,
    pub end: usize,
    pub sentence: u32,
    /// The value of a run of digits, or `u32::MAX` if it is longer than nine.
    pub number: u32,
    pub word: WordId,
    pub shape: Shape,
    roles: Roles,
    /// No space lies between this token and the one before.
    pub glued: bool,
    pub capital: bool,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Shape {
    Letters,
    Digits,
    /// Punctuation or a symbol, by its nearest ASCII form.
    Mark(u8),
}

impl Token {
    pub fn has(&self, role: Role) -> bool {
        self.roles.has(role)
    }

    pub fn width(&self) -> usize {
        self.end - self.start
    }
}

/// A word in lower case and without accents, packed into one number to be hashed and compared
/// at once. Words of over 16 bytes all have one key, which no table holds.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub(super) struct Key(u128);

impl Key {
    const TOO_LONG: Self = Self(u128::MAX);

    /// The key of a word or mark as a table writes it, where `¶` is a break.
    pub fn of(word: &str) -> Self {
        let mut characters = word.chars();
        let key = match (characters.next(), characters.next()) {
            (Some('¶'), None) => BREAK,
            (Some(mark), None) if !is_letter(mark) => Self(plain_mark(mark).into()),
            _ => {
                assert!(word.chars().all(is_letter), "\"{word}\" is more than one token");
                word.chars().fold(Self::default(), Self::with_letter)
            }
        };
        assert!(key != Self::TOO_LONG, "\"{word}\" is too long for the lexicon");
        key
    }

    fn with_byte(self, byte: u8) -> Self {
        if self.0 >> 120 == 0 { Self(self.0 << 8 | u128::from(byte)) } else { Self::TOO_LONG }
    }

    fn with_letter(mut self, letter: char) -> Self {
        decompose_canonical(letter, |part| {
            for lower in part.to_lowercase().filter(|_| !is_combining_mark(part)) {
                self = lower.encode_utf8(&mut [0; 4]).bytes().fold(self, Self::with_byte);
            }
        });
        self
    }
}

/// Scripts written without spaces are left out, so that a date inside them stands free.
fn is_letter(character: char) -> bool {
    character < '\u{e00}' && (character.is_alphabetic() || is_combining_mark(character))
        || ('\u{1e00}'..'\u{2000}').contains(&character)
}

fn plain_mark(mark: char) -> u8 {
    match mark {
        '’' | '‘' | '´' | '`' => b'\'',
        '“' | '”' | '«' | '»' => b'"',
        '‐' | '‑' | '‒' | '–' | '−' => b'-',
        '£' | '€' | '¥' | '¢' => b'$',
        _ if mark.is_ascii() => mark as u8,
        _ => b'*',
    }
}

pub(super) struct Tokenizer<'a> {
    text: &'a str,
    lexicon: &'a Lexicon,
    at: usize,
    sentence: u32,
}

impl<'a> Tokenizer<'a> {
    pub fn new(text: &'a str, lexicon: &'a Lexicon) -> Self {
        Self { text, lexicon, at: 0, sentence: 0 }
    }

    /// Adds tokens until there are at least `count`, and says whether the text is used up.
    pub fn fill(&mut self, tokens: &mut Vec<Token>, count: usize) -> bool {
        if tokens.is_empty() {
            tokens.push(self.paragraph_break());
        }
        while tokens.len() < count {
            let space_start = self.at;
            let newlines = self.skip_space();
            if self.at == self.text.len() || newlines > 1 {
                tokens.push(self.paragraph_break());
            }
            if self.at == self.text.len() {
                return true;
            }
            let glued = space_start == self.at && self.at > 0;
            let mut token = self.next_token(glued);
            if !glued && ends_sentence(tokens, &token) {
                self.sentence = self.sentence.wrapping_add(1);
                token.sentence = self.sentence;
            }
            tokens.push(token);
        }
        false
    }

    fn skip_space(&mut self) -> usize {
        let mut newlines = 0;
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            match byte {
                b'\n' => newlines += 1,
                ..=b' ' => {}
                0xc2.. if self.character().is_whitespace() => self.at += self.character().len_utf8() - 1,
                _ => break,
            }
            self.at += 1;
        }
        newlines
    }

    fn character(&self) -> char {
        self.text[self.at..].chars().next().unwrap_or(' ')
    }

    fn paragraph_break(&mut self) -> Token {
        self.sentence = self.sentence.wrapping_add(1);
        self.token(self.at, Shape::Mark(b'\n'), self.lexicon.find(BREAK))
    }

    fn token(&self, start: usize, shape: Shape, (word, roles): (WordId, Roles)) -> Token {
        Token {
            start,
            end: self.at,
            sentence: self.sentence,
            number: 0,
            word,
            shape,
            roles,
            glued: false,
            capital: false,
        }
    }

    fn next_token(&mut self, glued: bool) -> Token {
        let (start, bytes) = (self.at, self.text.as_bytes());
        let first = if bytes[start].is_ascii() { bytes[start].into() } else { self.character() };
        if first.is_ascii_digit() {
            self.at += bytes[start..].iter().take_while(|byte| byte.is_ascii_digit()).count();
            let number =
                self.text[start..self.at].parse().ok().filter(|_| self.at - start <= 9).unwrap_or(u32::MAX);
            return Token { number, glued, ..self.token(start, Shape::Digits, Lexicon::DIGITS) };
        }
        if first.is_ascii_alphabetic() || !first.is_ascii() && is_letter(first) {
            let key = self.read_letters();
            let is_address =
                matches!(bytes[self.at..], [b':', b'/', b'/', ..]) || &bytes[start..self.at] == b"www";
            let word = if is_address { self.skip_address() } else { self.lexicon.find(key) };
            return Token { glued, capital: first.is_uppercase(), ..self.token(start, Shape::Letters, word) };
        }
        self.at += first.len_utf8();
        let mark = plain_mark(first);
        let is_handle = mark == b'@' && bytes.get(self.at).is_some_and(u8::is_ascii_alphabetic);
        let word = if is_handle { self.skip_address() } else { self.lexicon.find(Key(mark.into())) };
        Token { glued, ..self.token(start, Shape::Mark(mark), word) }
    }

    fn read_letters(&mut self) -> Key {
        let mut key = Key::default();
        while let Some(&byte) = self.text.as_bytes().get(self.at) {
            if byte.is_ascii_alphabetic() {
                key = key.with_byte(byte | 0x20);
                self.at += 1;
            } else if !byte.is_ascii() && is_letter(self.character()) {
                key = key.with_letter(self.character());
                self.at += self.character().len_utf8();
            } else {
                break;
            }
        }
        key
    }

    /// Web addresses and user names are full of digits and words that are no dates.
    fn skip_address(&mut self) -> (WordId, Roles) {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
        Lexicon::UNKNOWN
    }
}

fn ends_sentence(before: &[Token], next: &Token) -> bool {
    let [.., word, stop] = before else { return false };
    let is_stop = |token: &Token| matches!(token.shape, Shape::Mark(b'.' | b'!' | b'?'));
    let is_abbreviation = word.has(Role::Abbreviation) || word.shape == Shape::Letters && word.width() == 1;
    let closes =
        is_stop(stop) && !is_abbreviation || matches!(stop.shape, Shape::Mark(b'"' | b'\'')) && is_stop(word);
    closes && (next.capital || next.shape != Shape::Letters)
}

/// An expression does not begin inside a longer number, amount or code: 4.10.12, $1998, A320.
/// It may follow the dash of a range whose start ends at `last_end`.
pub(super) fn can_start(tokens: &[Token], start: usize, last_end: Option<usize>) -> bool {
    let token = &tokens[start];
    if !token.glued {
        return true;
    }
    match (&tokens[..start], token.shape) {
        ([.., previous], _) if !matches!(previous.shape, Shape::Mark(_)) => false,
        ([.., Token { shape: Shape::Mark(b'_' | b'#'), .. }], _) => false,
        ([.., Token { shape: Shape::Mark(b'$' | b'+'), .. }], Shape::Digits) => false,
        ([.., earlier, joint @ Token { glued: true, .. }], Shape::Digits) => {
            match (earlier.shape, joint.shape) {
                (Shape::Digits, Shape::Mark(b'-' | b'/')) => last_end == Some(earlier.end),
                (Shape::Digits, Shape::Mark(b'.' | b',' | b':')) => false,
                // CVE-2008-5753
                (Shape::Letters, Shape::Mark(b'-')) => {
                    last_end == Some(earlier.end) || !continues_with_digits(tokens, start + 1)
                }
                _ => true,
            }
        }
        _ => true,
    }
}

fn continues_with_digits(tokens: &[Token], at: usize) -> bool {
    matches!(
        tokens[at..],
        [
            Token { shape: Shape::Mark(b'-'), glued: true, .. },
            Token { shape: Shape::Digits, glued: true, .. },
            ..
        ]
    )
}

/// Nor does it end inside one: 1998.50, 2000m, 1990%.
pub(super) fn can_end(tokens: &[Token], end: usize) -> bool {
    let last = tokens[end - 1].shape;
    match &tokens[end..] {
        [next, ..] if !next.glued || matches!(last, Shape::Mark(_)) => true,
        [Token { shape: Shape::Letters | Shape::Digits | Shape::Mark(b'%' | b'$' | b'_'), .. }, ..] => false,
        [
            Token { shape: Shape::Mark(b'.' | b',' | b':'), .. },
            after @ Token { shape: Shape::Digits, glued: true, .. },
            ..,
        ] => last != Shape::Digits || after.width() == 4 && tokens[end].shape == Shape::Mark(b','),
        _ => true,
    }
}
