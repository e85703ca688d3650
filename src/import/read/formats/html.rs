//! Web pages: the words that a reader sees, and the date that the page declares.

use html5gum::{DefaultEmitter, StartTag, Token, Tokenizer};

use super::{Format, Reader};
use crate::error::Result;
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::flow::Flow;
use crate::import::read::opening::Opening;
use crate::import::read::{Item, decode};
use crate::time::Date;

pub const FORMAT: Format = Format { name: "HTML", recognises, reader: Reader::Heavy(read) };

const UNSEEN: &str = "script style title template noscript svg nav select iframe";
const BLOCKS: &str = "address article aside blockquote br caption dd details div dl dt figcaption figure footer \
    form h1 h2 h3 h4 h5 h6 header hr li main ol p pre section summary table tr ul";
const DATE_NAMES: &str = "article:published_time datepublished date dc.date dc.date.issued dcterms.date \
    dcterms.issued dcterms.created citation_publication_date citation_date pubdate publishdate";
const CATEGORY_NAMES: &str = "article:section category label";

fn is_among(name: &str, names: &str) -> bool {
    names.split(' ').any(|other| other == name)
}

fn recognises(opening: &Opening) -> bool {
    let start = opening.text[..opening.text.floor_char_boundary(1000)].trim_start().to_ascii_lowercase();
    let has_root = ["<!doctype html", "<html", "<head>", "<body"].iter().any(|tag| start.contains(tag));
    (start.starts_with('<') && has_root) || (opening.is_text() && opening.is_named(&["html", "htm", "xhtml"]))
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    document(&decode::text_of(file)?, false).into_items()
}

/// In a mail, `marks_quotes` gives the lines of a block quotation the mark that plain mail has.
pub fn document(html: &str, marks_quotes: bool) -> Document {
    let mut emitter = DefaultEmitter::default();
    emitter.naively_switch_states(true);
    let mut page = Page { marks_quotes, ..Page::default() };
    for token in Tokenizer::new_with_emitter(html, emitter).flatten() {
        match token {
            Token::StartTag(tag) => page.open(&tag),
            Token::EndTag(tag) => page.close(&String::from_utf8_lossy(&tag.name)),
            Token::String(text) => page.text(&String::from_utf8_lossy(&text)),
            _ => {}
        }
    }
    let stated_date = page.document.stated_date.or(page.first_time);
    Document { text: page.flow.finish(), stated_date, ..page.document }
}

#[derive(Default)]
struct Page {
    document: Document,
    flow: Flow,
    marks_quotes: bool,
    /// The outermost open element that is not shown, and how many of its name are open.
    unseen: Option<(String, usize)>,
    in_preformatted: bool,
    first_time: Option<Date>,
}

impl Page {
    fn open(&mut self, tag: &StartTag<()>) {
        let name = String::from_utf8_lossy(&tag.name);
        let attribute = |name: &str| Some(String::from_utf8_lossy(tag.attributes.get(name.as_bytes())?));
        if let Some((unseen, depth)) = &mut self.unseen {
            *depth += usize::from(*unseen == name && !tag.self_closing);
            return;
        }
        match &*name {
            name if is_among(name, UNSEEN) && !tag.self_closing => self.unseen = Some((name.into(), 1)),
            "meta" => {
                let key =
                    ["property", "name", "itemprop"].into_iter().find_map(attribute).unwrap_or_default();
                self.declare(&key.to_lowercase(), &attribute("content").unwrap_or_default());
            }
            "time" => self.first_time = self.first_time.or_else(|| unambiguous(&attribute("datetime")?)),
            "pre" => self.in_preformatted = true,
            "blockquote" if self.marks_quotes => self.flow.quote_depth += 1,
            _ => {}
        }
        self.part_words(&name);
    }

    fn declare(&mut self, key: &str, value: &str) {
        if is_among(key, DATE_NAMES) {
            self.document.stated_date = self.document.stated_date.or(unambiguous(value));
        } else if is_among(key, CATEGORY_NAMES) {
            self.document.category = value.into();
        } else if key == "created" {
            self.document.created = unambiguous(value);
        }
    }

    fn close(&mut self, name: &str) {
        if let Some((unseen, depth)) = &mut self.unseen {
            *depth -= usize::from(unseen == name);
            self.unseen.take_if(|(_, depth)| *depth == 0);
            return;
        }
        match name {
            "pre" => self.in_preformatted = false,
            "blockquote" => self.flow.quote_depth = self.flow.quote_depth.saturating_sub(1),
            _ => {}
        }
        self.part_words(name);
    }

    fn part_words(&mut self, element: &str) {
        if is_among(element, BLOCKS) {
            self.flow.end_line();
        } else if matches!(element, "td" | "th" | "img" | "button" | "label") {
            self.flow.space();
        }
    }

    fn text(&mut self, text: &str) {
        match self.unseen.as_ref().map(|(name, _)| name.as_str()) {
            None if self.in_preformatted => self.flow.verbatim(text),
            None => self.flow.words(text),
            Some("title") => self.document.title = text.trim().into(),
            // News sites give the date in a script of JSON-LD.
            Some("script") => {
                let value = text.split_once("\"datePublished\"").and_then(|(_, rest)| rest.split('"').nth(1));
                self.declare("datepublished", value.unwrap_or_default());
            }
            Some(_) => {}
        }
    }
}
