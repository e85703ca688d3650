//! Which column is the text, the date, the label and the id?

use std::borrow::Cow;
use std::collections::BTreeSet;

use serde::{Deserialize, Serialize};

use super::column_names::{Claim, Role, claim_of};
use super::{DateOrder, Imported, WrittenDate};
use crate::collection::{Record, Table};
use crate::error::{Error, Result};
use crate::text::fold;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Mapping {
    /// Joined, in this order.
    pub text: Vec<usize>,
    pub date: Option<usize>,
    pub label: Option<usize>,
    pub id: Option<usize>,
    /// Each document's language, for reading its time expressions.
    pub language: Option<usize>,
    /// What a mail quotes of earlier ones, which is searched but is no part of its text.
    pub quoted: Option<usize>,
    /// Told from the data when not given.
    pub date_order: Option<DateOrder>,
    /// The whole table is out of the collection, as a workbook's other sheets are.
    pub is_left_out: bool,
}

/// Columns that the user names. The others are guessed, and an empty name means "none".
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct ColumnChoices {
    pub text: Vec<String>,
    pub date: Option<String>,
    pub label: Option<String>,
    pub id: Option<String>,
    pub date_order: Option<DateOrder>,
    /// The sheets to read, of the workbooks that have them.
    pub sheets: Vec<String>,
}

impl ColumnChoices {
    /// Refuses a name that none of the tables has. One that only some have applies to those.
    pub fn check(&self, files: &[Imported]) -> Result<()> {
        let Some(first) = files.first() else { return Ok(()) };
        let mut names = self.text.iter().chain([&self.date, &self.label, &self.id].into_iter().flatten());
        let is_known =
            |name: &str| name.is_empty() || files.iter().any(|file| file.table.column_named(name).is_some());
        if let Some(name) = names.find(|name| !is_known(name)) {
            let columns = first.table.columns.join(", ");
            return Err(Error::NoSuchColumn { name: name.clone(), columns }.in_file(&first.report.title()));
        }
        let sheets: Vec<&str> = files.iter().filter_map(|file| file.report.sheet.as_deref()).collect();
        match self.sheets.iter().find(|name| !sheets.iter().any(|sheet| fold(sheet) == fold(name))) {
            Some(name) if !sheets.is_empty() => {
                Err(Error::NoSuchSheet { name: name.clone(), sheets: sheets.join(", ") })
            }
            _ => Ok(()),
        }
    }

    /// Those that a table has, and for the other roles what its format says.
    fn within(&self, file: &Imported) -> Self {
        let has = |name: &&String| name.is_empty() || file.table.column_named(name).is_some();
        let either = |own: &Option<String>, hint: &Option<String>| {
            own.as_ref().filter(has).or(hint.as_ref().filter(has)).cloned()
        };
        let texts = |names: &[String]| {
            names.iter().filter(|name| has(name) && !name.is_empty()).cloned().collect::<Vec<_>>()
        };
        let hints = &file.hints;
        Self {
            text: Some(texts(&self.text)).filter(|own| !own.is_empty()).unwrap_or_else(|| texts(&hints.text)),
            date: either(&self.date, &hints.date),
            label: either(&self.label, &hints.label),
            id: either(&self.id, &hints.id),
            date_order: self.date_order.or(hints.date_order),
            sheets: Vec::new(),
        }
    }
}

impl Table {
    pub fn column_named(&self, name: &str) -> Option<usize> {
        let exact = self.columns.iter().position(|column| column == name);
        exact.or_else(|| self.columns.iter().position(|column| fold(column) == fold(name.trim())))
    }
}

impl Mapping {
    pub fn guess(file: &Imported, choices: &ColumnChoices) -> Self {
        let (table, choices) = (&file.table, choices.within(file));
        let chosen =
            |name: &Option<String>| table.column_named(name.as_ref().filter(|name| !name.is_empty())?);
        let mut mapping = Self {
            text: choices.text.iter().filter_map(|name| table.column_named(name)).collect(),
            date: chosen(&choices.date),
            label: chosen(&choices.label),
            id: chosen(&choices.id),
            language: ["lang", "language", "idioma"].iter().find_map(|name| table.column_named(name)),
            quoted: file.provenance.quoted,
            date_order: choices.date_order,
            is_left_out: false,
        };
        let mut free = Profile::of_columns(table);
        free.retain(|profile| !mapping.uses(profile.column));

        // Names come first, so that no column is taken for its content from the role it is named for.
        if mapping.text.is_empty() {
            mapping.text = named_texts(&mut free);
        }
        if choices.id.is_none() {
            mapping.id = take(&mut free, |profile| {
                profile.rank_as(Role::Id).filter(|&rank| rank == 0 || profile.is_unique())
            });
        }
        if choices.date.is_none() {
            mapping.date = take(&mut free, |profile| {
                profile.rank_as(Role::Date).filter(|&rank| rank == 0 || profile.holds_dates())
            });
        }
        if choices.label.is_none() {
            mapping.label = take(&mut free, |profile| {
                profile.rank_as(Role::Label).filter(|&rank| rank == 0 || !profile.is_prose())
            });
        }
        free.retain(|profile| Some(profile.column) != mapping.language);
        if mapping.text.is_empty() {
            mapping.text.extend(take(&mut free, |profile| {
                (profile.letters > 0).then_some(usize::MAX - profile.letters)
            }));
        }
        if mapping.date.is_none() && choices.date.is_none() {
            mapping.date =
                take(&mut free, |profile| (profile.plain_dates * 10 > profile.filled * 9).then_some(0));
        }
        if mapping.label.is_none() && choices.label.is_none() {
            mapping.label = take(&mut free, |profile| profile.could_be_labels().then_some(0));
        }
        if mapping.id.is_none() && choices.id.is_none() {
            mapping.id = take(&mut free, |profile| {
                (profile.column == 0 && profile.is_unique() && !profile.is_prose()).then_some(0)
            });
        }
        mapping
    }

