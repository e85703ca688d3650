//! Does the day or the month come first in a text's numeric dates?

/// How many numeric dates can only be read day first (25/03/2020), and how many only month first.
pub fn order_evidence(text: &str) -> (u32, u32) {
    let bytes = text.as_bytes();
    let (mut day_first, mut month_first) = (0_u32, 0_u32);
    for separator in memchr::memchr3_iter(b'/', b'-', b'.', bytes) {
        match leading_fields(bytes, separator) {
            Some((13..=31, 1..=12)) => day_first = day_first.saturating_add(1),
            Some((1..=12, 13..=31)) => month_first = month_first.saturating_add(1),
            _ => {}
        }
    }
    (day_first, month_first)
}

/// The first two numbers of a date whose first separator is at `at`.
fn leading_fields(bytes: &[u8], at: usize) -> Option<(u8, u8)> {
    let separator = bytes[at];
    let width = bytes[..at].iter().rev().take(3).take_while(|byte| byte.is_ascii_digit()).count();
    if !(1..=2).contains(&width) {
        return None;
    }
    let (before, first) = bytes[..at].split_at(at - width);
    let (second, rest) = split_digits(&bytes[at + 1..]);
    let (year, after) = split_digits(rest.strip_prefix(&[separator])?);
    let joined_before = before.last().is_some_and(|&byte| byte.is_ascii_alphabetic() || byte == separator);
    let joined_after = matches!(after, [next, b'0'..=b'9', ..] if *next == separator);
    // With a short year, dots and dashes are as likely a version or a score.
    let has_year = matches!(year, [b'1' | b'2', _, _, _]) || year.len() == 2 && separator == b'/';
    let value = |digits: &[u8]| digits.iter().fold(0, |value, digit| value * 10 + (digit - b'0'));
    (second.len() <= 2 && has_year && !joined_before && !joined_after).then(|| (value(first), value(second)))
}

fn split_digits(bytes: &[u8]) -> (&[u8], &[u8]) {
    bytes.split_at(bytes.iter().take(5).take_while(|byte| byte.is_ascii_digit()).count())
}
