//! Cutting text into words, runs of digits and single marks, each looked up once.

use super::key::{Key, is_letter, plain_mark};
use super::lexicon::{Lexicon, Role, Roles, WordId};

#[derive(Clone, Copy, Debug)]
pub(super) struct Token {
    pub start: usize,
    pub end: usize,
    pub sentence: u32,
    /// The value of a run of digits, or `u32::MAX` if it is more.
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
            let mut token = Token { glued, ..self.plain_word().unwrap_or_else(|| self.any_token()) };
            if ends_sentence(tokens, &token) {
                self.sentence = self.sentence.wrapping_add(1);
                token.sentence = self.sentence;
            }
            tokens.push(token);
        }
        false
    }

    /// Returns how many line ends were passed.
    fn skip_space(&mut self) -> usize {
        if let [b' ', b'!'..=b'~', ..] = self.text.as_bytes()[self.at..] {
            self.at += 1;
            return 0;
        }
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

    /// A blank line, or the start or the end of the text.
    fn paragraph_break(&mut self) -> Token {
        self.sentence = self.sentence.wrapping_add(1);
        self.token(self.at, Shape::Mark(b'\n'), self.lexicon.find(Key::of_mark(b'\n')))
    }

    fn token(&self, start: usize, shape: Shape, found: Option<(WordId, Roles)>) -> Token {
        let other = if shape == Shape::Letters { WordId::OTHER_WORD } else { WordId::OTHER_MARK };
        let (word, roles) = found.unwrap_or((other, Roles::default()));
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

    /// The fast way to most tokens: a word in ASCII that is no part of a web address.
    fn plain_word(&mut self) -> Option<Token> {
        let start = self.at;
        let bytes = self.text.as_bytes()[start..].first_chunk()?;
        let (key, length) = Key::of_ascii_letters(bytes);
        let next = *bytes.get(length)?;
        if length == 0 || !next.is_ascii() || next == b':' || bytes.starts_with(b"www.") {
            return None;
        }
        self.at += length;
        Some(Token {
            capital: bytes[0].is_ascii_uppercase(),
            ..self.token(start, Shape::Letters, self.lexicon.find(key))
        })
    }

    fn any_token(&mut self) -> Token {
        let (start, bytes, first) = (self.at, self.text.as_bytes(), self.character());
        if first.is_ascii_digit() {
            let digits = bytes[start..].iter().take_while(|byte| byte.is_ascii_digit());
            let number = digits
                .inspect(|_| self.at += 1)
                .fold(0_u32, |number, digit| number.saturating_mul(10).saturating_add((digit - b'0').into()));
            let word = self.lexicon.number(number, self.at - start);
            return Token { number, word, ..self.token(start, Shape::Digits, None) };
        }
        if is_letter(first) {
            let (key, length) = Key::of_letters(&self.text[start..]);
            self.at += length;
            let is_address = bytes[self.at..].starts_with(b"://") || bytes[start..].starts_with(b"www.");
            let found = if is_address { self.skip_address() } else { self.lexicon.find(key) };
            return Token { capital: first.is_uppercase(), ..self.token(start, Shape::Letters, found) };
        }
        self.at += first.len_utf8();
        let mark = plain_mark(first);
        let is_handle = mark == b'@' && bytes.get(self.at).is_some_and(u8::is_ascii_alphabetic);
        let found = if is_handle { self.skip_address() } else { self.lexicon.find(Key::of_mark(mark)) };
        self.token(start, Shape::Mark(mark), found)
    }

    /// Web addresses and user names are full of digits and words that are no dates.
    fn skip_address(&mut self) -> Option<(WordId, Roles)> {
        self.at += self.text.as_bytes()[self.at..].iter().take_while(|byte| byte.is_ascii_graphic()).count();
        None
    }
}

fn ends_sentence(before: &[Token], next: &Token) -> bool {
    let [.., word, stop @ Token { shape: Shape::Mark(b'.' | b'!' | b'?' | b'"' | b'\''), .. }] = before
    else {
        return false;
    };
    let is_stop = |token: &Token| matches!(token.shape, Shape::Mark(b'.' | b'!' | b'?'));
    let is_abbreviation = word.has(Role::Abbreviation) || word.shape == Shape::Letters && word.width() == 1;
    let closes =
        is_stop(stop) && !is_abbreviation || matches!(stop.shape, Shape::Mark(b'"' | b'\'')) && is_stop(word);
    closes && !next.glued && (next.capital || next.shape != Shape::Letters)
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
