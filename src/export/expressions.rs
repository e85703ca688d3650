//! Time expressions as XML, JSON Lines and CSV.

use std::fmt::Write;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};
use strum::{Display, VariantArray};

use super::{CsvOptions, CsvWriter};
use crate::extract::{Timex, entity_vector};
use crate::project::Tagged;

const MARKED_CSV_COLUMNS: &str = "\u{feff}id,date,event_time,start,end,text,type,value,entity,unresolved\n";

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "lowercase")]
pub enum ExpressionFormat {
    #[default]
    Jsonl,
    /// One row an expression.
    Csv,
    /// The same after a byte-order mark, without which Excel does not read UTF-8.
    #[strum(to_string = "csv-bom")]
    MarkedCsv,
    /// The markup of Llidó et al.
    Timex,
    TimeMl,
}

impl ExpressionFormat {
    /// What comes before the first document and after the last.
    pub fn frame(self) -> (&'static str, &'static str) {
        match self {
            Self::Jsonl => ("", ""),
            Self::Csv => (MARKED_CSV_COLUMNS.trim_start_matches('\u{feff}'), ""),
            Self::MarkedCsv => (MARKED_CSV_COLUMNS, ""),
            Self::Timex | Self::TimeMl => {
                ("<?xml version=\"1.0\" encoding=\"UTF-8\"?>\n<corpus>\n", "</corpus>\n")
            }
        }
    }

    pub fn write(self, id: &str, tagged: &Tagged, out: &mut Vec<u8>) {
        match self {
            Self::Jsonl => json_line(id, tagged, out),
            Self::Csv | Self::MarkedCsv => out.extend(csv_rows(id, tagged)),
            Self::Timex => out.extend(timex_xml(id, tagged).bytes()),
            Self::TimeMl => out.extend(time_ml(id, tagged).bytes()),
        }
    }
}

/// Each expression with its words and its offsets in code points.
fn located<'a>(tagged: &'a Tagged) -> impl Iterator<Item = (&'a Timex, &'a str, usize, usize)> {
    let (mut bytes, mut characters) = (0, 0);
    tagged.timexes.iter().map(move |timex| {
        let words = &tagged.text[timex.span.clone()];
        let start = characters + tagged.text[bytes..timex.span.start].chars().count();
        (bytes, characters) = (timex.span.end, start + words.chars().count());
        (timex, words, start, characters)
    })
}

fn text_of(value: Option<impl ToString>) -> Option<String> {
    value.map(|value| value.to_string())
}

#[derive(Serialize)]
struct JsonDocument<'a> {
    id: &'a str,
    lang: &'a str,
    date: Option<String>,
    event_time: Option<Value>,
    entities: Vec<Value>,
    timexes: Vec<JsonTimex<'a>>,
}

#[derive(Serialize)]
struct JsonTimex<'a> {
    start: usize,
    end: usize,
    text: &'a str,
    r#type: String,
    value: &'a str,
    entity: Option<String>,
    code: String,
    unresolved: Option<String>,
}

fn json_line(id: &str, tagged: &Tagged, out: &mut Vec<u8>) {
    let timexes = located(tagged).map(|(timex, text, start, end)| JsonTimex {
        start,
        end,
        text,
        r#type: timex.kind.to_string(),
        value: &timex.value,
        entity: text_of(timex.entity),
        code: timex.code.to_string(),
        unresolved: text_of(timex.unresolved),
    });
    let document = JsonDocument {
        id,
        lang: tagged.language.code(),
        date: tagged.published.map(|date| date.iso()),
        event_time: tagged.event.map(|event| json!({ "start": event.period.first, "end": event.period.last, "source": if event.from_text { "text" } else { "publication" } })),
        entities: entity_vector(&tagged.timexes).into_iter().map(|(entity, weight)| json!({ "entity": entity.to_string(), "weight": weight })).collect(),
        timexes: timexes.collect(),
    };
    serde_json::to_writer(&mut *out, &document).expect("writing to memory does not fail");
    out.push(b'\n');
}

/// A document with no expression still gets a row.
fn csv_rows(id: &str, tagged: &Tagged) -> Vec<u8> {
    let mut writer = CsvWriter::new(CsvOptions::default());
    let about = [
        Some(id.into()),
        tagged.published.map(|date| date.iso()),
        text_of(tagged.event.map(|event| event.period)),
    ];
    let mut row = |cells: [Option<String>; 7]| {
        writer.row(about.iter().chain(&cells).map(|cell| cell.as_deref().unwrap_or_default()))
    };
    for (timex, words, start, end) in located(tagged) {
        let [start, end, words, kind, value] =
            [start.to_string(), end.to_string(), words.into(), timex.kind.to_string(), timex.value.clone()]
                .map(Some);
        row([start, end, words, kind, value, text_of(timex.entity), text_of(timex.unresolved)]);
    }
    if tagged.timexes.is_empty() {
        row(Default::default());
    }
    writer.finish()
}

/// XML cannot hold most control characters, so each becomes a space and offsets stay as they are.
fn escaped(text: &str) -> String {
    let is_forbidden =
        |c: char| (c < ' ' && !matches!(c, '\t' | '\n' | '\r')) || matches!(c, '\u{fffe}' | '\u{ffff}');
    quick_xml::escape::escape(text.replace(is_forbidden, " ")).replace('\r', "&#13;")
}

fn marked_up(tagged: &Tagged, element: &str, attributes: impl Fn(usize, &Timex) -> String) -> String {
    let (mut xml, mut read) = (String::new(), 0);
    for (number, timex) in (1..).zip(&tagged.timexes) {
        let [before, words] =
            [read..timex.span.start, timex.span.clone()].map(|range| escaped(&tagged.text[range]));
        write!(xml, "{before}<{element}{}>{words}</{element}>", attributes(number, timex))
            .expect("writing to memory does not fail");
        read = timex.span.end;
    }
    xml + &escaped(&tagged.text[read..])
}

fn attribute(name: &str, value: Option<impl ToString>) -> String {
    text_of(value).map(|value| format!(" {name}=\"{}\"", escaped(&value))).unwrap_or_default()
}

/// As in the paper, only what lies on the calendar has a type, and the rest keeps its code.
fn timex_xml(id: &str, tagged: &Tagged) -> String {
    let text = marked_up(tagged, "TIMEX", |_, timex| {
        let kind = timex.entity.and_then(|entity| entity.period()).map(|_| "DATE");
        attribute("type", kind) + &attribute("Value", text_of(timex.entity).or(text_of(Some(&timex.code))))
    });
    let about = [
        attribute("id", Some(id)),
        attribute("date", tagged.published.map(|date| date.iso())),
        attribute("eventTime", tagged.event.map(|event| event.period)),
    ];
    format!("<document{}>{text}</document>\n", about.concat())
}

fn time_ml(id: &str, tagged: &Tagged) -> String {
    let text = marked_up(tagged, "TIMEX3", |number, timex| {
        format!(" tid=\"t{number}\" type=\"{}\"{}", timex.kind, attribute("value", Some(&timex.value)))
    });
    let created = tagged.published.map(|date| {
        let date = date.iso();
        format!("<DCT><TIMEX3 tid=\"t0\" type=\"DATE\" value=\"{date}\" functionInDocument=\"CREATION_TIME\">{date}</TIMEX3></DCT>\n")
    });
    format!(
        "<TimeML>\n<DOCID>{}</DOCID>\n{}<TEXT>{text}</TEXT>\n</TimeML>\n",
        escaped(id),
        created.unwrap_or_default()
    )
}