    fn uses(&self, column: usize) -> bool {
        self.text.contains(&column) || [self.date, self.label, self.id].contains(&Some(column))
    }

    pub fn text_of<'a>(&self, record: Record<'a>) -> Cow<'a, str> {
        match self.text[..] {
            [column] => record.cell(column).into(),
            _ => self.text.iter().map(|&column| record.cell(column)).collect::<Vec<_>>().join("\n").into(),
        }
    }
}

/// Removes and gives the column with the lowest rank, the leftmost of equals.
fn take(free: &mut Vec<Profile>, rank: impl Fn(&Profile) -> Option<usize>) -> Option<usize> {
    let (_, place) =
        free.iter().zip(0..).filter_map(|(profile, place)| Some((rank(profile)?, place))).min()?;
    Some(free.remove(place).column)
}

/// The column named "text" alone, or else all that are named as text: a title and an abstract.
fn named_texts(free: &mut Vec<Profile>) -> Vec<usize> {
    if let Some(column) = take(free, |profile| profile.rank_as(Role::Text).filter(|&rank| rank < 3)) {
        return vec![column];
    }
    let is_text = |profile: &mut Profile| {
        profile.claim.is_some_and(|claim| claim.role == Role::Text && (claim.exact || profile.is_prose()))
    };
    free.extract_if(.., is_text).map(|profile| profile.column).collect()
}

/// What a sample of a column's cells looks like.
#[derive(Default)]
struct Profile {
    column: usize,
    claim: Option<Claim>,
    filled: usize,
    letters: usize,
    words: usize,
    dates: usize,
    /// Dates that could not as well be counts or codes.
    plain_dates: usize,
    distinct: BTreeSet<u64>,
}

impl Profile {
    fn of_columns(table: &Table) -> Vec<Self> {
        let named = table.columns.iter().enumerate();
        let mut profiles: Vec<Self> =
            named.map(|(column, name)| Self { column, claim: claim_of(name), ..Self::default() }).collect();
        table.visit_sample(|record| {
            profiles.iter_mut().for_each(|profile| profile.add(record.cell(profile.column).trim()))
        });
        profiles
    }

    fn add(&mut self, cell: &str) {
        if cell.is_empty() {
            return;
        }
        let cell = &cell[..cell.floor_char_boundary(2000)];
        let is_date = WrittenDate::read(cell).is_date();
        let is_plain = cell.parse::<f64>().map_or(true, |number| (1800.0..2100.0).contains(&number));
        self.filled += 1;
        self.letters += cell.chars().filter(|c| c.is_alphabetic()).count();
        self.words += cell.split_whitespace().count();
        self.dates += usize::from(is_date);
        self.plain_dates += usize::from(is_date && is_plain);
        self.distinct.insert(xxhash_rust::xxh3::xxh3_64(cell.to_lowercase().as_bytes()));
    }

    fn rank_as(&self, role: Role) -> Option<usize> {
        self.claim.filter(|claim| claim.role == role).map(|claim| claim.rank)
    }

    fn is_unique(&self) -> bool {
        self.filled > 0 && self.distinct.len() == self.filled
    }

    fn holds_dates(&self) -> bool {
        self.dates * 2 > self.filled
    }

    fn is_prose(&self) -> bool {
        self.words > self.filled * 3 && self.distinct.len() * 2 > self.filled
    }

    fn could_be_labels(&self) -> bool {
        let named_otherwise = self.claim.is_some_and(|claim| claim.role == Role::Date);
        self.distinct.len() >= 2
            && self.distinct.len() * 2 <= self.filled
            && self.plain_dates * 2 < self.filled
            && !named_otherwise
    }
}
