//! Word's documents (ECMA-376), with tracked changes accepted and the notes at the end.

use super::{Format, Reader};
use crate::error::Result;
use crate::import::read::Item;
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::flow::Flow;
use crate::import::read::package::Package;
use crate::import::read::xml::{self, Node};

pub const FORMAT: Format = Format {
    name: "DOCX",
    recognises: |opening| BODIES.iter().any(|body| opening.has_member(body)),
    reader: Reader::Heavy(read),
};

/// Word for the web writes the second.
const BODIES: [&str; 2] = ["word/document.xml", "word/document2.xml"];
const NOTES: [&str; 2] = ["word/footnotes.xml", "word/endnotes.xml"];

/// A text box is written twice, the second time as a fallback for old readers.
const IGNORED: [&str; 4] = ["Fallback", "del", "moveFrom", "pPr"];

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let (mut package, mut flow, mut in_text) = (Package::open(file)?, Flow::default(), false);
    for part in BODIES.into_iter().chain(NOTES) {
        if !package.has(part) {
            continue;
        }
        xml::walk(package.part(part)?, &IGNORED, |node| {
            match node {
                Node::Open("t") => in_text = true,
                Node::Close("t") => in_text = false,
                Node::Text(text) if in_text => flow.verbatim(text),
                Node::Open("tab") => flow.space(),
                Node::Open("noBreakHyphen") => flow.verbatim("-"),
                Node::Open("br" | "cr" | "p") | Node::Close("p") => flow.end_line(),
                _ => {}
            }
            Ok(())
        })?;
    }
    let mut properties = package.fields("docProps/core.xml");
    let mut property = |name| properties.remove(name).unwrap_or_default();
    let (title, category, created) =
        (property("title"), property("category"), unambiguous(&property("created")));
    Document { text: flow.finish(), title, category, created, ..Document::default() }.into_items()
}
