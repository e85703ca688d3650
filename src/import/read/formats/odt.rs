//! OpenDocument text, with tracked changes accepted and without comments.

use super::{Format, Reader};
use crate::error::{Error, Result};
use crate::import::read::Item;
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::flow::Flow;
use crate::import::read::package::Package;
use crate::import::read::xml::{self, Node};

pub const FORMAT: Format = Format {
    name: "ODT",
    recognises: |opening| opening.is_open_document("text", "odt"),
    reader: Reader::Heavy(read),
};

const IGNORED: [&str; 6] =
    ["tracked-changes", "annotation", "note-citation", "binary-data", "automatic-styles", "scripts"];

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let (mut package, mut flow) = (Package::open(file)?, Flow::default());
    if package.fields("META-INF/manifest.xml").contains_key("encryption-data") {
        return Err(Error::Locked);
    }
    xml::walk(package.part("content.xml")?, &IGNORED, |node| {
        match node {
            Node::Text(text) => flow.words(text),
            Node::Open("s" | "tab") => flow.space(),
            Node::Open("line-break" | "p" | "h") | Node::Close("p" | "h") => flow.end_line(),
            _ => {}
        }
        Ok(())
    })?;
    let mut properties = package.fields("meta.xml");
    let mut property = |name| properties.remove(name).unwrap_or_default();
    let (title, created) = (property("title"), unambiguous(&property("creation-date")));
    Document { text: flow.finish(), title, created, ..Document::default() }.into_items()
}
