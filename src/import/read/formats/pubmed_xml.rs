//! The XML that PubMed's programming interface and its yearly baseline give.

use std::io::{BufReader, Read};

use super::{Format, Reader};
use crate::error::Result;
use crate::import::read::damaged;
use crate::import::read::document_date::leading;
use crate::import::read::references::{Fields, Names, References, field};
use crate::import::read::xml::{self, Node};
use crate::import::{Imported, Numbering};

pub const FORMAT: Format = Format {
    name: "PubMed XML",
    recognises: |opening| {
        opening.text.trim_start().starts_with('<') && opening.text.contains("<PubmedArticleSet")
    },
    reader: Reader::Table(read),
};

const NAMES: Names = &[
    ("id", &["PMID"]),
    ("title", &["ArticleTitle", "BookTitle"]),
    ("abstract", &["Abstract"]),
    ("journal", &["Title"]),
    ("authors", &["LastName"]),
    ("keywords", &["Keyword"]),
    ("mesh terms", &["DescriptorName"]),
    ("publication type", &["PublicationType"]),
];

/// These speak of other articles.
const IGNORED: [&str; 3] = ["CommentsCorrectionsList", "ReferenceList", "CopyrightInformation"];

fn read(text: &mut dyn Read, _: &str, file: &mut Imported) -> Result<()> {
    file.report.numbering = Numbering::Record;
    let is_field = |name: &str| name == "PubDate" || NAMES.iter().any(|(_, sources)| sources.contains(&name));
    let (mut references, mut fields, mut value) = (References::new(NAMES), Fields::new(), None::<String>);
    let (mut number, mut is_complete) = (0, false);
    let walked = xml::walk(BufReader::new(text), &IGNORED, |node| {
        match node {
            Node::Open(name) if is_field(name) => value = Some(String::new()),
            Node::Close(name) if is_field(name) => {
                let words = value.take().unwrap_or_default();
                fields.push((name.into(), words.split_whitespace().collect::<Vec<_>>().join(" ")));
            }
            Node::Text(more) => value.iter_mut().for_each(|value| *value += more),
            Node::Close("AbstractText" | "Year" | "Month") => {
                value.iter_mut().for_each(|value| value.push(' '))
            }
            Node::Close("PubmedArticle" | "PubmedBookArticle") => {
                number += 1;
                let written = field(&fields, "PubDate");
                references.push(number, &fields, (leading(written), written), &file.report)?;
                fields.clear();
            }
            Node::Close("PubmedArticleSet") => is_complete = true,
            _ => {}
        }
        Ok(())
    });
    match walked.and_then(|()| if is_complete { Ok(()) } else { Err(damaged("it ends too soon")) }) {
        Err(crate::error::Error::Unreadable(cause)) => {
            file.report.skip(number + 1, format!("and any after it could not be read ({cause})"));
        }
        other => other?,
    }
    references.finish(file);
    Ok(())
}
