//! Outlook's saved mails (MS-OXMSG): a compound file with a stream for each long property.

use std::io::{Cursor, Read};

use cfb::CompoundFile;
use chrono::DateTime;

use super::{Format, Reader, html};
use crate::error::Result;
use crate::import::read::document::Document;
use crate::import::read::document_date::unambiguous;
use crate::import::read::opening::Opening;
use crate::import::read::{Item, damaged, decode, quotes};
use crate::time::{Date, Unit};

pub const FORMAT: Format = Format { name: "Outlook mail", recognises, reader: Reader::Heavy(read) };

// Property ids, from MS-OXPROPS.
const SUBJECT: u16 = 0x0037;
const CLIENT_SUBMIT_TIME: u16 = 0x0039;
const TRANSPORT_HEADERS: u16 = 0x007d;
const SENDER_NAME: u16 = 0x0c1a;
const DISPLAY_TO: u16 = 0x0e04;
const DELIVERY_TIME: u16 = 0x0e06;
const BODY: u16 = 0x1000;
const RTF_BODY: u16 = 0x1009;
const HTML_BODY: u16 = 0x1013;
const ATTACHMENT_DATA: u16 = 0x3701;
const ATTACHMENT_NAMES: [u16; 3] = [0x3707, 0x3704, 0x3001];

// Property types.
const OBJECT: u16 = 0x000d;
const NARROW_TEXT: u16 = 0x001e;
const WIDE_TEXT: u16 = 0x001f;
const TIME: u16 = 0x0040;
const BINARY: u16 = 0x0102;

const SECONDS_FROM_1601_TO_1970: i64 = 11_644_473_600;
const MOST_ENCLOSED: usize = 16;

fn recognises(opening: &Opening) -> bool {
    let stream_name: Vec<u8> = "__substg1.0_".encode_utf16().flat_map(u16::to_le_bytes).collect();
    opening.is_compound_file()
        && (opening.is_named(&["msg"]) || memchr::memmem::find(opening.bytes, &stream_name).is_some())
}

fn read(file: &[u8]) -> Result<Vec<Item>> {
    Storage { file: &mut CompoundFile::open(Cursor::new(file)).map_err(damaged)?, path: String::new() }
        .mail(0)
}

struct Storage<'a, 'b> {
    file: &'a mut CompoundFile<Cursor<&'b [u8]>>,
    path: String,
}

fn stream_name(property: u16, kind: u16) -> String {
    format!("__substg1.0_{property:04X}{kind:04X}")
}

impl Storage<'_, '_> {
    fn mail(&mut self, depth: usize) -> Result<Vec<Item>> {
        // The fixed properties follow a header, which is shorter in a mail within a mail.
        let fixed = self.stream("__properties_version1.0").ok_or_else(|| damaged("it holds no mail"))?;
        let fixed = fixed.get(if depth == 0 { 32 } else { 24 }..).unwrap_or_default();
        let headers = self.text(TRANSPORT_HEADERS).unwrap_or_default();
        let written_date = headers.lines().find_map(|line| unambiguous(line.strip_prefix("Date:")?));
        let body = self.text(BODY).filter(|body| !body.trim().is_empty());
        let body = body.or_else(|| Some(html::document(&self.text(HTML_BODY)?, true).text));
        let is_rich_only = body.is_none() && self.stream(&stream_name(RTF_BODY, BINARY)).is_some();
        let mut items = quotes::split(Document {
            text: body.unwrap_or_default(),
            title: self.text(SUBJECT).unwrap_or_default(),
            stated_date: written_date.or(day(fixed, CLIENT_SUBMIT_TIME)).or(day(fixed, DELIVERY_TIME)),
            from: self.text(SENDER_NAME).unwrap_or_default(),
            to: self.text(DISPLAY_TO).unwrap_or_default(),
            ..Document::default()
        })?;
        items.extend(is_rich_only.then(|| Item::Remark("its body is only in RTF, and was not read.".into())));
        let entries = self.file.read_storage(format!("{}/", self.path)).map_err(damaged)?;
        let mut names: Vec<String> = entries.map(|entry| entry.name().into()).collect();
        names.retain(|name| name.starts_with("__attach_version1.0_"));
        names.sort();
        for name in names {
            items.push(Storage { path: format!("{}/{name}", self.path), file: self.file }.attachment(depth));
        }
        Ok(items)
    }

    fn attachment(&mut self, depth: usize) -> Item {
        let name = ATTACHMENT_NAMES.iter().find_map(|&name| self.text(name)).unwrap_or("unnamed".into());
        if let Some(bytes) = self.stream(&stream_name(ATTACHMENT_DATA, BINARY)) {
            return Item::Attachment { name, bytes };
        }
        let path = format!("{}/{}", self.path, stream_name(ATTACHMENT_DATA, OBJECT));
        match (depth < MOST_ENCLOSED).then(|| Storage { path, file: self.file }.mail(depth + 1)) {
            Some(Ok(items)) => Item::Enclosed { name, items },
            _ => Item::Remark(format!("its attachment {name} is a link or an object, and was not read.")),
        }
    }

    fn stream(&mut self, name: &str) -> Option<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.open_stream(format!("{}/{name}", self.path)).ok()?.read_to_end(&mut bytes).ok()?;
        Some(bytes)
    }

    fn text(&mut self, property: u16) -> Option<String> {
        let text = match self.stream(&stream_name(property, WIDE_TEXT)) {
            Some(wide) => encoding_rs::UTF_16LE.decode(&wide).0.into_owned(),
            None => {
                let narrow = [NARROW_TEXT, BINARY]
                    .iter()
                    .find_map(|&kind| self.stream(&stream_name(property, kind)))?;
                decode::text_of(&narrow).ok()?.into_owned()
            }
        };
        Some(text.trim_end_matches('\0').into())
    }
}

/// A time among the fixed properties, as its day in UTC.
fn day(fixed: &[u8], property: u16) -> Option<Date> {
    let tag = (u32::from(property) << 16 | u32::from(TIME)).to_le_bytes();
    let entry = fixed.as_chunks::<16>().0.iter().find(|entry| entry.starts_with(&tag))?;
    let seconds = i64::from_le_bytes(*entry.last_chunk()?) / 10_000_000 - SECONDS_FROM_1601_TO_1970;
    let day = DateTime::from_timestamp(seconds, 0).filter(|_| (0..1 << 33).contains(&seconds))?.date_naive();
    Some(Date::new(Unit::Day, Unit::Day.moment_of(day)))
}
