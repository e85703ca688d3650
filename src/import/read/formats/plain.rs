//! Any text that is in no other format is one document.

use super::{Format, Reader};
use crate::error::Result;
use crate::import::read::document::Document;
use crate::import::read::{Item, decode};

pub const FORMAT: Format = Format {
    name: "plain text",
    recognises: |opening| opening.is_text() && opening.other_language().is_none() && !opening.is_misnamed(),
    reader: Reader::Light(read),
};

fn read(file: &[u8]) -> Result<Vec<Item>> {
    Document { text: decode::text_of(file)?.into_owned(), ..Document::default() }.into_items()
}
