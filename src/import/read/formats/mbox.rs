//! Mailboxes (RFC 4155), read a message at a time.

use std::io::{BufRead, BufReader, Read};

use super::{Format, Reader, mail, number_of};
use crate::error::{Error, Result};
use crate::import::read::bytes::Bytes;
use crate::import::read::importer::{Importer, Place};
use crate::import::read::window::MAX_RECORD_BYTES;

pub const FORMAT: Format = Format {
    name: "mbox",
    recognises: |opening| opening.lines().next().is_some_and(|line| is_separator(line.as_bytes())),
    reader: Reader::Container(read),
};

/// Not every program escapes a sentence that starts with "From", so the date must be there too.
fn is_separator(line: &[u8]) -> bool {
    const WEEKDAYS: [&[u8]; 7] = [b"Mon", b"Tue", b"Wed", b"Thu", b"Fri", b"Sat", b"Sun"];
    let line = line.strip_prefix("\u{feff}".as_bytes()).unwrap_or(line);
    let Some(rest) = line.strip_prefix(b"From ").map(<[u8]>::trim_ascii) else { return false };
    let words: Vec<&[u8]> =
        rest.split(|byte| b" \t,".contains(byte)).filter(|word| !word.is_empty()).take(12).collect();
    let is_dated =
        words.windows(4).any(|date| WEEKDAYS.contains(&date[0]) && date[3].iter().any(u8::is_ascii_digit));
    (is_dated && rest.contains(&b':')) || matches!(rest, b"" | b"-" | b"MAILER-DAEMON")
}

fn read(importer: &mut Importer, place: &Place, bytes: &mut dyn Bytes) -> Result<()> {
    let mut lines = BufReader::new(bytes.stream()?);
    let (mut message, mut line, mut number) = (Vec::new(), Vec::new(), 0);
    loop {
        line.clear();
        let read = lines.by_ref().take(MAX_RECORD_BYTES as u64).read_until(b'\n', &mut line);
        if read.as_ref().is_ok_and(|&length| length > 0) && !is_separator(&line) {
            let marks = line.iter().take_while(|&&byte| byte == b'>').count();
            let is_escaped = marks > 0 && line[marks..].starts_with(b"From ");
            if message.len() <= MAX_RECORD_BYTES {
                message.extend(&line[usize::from(is_escaped)..]);
            }
            continue;
        }
        if number > 0 {
            let inner = place.message(number);
            let outcome = match &read {
                Err(error) => Err(Error::Unreadable(error.to_string())),
                Ok(_) if message.len() > MAX_RECORD_BYTES => Err(Error::too_large("one mail", "128 MB")),
                Ok(_) => importer.parse(&inner, number_of(mail::NAME), &message),
            };
            importer.spare_the_rest(&inner, outcome)?;
        }
        if read.unwrap_or(0) == 0 {
            return Ok(());
        }
        message.clear();
        number += 1;
    }
}
