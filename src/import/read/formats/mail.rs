//! One mail (RFC 5322 and MIME), as in an EML file or a Maildir.

use mail_parser::{Address, HeaderName, Message, MessageParser, MessagePart, MimeHeaders, PartType};

use super::{Format, Reader, html};
use crate::error::{Error, Result};
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::opening::Opening;
use crate::import::read::{Item, damaged, quotes};
use crate::time::{Date, Unit};

pub const NAME: &str = "mail";
pub const FORMAT: Format = Format { name: NAME, recognises, reader: Reader::Heavy(read) };

/// The parser frees mails within mails by recursion, so their number must be bounded beforehand.
const MOST_ENCLOSED: usize = 1000;

/// A memo also starts with "From:" and "To:", but has no address or none of the headers of transport.
fn recognises(opening: &Opening) -> bool {
    let lines = opening.text.trim_start().lines().take_while(|line| !line.is_empty());
    let headers = lines.filter(|line| !line.starts_with([' ', '\t'])).map_while(|line| {
        line.split_once(':').filter(|(name, _)| {
            name.bytes().all(|byte| byte.is_ascii_alphanumeric() || b"-_.".contains(&byte))
        })
    });
    let headers: Vec<(String, &str)> =
        headers.map(|(name, value)| (name.to_ascii_lowercase(), value)).collect();
    let has = |wanted: &[&str]| headers.iter().any(|(name, _)| wanted.contains(&name.as_str()));
    let has_sender = headers.iter().any(|(name, value)| name == "from" && value.contains('@'));
    (has_sender && has(&["date", "subject", "to"]))
        || (has(&["message-id", "received", "mime-version"]) && has(&["from", "subject", "date"]))
        || (!headers.is_empty() && opening.is_named(&["eml"]))
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    let file = file.strip_prefix("\u{feff}".as_bytes()).unwrap_or(file).trim_ascii_start();
    let encloses = |&slash: &usize| {
        file[..slash].last_chunk::<7>().is_some_and(|kind| kind.eq_ignore_ascii_case(b"message"))
    };
    let digests = |&slash: &usize| {
        file[slash + 1..].first_chunk::<6>().is_some_and(|kind| kind.eq_ignore_ascii_case(b"digest"))
    };
    if memchr::memchr_iter(b'/', file).filter(|slash| encloses(slash) || digests(slash)).count()
        > MOST_ENCLOSED
    {
        return Err(Error::too_large("the number of mails within this mail", MOST_ENCLOSED));
    }
    let mail = MessageParser::default().parse(file);
    let mail =
        mail.filter(|mail| mail.headers().iter().any(|header| !matches!(header.name, HeaderName::Other(_))));
    let mail = mail.ok_or_else(|| damaged("it has none of a mail's headers"))?;
    let bodies = mail.text_bodies().filter_map(|part| match &part.body {
        PartType::Text(text) => Some(text.to_string()),
        PartType::Html(markup) => Some(html::document(markup, true).text),
        _ => None,
    });
    let keywords = mail.keywords().as_text_list().map(|words| words.join(", "));
    let mut items = quotes::split(Document {
        text: bodies.collect::<Vec<_>>().join("\n"),
        title: mail.subject().unwrap_or_default().into(),
        category: keywords
            .or_else(|| Some(mail.header("X-Gmail-Labels")?.as_text()?.into()))
            .unwrap_or_default(),
        stated_date: date(&mail),
        from: people(mail.from()),
        to: people(mail.to()),
        ..Document::default()
    })?;
    if mail.parts.iter().any(|part| part.is_encoding_problem) {
        items.push(Item::Remark(
            "a part is wrongly encoded or cut short, and was read as far as it could be.".into(),
        ));
    }
    items.extend(mail.attachments().zip(1..).map(|(part, number)| attachment(part, number)));
    Ok(items)
}

/// The day in the sender's own zone, as it is written.
fn date(mail: &Message) -> Option<Date> {
    let day = |date: &mail_parser::DateTime| {
        Date::containing(Unit::Day, date.year.into(), date.month.into(), date.day.into())
    };
    (mail.header_raw(HeaderName::Date).and_then(unambiguous))
        .or_else(|| day(mail.date()?))
        .or_else(|| day(mail.received()?.date.as_ref()?))
}

fn people(addresses: Option<&Address>) -> String {
    let people =
        addresses.into_iter().flat_map(Address::iter).map(|person| match (person.name(), person.address()) {
            (Some(name), Some(address)) => format!("{name} <{address}>"),
            (name, address) => name.or(address).unwrap_or_default().into(),
        });
    people.collect::<Vec<_>>().join(", ")
}

fn attachment(part: &MessagePart, number: usize) -> Item {
    let (extension, bytes) = match &part.body {
        PartType::Message(mail) => (".eml", enclosed(mail)),
        PartType::Html(_) => (".html", part.contents()),
        _ => ("", part.contents()),
    };
    let name = part.attachment_name().map_or_else(|| format!("{number}{extension}"), String::from);
    Item::Attachment { name, bytes: bytes.to_vec() }
}

fn enclosed<'a>(mail: &'a Message) -> &'a [u8] {
    let part = mail.root_part();
    mail.raw_message.get(part.offset_header as usize..part.offset_end as usize).unwrap_or(&mail.raw_message)
}
