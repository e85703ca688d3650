//! What the bibliographic formats share: their columns, and the lines of tags that two of them use.

use std::io::Read;

use super::keyed::Keyed;
use super::window::Window;
use crate::error::Result;
use crate::import::{ColumnChoices, FileReport, Imported};
use crate::time::Date;

/// One reference's fields in order, each under its format's own name.
pub type Fields = Vec<(String, String)>;

/// The fields that fill each shared column. Of those for `id`, `title` and `abstract`, the first
/// that a reference has is used.
pub type Names = &'static [(&'static str, &'static [&'static str])];

const SINGLE_VALUED: [&str; 3] = ["id", "title", "abstract"];

pub fn field<'a>(fields: &'a Fields, name: &str) -> &'a str {
    fields.iter().find(|(other, _)| other == name).map_or("", |(_, value)| value)
}

pub struct References {
    names: Names,
    records: Keyed,
    has_several_keywords: bool,
}

impl References {
    pub fn new(names: Names) -> Self {
        Self { names, records: Keyed::default(), has_several_keywords: false }
    }

    /// `written_date` is kept where it could not be read, so that the user can see why.
    pub fn push(
        &mut self,
        line: u32,
        fields: &Fields,
        (date, written_date): (Option<Date>, &str),
        report: &FileReport,
    ) -> Result<()> {
        let mut used = Vec::new();
        for column in SINGLE_VALUED {
            let mut sources =
                self.names.iter().filter(|(name, _)| *name == column).flat_map(|(_, sources)| *sources);
            let source = sources.find(|source| !field(fields, source).is_empty());
            *self.records.cell(column)? = source.map_or("", |source| field(fields, source)).into();
            used.extend(source.and_then(|source| fields.iter().position(|(name, _)| name == source)));
        }
        *self.records.cell("date")? = date.map_or(written_date.into(), |date| date.to_string());
        for (_, (name, value)) in fields.iter().enumerate().filter(|(place, _)| !used.contains(place)) {
            let mut shared = self.names.iter().filter(|(column, _)| !SINGLE_VALUED.contains(column));
            let column = shared
                .find(|(_, sources)| sources.contains(&name.as_str()))
                .map_or(name.as_str(), |(column, _)| column);
            let cell = self.records.cell(column)?;
            *cell += if cell.is_empty() { "" } else { "; " };
            *cell += value;
            self.has_several_keywords |= column == "keywords" && cell.contains([';', ',']);
        }
        self.records.end_record(line, report)
    }

    /// Keywords serve as labels only where no reference has more than one.
    pub fn finish(self, file: &mut Imported) {
        let has = |name: &&str| self.records.columns.contains(*name);
        let keywords = (!self.has_several_keywords).then_some("keywords");
        let label = ["label", "category"].into_iter().chain(keywords).find(has).unwrap_or_default();
        file.hints = ColumnChoices {
            text: vec!["title".into(), "abstract".into()],
            date: Some("date".into()),
            label: Some(label.into()),
            id: Some("id".into()),
            ..ColumnChoices::default()
        };
        file.table = self.records.finish();
    }
}

/// A format whose lines are a tag, a hyphen and a value.
pub struct Tagged {
    /// Whether a tag and so many spaces after it are of this format.
    pub is_tag: fn(&str, usize) -> bool,
    pub opens: &'static str,
    pub closes: Option<&'static str>,
    pub names: Names,
    pub date: fn(&Fields) -> (Option<Date>, &str),
}

impl Tagged {
    /// A line's tag and value. Pasted text may have other spaces and a longer dash.
    pub fn split<'a>(&self, line: &'a str) -> Option<(&'a str, &'a str)> {
        let (tag, rest) = line.split_at(line.find(|c: char| !c.is_ascii_uppercase() && !c.is_ascii_digit())?);
        let value = rest.trim_start().strip_prefix(['-', '–', '—'])?;
        let spaces = rest.chars().take_while(|c| c.is_whitespace()).count();
        let is_tag = tag.starts_with(char::is_alphabetic) && (self.is_tag)(tag, spaces);
        (is_tag && value.chars().next().is_none_or(char::is_whitespace)).then_some((tag, value))
    }

    pub fn read(&self, text: &mut dyn Read, file: &mut Imported) -> Result<()> {
        let (mut window, mut references) = (Window::new(text), References::new(self.names));
        let mut open: Option<(u32, Fields)> = None;
        let mut close = |record: Option<(u32, Fields)>, is_closed: bool, report: &mut FileReport| {
            let Some((line, fields)) = record else { return Ok(()) };
            if let Some(closes) = self.closes.filter(|_| !is_closed) {
                report.remark(
                    line,
                    format!("starts a reference that has no {closes} line, and may be cut short"),
                );
            }
            references.push(line, &fields, (self.date)(&fields), report)
        };
        while let Some(length) = window.next_line()? {
            let line = String::from_utf8_lossy(&window.unread()[..length]);
            // Files that were joined may keep a byte-order mark between them.
            let line = line.trim_start_matches('\u{feff}');
            match self.split(line) {
                Some((tag, _)) if Some(tag) == self.closes => close(open.take(), true, &mut file.report)?,
                Some((tag, value)) => {
                    if tag == self.opens {
                        close(open.take(), false, &mut file.report)?;
                    }
                    open.get_or_insert((window.line(), Vec::new())).1.push((tag.into(), value.trim().into()));
                }
                None if line.trim().is_empty() => {}
                None => match open.as_mut().and_then(|(_, fields)| fields.last_mut()) {
                    Some((_, value)) => value.extend([if value.is_empty() { "" } else { " " }, line.trim()]),
                    // Some programs number their references.
                    None if line.trim().trim_end_matches('.').parse::<u32>().is_ok() => {}
                    None => file.report.remark(window.line(), "belongs to no reference"),
                },
            }
            file.report.require_room(0)?;
            window.consume(length);
        }
        close(open, false, &mut file.report)?;
        references.finish(file);
        Ok(())
    }
}
