//! The start of a file and its name, by which its format is told.

use encoding_rs::Encoding;

use super::decode;
use crate::error::{Error, Result};

pub const OPENING_BYTES: usize = 128 << 10;

pub struct Opening<'a> {
    extension: String,
    pub bytes: &'a [u8],
    /// Empty if the file is not text.
    pub text: String,
    /// The names in a zip file.
    pub members: Vec<String>,
}

impl<'a> Opening<'a> {
    pub fn new(name: &str, bytes: &'a [u8]) -> Result<Self> {
        let name = name.to_lowercase();
        let extension = name.trim_end_matches(".gz").rsplit_once('.').map_or("", |(_, extension)| extension);
        let text = if is_binary(bytes) { String::new() } else { decode::text_of(bytes)?.into_owned() };
        Ok(Self { extension: extension.into(), bytes, text, members: Vec::new() })
    }

    pub fn is_named(&self, extensions: &[&str]) -> bool {
        extensions.contains(&self.extension.as_str())
    }

    pub fn is_text(&self) -> bool {
        !self.text.chars().all(|c| c.is_whitespace() || ",;|\"".contains(c))
    }

    pub fn is_zip(&self) -> bool {
        [b"PK\x03\x04", b"PK\x05\x06"].iter().any(|magic| self.bytes.starts_with(*magic))
    }

    pub fn has_member(&self, name: &str) -> bool {
        self.members.iter().any(|member| member.eq_ignore_ascii_case(name))
    }

    /// An OpenDocument file starts with its media type, unpacked.
    pub fn is_open_document(&self, kind: &str, extension: &str) -> bool {
        let media_type = format!("application/vnd.oasis.opendocument.{kind}");
        let start = &self.bytes[..self.bytes.len().min(200)];
        self.has_member("content.xml")
            && (memchr::memmem::find(start, media_type.as_bytes()).is_some() || self.is_named(&[extension]))
    }

    /// The container of Office's older formats, and of its encrypted ones.
    pub fn is_compound_file(&self) -> bool {
        self.bytes.starts_with(b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1")
    }

    /// The lines that are not blank.
    pub fn lines(&self) -> impl Iterator<Item = &str> {
        self.text.split(['\r', '\n']).filter(|line| !line.trim().is_empty())
    }

    /// Text that is no document, and that no format reads.
    pub fn other_language(&self) -> Option<&'static str> {
        if !self.is_text() {
            None
        } else if self.text.starts_with("{\\rtf") {
            Some("RTF")
        } else if self.text.trim_start().starts_with("<?xml") || self.is_named(&["xml", "svg"]) {
            Some("XML of an unknown kind")
        } else if self.is_named(&["css", "js"]) {
            Some("a web page's style or script")
        } else {
            None
        }
    }

    /// A download that failed often leaves an error message under the name of what was wanted.
    pub fn is_misnamed(&self) -> bool {
        self.is_named(&["pdf", "doc", "docx", "odt", "xls", "xlsx", "ods", "zip", "json", "jsonl"])
    }

    /// Why no format recognises it.
    pub fn refusal(&self) -> Error {
        if self.is_text() && self.other_language().is_none() {
            return Error::Unreadable(format!(
                "it is named as {}, but is not",
                self.extension.to_uppercase()
            ));
        }
        if !is_binary(self.bytes) {
            return self
                .other_language()
                .map_or(Error::EmptyFile, |language| Error::Unsupported(language.into()));
        }
        Error::Unsupported(match infer::get(self.bytes) {
            Some(kind) => format!("a binary file ({})", kind.extension().to_uppercase()),
            None => "a binary file, or UTF-16 without its byte-order mark".into(),
        })
    }
}

fn is_binary(bytes: &[u8]) -> bool {
    const ESCAPE: u8 = 0x1b;
    let controls =
        bytes.iter().filter(|&&byte| byte < b' ' && !byte.is_ascii_whitespace() && byte != ESCAPE).count();
    controls > 2.max(bytes.len() / 50) && Encoding::for_bom(bytes).is_none()
}
