//! Bytes to UTF-8 text.

use std::io::{self, BufRead, BufReader, Read, Seek};

use chardetng::{EncodingDetector, Iso2022JpDetection, Utf8Detection};
use encoding_rs::Encoding;
use encoding_rs_io::DecodeReaderBytesBuilder;
use flate2::bufread::MultiGzDecoder;

use super::FileReport;
use super::window::{CHUNK_BYTES, MAX_TEXT_BYTES};
use crate::error::{Error, Result};

/// The detector is slow, and learns nothing from ASCII, so it sees only this much of the other lines.
const EVIDENCE_BYTES: usize = 64 << 10;

pub fn text_of<'a>(
    mut file: impl Read + Seek + 'a,
    progress: impl FnMut(u64) + 'a,
    report: &mut FileReport,
) -> Result<impl Read + 'a> {
    let encoding = guess_encoding(BufReader::with_capacity(CHUNK_BYTES, unpacked(&mut file)?))?;
    report.encoding = encoding.name().into();
    file.rewind()?;
    let bytes = unpacked(Watched { file, position: 0, progress })?;
    Ok(DecodeReaderBytesBuilder::new().encoding(Some(encoding)).strip_bom(true).build(bytes))
}

fn unpacked<'a>(file: impl Read + 'a) -> io::Result<Box<dyn Read + 'a>> {
    let mut file = BufReader::with_capacity(CHUNK_BYTES, file);
    Ok(if infer::archive::is_gz(file.fill_buf()?) {
        Box::new(MultiGzDecoder::new(file))
    } else {
        Box::new(file)
    })
}

/// The first accent may come late, so this reads on until it has its evidence or the file ends.
fn guess_encoding(bytes: impl BufRead) -> Result<&'static Encoding> {
    let mut bytes = bytes.take(MAX_TEXT_BYTES);
    let opening = bytes.fill_buf()?;
    if let Some((marked, _)) = Encoding::for_bom(opening) {
        return Ok(marked);
    }
    refuse_binary(opening)?;
    let mut detector = EncodingDetector::new(Iso2022JpDetection::Deny);
    let (mut line, mut seen) = (Vec::new(), 0);
    while seen < EVIDENCE_BYTES
        && bytes.by_ref().take(EVIDENCE_BYTES as u64).read_until(b'\n', &mut line)? > 0
    {
        if !line.is_ascii() {
            detector.feed(&line, false);
            seen += line.len();
        }
        line.clear();
    }
    Ok(detector.guess(None, Utf8Detection::Allow))
}

fn refuse_binary(opening: &[u8]) -> Result<()> {
    let opening = &opening[..opening.len().min(8 << 10)];
    let controls = opening.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace()).count();
    if controls * 50 <= opening.len() && !opening.starts_with(b"%PDF") {
        return Ok(());
    }
    Err(Error::NotATable(match infer::get(opening) {
        Some(kind) => format!("a binary file ({})", kind.extension().to_uppercase()),
        None => "a binary file, or UTF-16 without its byte-order mark".into(),
    }))
}

/// Names the text formats that would otherwise be misread as a table.
pub fn refuse_other_formats(opening: &str) -> Result<()> {
    let opening = opening.trim_start();
    let in_array = opening.strip_prefix('[').map(str::trim_start);
    if opening.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c)) {
        Err(Error::EmptyFile)
    } else if in_array.is_some_and(|rest| rest.starts_with(['{', '[', ']'])) {
        Err(Error::NotATable("a JSON array".into()))
    } else if infer::text::is_html(opening.as_bytes()) || infer::text::is_xml(opening.as_bytes()) {
        Err(Error::NotATable("HTML or XML".into()))
    } else {
        Ok(())
    }
}

struct Watched<R, F> {
    file: R,
    position: u64,
    progress: F,
}

impl<R: Read, F: FnMut(u64)> Read for Watched<R, F> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        let read = self.file.read(buffer)?;
        self.position += read as u64;
        (self.progress)(self.position);
        Ok(read)
    }
}
