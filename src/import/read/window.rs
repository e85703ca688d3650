//! A view of the unread part of a text stream, which grows when a record does not fit.

use std::io::Read;

use crate::error::{Error, Result};
use crate::import::Size;

pub const CHUNK_BYTES: usize = 1 << 20;
/// Small, since a folder may hold a great many small files.
const FIRST_CHUNK_BYTES: usize = 16 << 10;
pub const MAX_COLUMNS: usize = 16_384;
pub const MAX_RECORD_BYTES: usize = 128 << 20;
const MAX_LINES: u32 = 500_000_000;

pub struct Window<R> {
    text: R,
    bytes: Vec<u8>,
    start: usize,
    total: u64,
    ended: bool,
    line: u32,
    after_return: bool,
}

impl<R: Read> Window<R> {
    pub fn new(text: R) -> Self {
        Self { text, bytes: Vec::new(), start: 0, total: 0, ended: false, line: 1, after_return: false }
    }

    pub fn unread(&self) -> &[u8] {
        &self.bytes[self.start..]
    }

    /// The line on which the unread text starts.
    pub fn line(&self) -> u32 {
        self.line
    }

    /// Doubles the unread text, and tells whether there was more.
    pub fn grow(&mut self) -> Result<bool> {
        if self.ended {
            return Ok(false);
        }
        if self.unread().len() >= MAX_RECORD_BYTES {
            return Err(Error::too_large(
                format!("the record on line {} (is a quote left open?)", self.line),
                "128 MB",
            ));
        }
        Size { records: 0, text_bytes: self.total }.check()?;
        if self.line > MAX_LINES {
            return Err(Error::too_large("the number of lines", "500 million"));
        }
        self.bytes.drain(..std::mem::take(&mut self.start));
        let wanted = self.bytes.len().max(if self.total == 0 { FIRST_CHUNK_BYTES } else { CHUNK_BYTES });
        self.bytes.reserve(wanted);
        let read = self.text.by_ref().take(wanted as u64).read_to_end(&mut self.bytes)?;
        self.total += read as u64;
        self.ended = read < wanted;
        Ok(read > 0)
    }

    pub fn consume(&mut self, length: usize) {
        let passed = &self.bytes[self.start..self.start + length];
        for place in memchr::memchr2_iter(b'\r', b'\n', passed) {
            let after_return =
                place.checked_sub(1).map_or(self.after_return, |before| passed[before] == b'\r');
            self.line += u32::from(passed[place] == b'\r' || !after_return);
        }
        self.after_return = passed.last().map_or(self.after_return, |&last| last == b'\r');
        self.start += length;
    }

    /// Moves to the next line that is not empty and gives its length, without its end.
    pub fn next_line(&mut self) -> Result<Option<usize>> {
        loop {
            self.consume(self.unread().iter().take_while(|byte| matches!(byte, b'\r' | b'\n')).count());
            if let Some(length) = memchr::memchr2(b'\r', b'\n', self.unread()) {
                return Ok(Some(length));
            }
            if !self.grow()? {
                return Ok(Some(self.unread().len()).filter(|&length| length > 0));
            }
        }
    }
}
