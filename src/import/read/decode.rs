//! Bytes to UTF-8 text.

use std::borrow::Cow;
use std::io::{BufRead, Read};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;

use crate::error::Result;
use crate::import::size::MAX_TEXT_BYTES;

/// The detector is slow, and learns nothing from ASCII, so it sees only this much of the other lines.
const EVIDENCE_BYTES: usize = 64 << 10;

pub fn streamed<'a>(bytes: impl Read + 'a, encoding: &'static Encoding) -> impl Read + 'a {
    DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(bytes)
}

pub fn text_of(bytes: &[u8]) -> Result<Cow<'_, str>> {
    Ok(guess_encoding(bytes)?.decode(bytes).0)
}

/// The first accent may come late, so this reads on until it has its evidence or the file ends.
pub fn guess_encoding(bytes: impl BufRead) -> Result<&'static Encoding> {
    let mut bytes = bytes.take(MAX_TEXT_BYTES);
    if let Some((marked, _)) = Encoding::for_bom(bytes.fill_buf()?) {
        return Ok(marked);
    }
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut line, mut seen) = (Vec::new(), 0);
    while seen < EVIDENCE_BYTES {
        let buffered = bytes.fill_buf()?;
        let ascii = Encoding::ascii_valid_up_to(buffered);
        // The detector wants the letters before an accent too.
        let passed = if ascii == buffered.len() { ascii } else { ascii.saturating_sub(16) };
        if passed > 0 {
            bytes.consume(passed);
            continue;
        }
        line.clear();
        if bytes.by_ref().take(EVIDENCE_BYTES as u64).read_until(b'\n', &mut line)? == 0 {
            break;
        }
        detector.feed(&line, false);
        seen += line.len();
    }
    Ok(detector.guess(None, Utf8Detection::Allow))
}
