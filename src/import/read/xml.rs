//! XML as a walk over local names and text.

use std::collections::BTreeMap;
use std::io::BufRead;

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::Event;

use super::damaged;
use crate::error::Result;

pub enum Node<'a> {
    Open(&'a str),
    Close(&'a str),
    Text(&'a str),
}

/// Passes over the `ignored` elements and all within them. Entities of a DTD are never expanded.
pub fn walk(xml: impl BufRead, ignored: &[&str], mut visit: impl FnMut(Node) -> Result<()>) -> Result<()> {
    let mut reader = quick_xml::Reader::from_reader(xml);
    reader.config_mut().expand_empty_elements = true;
    let (mut buffer, mut passed) = (Vec::new(), Vec::new());
    loop {
        buffer.clear();
        match reader.read_event_into(&mut buffer).map_err(damaged)? {
            Event::Start(tag) if ignored.contains(&tag.local_name().as_ref()) => {
                reader.read_to_end_into(tag.name(), &mut passed).map_err(damaged)?;
            }
            Event::Start(tag) => visit(Node::Open(tag.local_name().as_ref()))?,
            Event::End(tag) => visit(Node::Close(tag.local_name().as_ref()))?,
            Event::Text(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::CData(text) => visit(Node::Text(&text.xml10_content()))?,
            Event::GeneralRef(name) => match name.resolve_char_ref().map_err(damaged)? {
                Some(character) => visit(Node::Text(character.encode_utf8(&mut [0; 4])))?,
                None => visit(Node::Text(resolve_predefined_entity(&name).unwrap_or(" ")))?,
            },
            Event::Eof => return Ok(()),
            _ => {}
        }
    }
}

/// The text of each innermost element, by its name.
pub fn fields(xml: impl BufRead) -> Result<BTreeMap<String, String>> {
    let (mut fields, mut text) = (BTreeMap::new(), String::new());
    walk(xml, &[], |node| {
        match node {
            Node::Open(_) => text.clear(),
            Node::Text(more) => text += more,
            Node::Close(name) => drop(fields.insert(name.into(), std::mem::take(&mut text))),
        }
        Ok(())
    })?;
    Ok(fields)
}
