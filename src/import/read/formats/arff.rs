//! Weka's ARFF, dense or sparse. Where it holds word counts instead of a text, they become one.

use std::io::Read;

use super::{Format, Reader};
use crate::collection::TableBuilder;
use crate::error::{Error, Result};
use crate::import::column_names::{Role, claim_of};
use crate::import::read::grid::require_narrow;
use crate::import::read::opening::Opening;
use crate::import::read::window::Window;
use crate::import::{DateOrder, Imported};

pub const FORMAT: Format = Format { name: "ARFF", recognises, reader: Reader::Table(read) };

/// The most times that a word is written out for its count.
const MOST_REPEATS: f64 = 100.0;

fn keyword<'a>(line: &'a str, keyword: &str) -> Option<&'a str> {
    line.split_at_checked(keyword.len())
        .filter(|(start, _)| start.eq_ignore_ascii_case(keyword))
        .map(|(_, rest)| rest)
}

fn recognises(opening: &Opening) -> bool {
    let mut lines = opening.lines().map(str::trim_start).filter(|line| !line.starts_with('%'));
    lines.next().is_some_and(|line| keyword(line, "@relation").is_some())
}

#[derive(PartialEq)]
enum Kind {
    Number,
    Text,
    /// With its first value, which is what a sparse row leaves out.
    Nominal(String),
    Date(Option<DateOrder>),
}

struct Attribute {
    name: String,
    kind: Kind,
}

impl Attribute {
    fn read(mut line: &str) -> Option<Self> {
        let name = take_value(&mut line, &[' ', '\t', '{'])?;
        let declared = line.trim_start();
        let kind = if let Some(mut values) = declared.strip_prefix('{') {
            Kind::Nominal(take_value(&mut values, &[',', '}'])?)
        } else if let Some(pattern) = keyword(declared, "date") {
            Kind::Date(match pattern.chars().find(|letter| "yMd".contains(*letter)) {
                Some('d') => Some(DateOrder::DayFirst),
                Some('M') => Some(DateOrder::MonthFirst),
                first => first.map(|_| DateOrder::YearFirst),
            })
        } else if keyword(declared, "string").is_some() {
            Kind::Text
        } else {
            Kind::Number
        };
        Some(Self { name, kind })
    }

    fn could_be_a_word(&self) -> bool {
        self.kind == Kind::Number && claim_of(&self.name).is_none_or(|claim| claim.role == Role::Text)
    }
}

/// Takes one value, quoted or bare, from the start. `None` if its quote is never closed.
fn take_value(rest: &mut &str, ends: &[char]) -> Option<String> {
    let start = rest.trim_start();
    let Some(quote) = start.chars().next().filter(|first| matches!(first, '\'' | '"')) else {
        let (value, after) = start.split_at(start.find(ends).unwrap_or(start.len()));
        *rest = after;
        return Some(if value.trim_end() == "?" { String::new() } else { value.trim_end().into() });
    };
    let (mut letters, mut value) = (start[1..].chars(), String::new());
    loop {
        value.push(match letters.next()? {
            letter if letter == quote => break,
            '\\' => match letters.next()? {
                'n' => '\n',
                'r' => '\r',
                't' => '\t',
                other => other,
            },
            letter => letter,
        });
    }
    *rest = letters.as_str();
    Some(value)
}

/// A row's values, each with the number of its attribute.
fn values(line: &str, attributes: usize) -> std::result::Result<Vec<(usize, String)>, String> {
    let sparse = line.strip_prefix('{');
    let ends: &[char] = if sparse.is_some() { &[',', '}'] } else { &[',', '\t', '%'] };
    let (mut rest, mut values) = (sparse.unwrap_or(line), Vec::new());
    while !(sparse.is_some() && rest.trim_start().starts_with('}')) {
        let index = match sparse {
            Some(_) => take_value(&mut rest, &[' ', '\t']).and_then(|index| index.parse().ok()),
            None => Some(values.len()),
        };
        let value = take_value(&mut rest, ends).ok_or("has a quote that is never closed")?;
        match index.filter(|&index| index < attributes) {
            Some(index) => values.push((index, value)),
            // A row may end with its weight, in braces.
            None if sparse.is_none() && value.starts_with('{') => break,
            None => return Err(format!("has a value that belongs to none of the {attributes} attributes")),
        }
        let after = rest.trim_start();
        if after.is_empty() || after.starts_with('%') {
            break;
        }
        rest = after.strip_prefix(',').unwrap_or(after);
    }
    match values.len() {
        found if sparse.is_none() && found < attributes => {
            Err(format!("has {found} values, but there are {attributes} attributes"))
        }
        _ => Ok(values),
    }
}

