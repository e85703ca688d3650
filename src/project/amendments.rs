//! Changes that the user makes to a collection, each of which can be undone. The files stay as they were.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::shelf::RecordId;
use super::{Collection, Scope, Selection, Shelf};
use crate::collection::{ClassId, DocumentId, Labels};
use crate::error::{Error, Result};
use crate::import::{DateOrigin, WrittenDate};
use crate::text::Vocabulary;
use crate::time::Date;

/// Documents with a fault that may be a reason to leave them out.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Flaw {
    Duplicates,
    Empty,
    Undated,
    Unlabelled,
    StrayDates,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Group {
    Flawed(Flaw),
    DatedBy(DateOrigin),
    Class(ClassId),
    /// The classes with fewer documents than this.
    RareClasses(u32),
    Document(DocumentId),
}

/// What the user asks for, in terms of the collection as it now is.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Amend {
    Exclude(Group),
    /// Gives the classes of a group one name, which may be that of another class.
    Merge(Group, String),
    /// An empty date leaves the documents undated.
    SetDate(Group, String),
    /// Replaces the given labels of documents, which must ascend.
    Relabel(Vec<(DocumentId, String)>),
    /// The amendment with this number.
    Undo(u32),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Amendment {
    /// It stays the same when another is undone.
    pub number: u32,
    pub description: String,
    pub effect: Effect,
    /// Those that it touched when it was made, ascending.
    pub records: Vec<RecordId>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum Effect {
    Exclude,
    Merge {
        labels: Vec<String>,
        into: String,
    },
    SetDate(Option<Date>),
    /// A label for each of the amendment's records.
    Relabel(Vec<String>),
}

impl Flaw {
    pub fn scope(self) -> Scope {
        match self {
            Self::Duplicates => Scope::Duplicates,
            Self::Empty => Scope::Empty,
            Self::Undated => Scope::Undated,
            Self::Unlabelled => Scope::Unlabelled,
            Self::StrayDates => Scope::StrayDates,
        }
    }

    pub fn in_words(self) -> &'static str {
        match self {
            Self::Duplicates => "the duplicates",
            Self::Empty => "the documents with no words",
            Self::Undated => "the undated documents",
            Self::Unlabelled => "the unlabelled documents",
            Self::StrayDates => "the documents with stray dates",
        }
    }
}

impl Collection {
    /// The shelf of the collection that this one would become.
    pub fn amended(&self, amend: Amend) -> Result<Shelf> {
        let mut shelf = self.shelf();
        let (group, effect, description) = match amend {
            Amend::Undo(number) => {
                shelf.amendments.retain(|amendment| amendment.number != number);
                return Ok(shelf);
            }
            Amend::Relabel(labelled) => {
                let (documents, labels): (Vec<DocumentId>, _) = labelled.into_iter().unzip();
                let records = documents.iter().map(|&document| self.records.get(document as usize).copied());
                let records = records.collect::<Option<_>>().ok_or(Error::StaleResults)?;
                shelf.amend("Replaced given labels with yours".into(), Effect::Relabel(labels), records);
                return Ok(shelf);
            }
            Amend::Exclude(group) => {
                let description = format!("Excluded {}", self.describe(&group)?);
                (group, Effect::Exclude, description)
            }
            Amend::Merge(group, into) => {
                let into =
                    Some(into.trim().to_owned()).filter(|name| !name.is_empty()).ok_or(Error::NoClassName)?;
                let description = format!("Merged {} into “{into}”", self.describe(&group)?);
                let labels =
                    self.classes_in(&group).iter().map(|class| self.classes[class.index()].clone()).collect();
                (group, Effect::Merge { labels, into }, description)
            }
            Amend::SetDate(group, written) => {
                let (date, whom) = (WrittenDate::typed(&written)?, self.describe(&group)?);
                let description = date.map_or(format!("Took the date from {whom}"), |date| {
                    format!("Dated {whom} {}", date.in_words())
                });
                (group, Effect::SetDate(date), description)
            }
        };
        let records = self.members(&group).map(|document| self.records[document as usize]).collect();
        shelf.amend(description, effect, records);
        Ok(shelf)
    }

