//! Markdown, with the front matter that blogs and notebooks give it.

use pulldown_cmark::{Event, Options, Parser, Tag, TagEnd};

use super::{Format, Reader, html};
use crate::error::Result;
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::flow::Flow;
use crate::import::read::opening::Opening;
use crate::import::read::{Item, decode};

pub const FORMAT: Format = Format { name: "Markdown", recognises, reader: Reader::Heavy(read) };

fn recognises(opening: &Opening) -> bool {
    let mut lines = opening.lines().map(str::trim_end);
    let has_front_matter = lines.next() == Some("---")
        && lines.next().is_some_and(|line| line.contains(": "))
        && lines.any(|line| line == "---");
    opening.is_text() && (has_front_matter || opening.is_named(&["md", "markdown", "mdown", "rmd", "qmd"]))
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let options = Options::ENABLE_TABLES
        | Options::ENABLE_FOOTNOTES
        | Options::ENABLE_STRIKETHROUGH
        | Options::ENABLE_TASKLISTS
        | Options::ENABLE_YAML_STYLE_METADATA_BLOCKS
        | Options::ENABLE_PLUSES_DELIMITED_METADATA_BLOCKS;
    let source = decode::text_of(file)?.replace("\r\n", "\n").replace('\r', "\n");
    let (mut document, mut flow) = (Document::default(), Flow::default());
    let (mut in_front_matter, mut markup) = (false, String::new());
    for event in Parser::new_ext(source.trim_start_matches('\n'), options) {
        match event {
            // Further down, two rules around a paragraph only look like front matter.
            Event::Start(Tag::MetadataBlock(_)) => in_front_matter = flow.is_empty(),
            Event::Text(text) if in_front_matter => {
                text.lines().for_each(|line| read_property(line, &mut document))
            }
            Event::End(TagEnd::MetadataBlock(_)) => in_front_matter = false,
            Event::Text(text) | Event::Code(text) => flow.verbatim(&text),
            Event::Html(more) => markup += &more,
            Event::End(TagEnd::HtmlBlock) => {
                flow.verbatim(&html::document(&std::mem::take(&mut markup), false).text);
                flow.end_line();
            }
            Event::InlineHtml(tag) if tag.starts_with("<br") => flow.end_line(),
            Event::SoftBreak | Event::End(TagEnd::TableCell) => flow.space(),
            Event::End(
                TagEnd::Emphasis | TagEnd::Strong | TagEnd::Strikethrough | TagEnd::Link | TagEnd::Image,
            ) => {}
            Event::HardBreak | Event::End(_) | Event::Start(Tag::Item) => flow.end_line(),
            _ => {}
        }
    }
    Document { text: flow.finish(), ..document }.into_items()
}

/// A line of YAML or TOML that gives one plain value.
fn read_property(line: &str, document: &mut Document) {
    let Some((name, value)) = line.split_once([':', '=']) else { return };
    let value = value.trim_matches([' ', '"', '\'', '[', ']']);
    match name.trim_end().to_lowercase().as_str() {
        "title" | "título" => document.title = value.into(),
        "date" | "published" | "pubdate" | "created" | "fecha" | "data" => {
            document.stated_date = document.stated_date.or(unambiguous(value));
        }
        "label" | "category" | "categories" | "topic" | "categoría" | "categoria" => {
            document.category = value.into()
        }
        _ => {}
    }
}