fn next_line(window: &mut Window<impl Read>) -> Result<Option<(u32, String)>> {
    while let Some(length) = window.next_line()? {
        let (number, line) =
            (window.line(), String::from_utf8_lossy(&window.unread()[..length]).trim().to_owned());
        window.consume(length);
        if !line.is_empty() && !line.starts_with('%') {
            return Ok(Some((number, line)));
        }
    }
    Ok(None)
}

fn read_header(window: &mut Window<impl Read>) -> Result<Vec<Attribute>> {
    let mut attributes = Vec::new();
    while let Some((number, line)) = next_line(window)?.filter(|(_, line)| keyword(line, "@data").is_none()) {
        if let Some(declaration) = keyword(&line, "@attribute") {
            let unclosed =
                || Error::NoReadableRows(format!("line {number} has a quote that is never closed."));
            attributes.push(Attribute::read(declaration).ok_or_else(unclosed)?);
        }
    }
    Ok(attributes)
}

fn read(text: &mut dyn Read, _: &str, file: &mut Imported) -> Result<()> {
    let mut window = Window::new(text);
    let attributes = read_header(&mut window)?;
    let is_text = |attribute: &&Attribute| {
        attribute.kind == Kind::Text && claim_of(&attribute.name).is_none_or(|claim| claim.role == Role::Text)
    };
    let holds_counts = !attributes.iter().any(|attribute| is_text(&attribute));
    let (mut kept, mut columns) = (Vec::new(), Vec::new());
    for attribute in &attributes {
        columns.push((!(holds_counts && attribute.could_be_a_word())).then_some(kept.len()));
        kept.extend(columns[columns.len() - 1].map(|_| attribute));
    }
    require_narrow(kept.len())?;
    let mut table = TableBuilder::default();
    while let Some((number, line)) = next_line(&mut window)? {
        match values(&line, attributes.len()) {
            Ok(values) => {
                let mut cells: Vec<String> = kept.iter().map(|attribute| left_out(&attribute.kind)).collect();
                let mut words = String::new();
                for (index, value) in values {
                    match columns[index] {
                        Some(column) => cells[column] = value,
                        None => {
                            let count = value.parse().unwrap_or(0.0f64).ceil().clamp(0.0, MOST_REPEATS);
                            words += &format!("{} ", attributes[index].name).repeat(count as usize);
                        }
                    }
                }
                table.push(
                    number,
                    cells.iter().map(String::as_str).chain(holds_counts.then_some(words.trim_end())),
                );
            }
            Err(reason) => file.report.skip(number, reason),
        }
        file.report.require_room(table.rows())?;
    }
    give_hints(&kept, holds_counts, file);
    let names = kept.iter().map(|attribute| attribute.name.clone());
    file.table = table.finish(names.chain(file.hints.text.clone()).collect());
    Ok(())
}

fn left_out(kind: &Kind) -> String {
    match kind {
        Kind::Nominal(first) => first.clone(),
        Kind::Number => "0".into(),
        Kind::Text | Kind::Date(_) => String::new(),
    }
}

/// By Weka's custom the class is the last nominal attribute, unless another is named as one.
fn give_hints(attributes: &[&Attribute], holds_counts: bool, file: &mut Imported) {
    let nominal = attributes.iter().filter(|attribute| matches!(attribute.kind, Kind::Nominal(_)));
    let label = nominal.filter_map(|attribute| match claim_of(&attribute.name) {
        Some(claim) => (claim.role == Role::Label).then_some((true, attribute)),
        None => Some((false, attribute)),
    });
    file.hints.label =
        label.max_by_key(|&(is_named, _)| is_named).map(|(_, attribute)| attribute.name.clone());
    file.hints.text.extend(holds_counts.then(|| "counted words".into()));
    for attribute in attributes.iter().rev() {
        if let Kind::Date(order) = attribute.kind {
            (file.hints.date, file.hints.date_order) = (Some(attribute.name.clone()), order);
        }
    }
}