    fn describe(&self, group: &Group) -> Result<String> {
        Ok(match *group {
            Group::Flawed(flaw) => flaw.in_words().into(),
            Group::DatedBy(origin) => format!("the documents dated by the {origin}"),
            Group::Class(class) => {
                format!("the class “{}”", self.classes.get(class.index()).ok_or(Error::StaleResults)?)
            }
            Group::RareClasses(size) => format!("the classes with fewer than {size} documents"),
            Group::Document(document) if self.dataset.documents().contains(&document) => {
                self.views(&[document]).remove(0).particulars.citation
            }
            Group::Document(_) => return Err(Error::StaleResults),
        })
    }

    /// Ascending.
    fn classes_in(&self, group: &Group) -> Vec<ClassId> {
        match *group {
            Group::Class(class) => vec![class],
            Group::RareClasses(least) => {
                let sizes = (0..).map(ClassId).zip(self.dataset.class_sizes(self.dataset.documents()));
                sizes.filter(|&(_, size)| size < least).map(|(class, _)| class).collect()
            }
            Group::Flawed(_) | Group::DatedBy(_) | Group::Document(_) => Vec::new(),
        }
    }

    fn members(&self, group: &Group) -> impl Iterator<Item = DocumentId> {
        let classes = self.classes_in(group);
        self.dataset.documents().filter(move |&document| {
            let class = self.dataset.class(document);
            match *group {
                Group::Flawed(flaw) => Selection::of(flaw.scope()).admits(self, document, class),
                Group::DatedBy(origin) => self.date_origin(document) == Some(origin),
                Group::Document(only) => document == only,
                Group::Class(_) | Group::RareClasses(_) => {
                    class.is_some_and(|class| classes.binary_search(&class).is_ok())
                }
            }
        })
    }

    pub(super) fn document_at(&self, record: RecordId) -> Option<DocumentId> {
        self.records.binary_search(&record).ok().map(|document| document as DocumentId)
    }

    pub(super) fn is_dated_by_user(&self, document: DocumentId) -> bool {
        self.shelf
            .dates_set()
            .any(|(records, _)| records.binary_search(&self.records[document as usize]).is_ok())
    }

    pub(super) fn is_relabelled(&self, document: DocumentId) -> bool {
        self.shelf.amendments.iter().any(|amendment| {
            matches!(amendment.effect, Effect::Relabel(_))
                && amendment.records.binary_search(&self.records[document as usize]).is_ok()
        })
    }

    /// The shelf with the corrections on it, from which a changed collection can be made.
    pub fn shelf(&self) -> Shelf {
        let mut shelf = Shelf { event_edits: self.event_edits.borrow().clone(), ..self.shelf.clone() };
        shelf.corrections.extend(
            self.corrections.iter().map(|(&document, made)| (self.records[document as usize], made.clone())),
        );
        shelf
    }
}

impl Shelf {
    fn amend(&mut self, description: String, effect: Effect, records: Vec<RecordId>) {
        if !records.is_empty() {
            let number = self.amendments.last().map_or(0, |last| last.number + 1);
            self.amendments.push(Amendment { number, description, effect, records });
        }
    }

    pub(super) fn dates_set(&self) -> impl Iterator<Item = (&[RecordId], Option<Date>)> {
        self.amendments.iter().filter_map(|amendment| match amendment.effect {
            Effect::SetDate(date) => Some((amendment.records.as_slice(), date)),
            _ => None,
        })
    }

    pub(super) fn merge(&self, labels: Labels) -> Labels {
        self.amendments.iter().fold(labels, |all, amendment| match &amendment.effect {
            Effect::Merge { labels, into } => all.renamed(labels, into),
            Effect::Relabel(labels) => self.relabelled(all, &amendment.records, labels),
            _ => all,
        })
    }

    fn relabelled(&self, old: Labels, records: &[RecordId], labels: &[String]) -> Labels {
        let mut spellings = Vocabulary::default();
        let written = self.records_in_use().zip(&old.classes).map(|(record, class)| {
            let given = || class.map_or("", |class| &old.names[class.index()]);
            let label = records.binary_search(&record).ok().and_then(|place| labels.get(place));
            spellings.insert_full(label.map_or_else(given, String::as_str).into()).0 as u32
        });
        let written: Vec<u32> = written.collect();
        Labels { merged: old.merged, ..Labels::new(&spellings, &written) }
    }
}
