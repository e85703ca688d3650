//! The documents behind a count or a mark.

use serde::{Deserialize, Serialize};

use super::{Collection, Relation, Source, Stage};
use crate::classify::Method;
use crate::collection::{ClassId, DocumentId, Record};
use crate::drift::Era;
use crate::import::{DateOrigin, WrittenDate};
use crate::select::Label;
use crate::time::Date;

const LONGEST_TEXT_SHOWN: usize = 5_000;

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Selection {
    pub scope: Scope,
    /// Any of these classes, if there are some. In [`Scope::Labelled`] they are the final ones.
    pub classes: Vec<ClassId>,
    pub period: Option<Date>,
    /// Lengthens `period` up to this one, which has the same precision.
    pub until: Option<Date>,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub enum Scope {
    #[default]
    All,
    Undated,
    UnreadableDates,
    Unlabelled,
    Empty,
    Duplicates,
    StrayDates,
    /// Those whose date was found in this place, where each file is a document.
    DatedBy(DateOrigin),
    /// A mail and its attachments.
    Mail(DocumentId),
    /// The records that the amendment with this number touched, or else all that are excluded.
    Amended(Option<u32>),
    DatedFromText,
    WithExpressions,
    WithEventTime,
    /// Tied to a moment from the first date to the second, which have one precision.
    InTime(Relation, Date, Date),
    WithTerm(u32),
    /// The test documents of the last evaluation, or those given one class.
    Tested {
        method: Method,
        predicted: Option<ClassId>,
    },
    /// The documents to label, or some of them: the second file's, or else the collection's unlabelled ones.
    Labelled {
        use_input: bool,
        stage: Option<Stage>,
    },
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentPage {
    pub total: usize,
    pub offset: usize,
    pub documents: Vec<DocumentView>,
}

#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct DocumentView {
    pub document: DocumentId,
    /// The id, or else the line in the file.
    pub name: String,
    pub date: Option<Date>,
    pub is_dated_from_text: bool,
    pub written_date: String,
    pub class: Option<ClassId>,
    pub text: String,
    pub particulars: Particulars,
    /// The answer that it got in an evaluation.
    pub predicted: Option<ClassId>,
    /// What the classifier, and then the user, said of a document to label.
    pub label: Option<Label>,
    pub corrected: Option<ClassId>,
}

/// Where a document came from.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Particulars {
    pub citation: String,
    pub date_origin: Option<DateOrigin>,
    /// What a mail quotes of earlier ones.
    pub quoted: String,
    /// The mail that it is attached to, or itself if it is a mail with attachments.
    pub mail: Option<DocumentId>,
    /// Its label as written, if it is out of the collection and so has no number and no class.
    pub excluded_as: Option<String>,
}

pub(super) fn excerpt(text: &str, characters: usize) -> String {
    match text.char_indices().nth(characters) {
        Some((end, _)) => format!("{}…", &text[..end]),
        None => text.into(),
    }
}

impl Selection {
    pub fn of(scope: Scope) -> Self {
        Self { scope, ..Self::default() }
    }

    pub fn of_class(scope: Scope, class: ClassId) -> Self {
        Self { scope, classes: vec![class], ..Self::default() }
    }

    pub fn during(self, era: Era) -> Self {
        Self { period: Some(era.first), until: Some(era.last), ..self }
    }

    /// Whether a document passes, given the class to judge it by.
    pub fn admits(&self, collection: &Collection, document: DocumentId, class: Option<ClassId>) -> bool {
        let dataset = &collection.dataset;
        let date = dataset.date(document);
        let times = collection.times.borrow();
        let times = times.as_ref().map(|times| &times[document as usize]);
        let in_scope = match self.scope {
            Scope::All | Scope::Amended(_) | Scope::Tested { .. } | Scope::Labelled { .. } => true,
            Scope::Undated => date.is_none(),
            Scope::UnreadableDates => collection.unreadable_dates.binary_search(&document).is_ok(),
            Scope::Unlabelled => class.is_none(),
            Scope::Empty => dataset.original(document).is_none(),
            Scope::Duplicates => dataset.is_duplicate(document),
            Scope::StrayDates => collection.stray_dates.binary_search(&document).is_ok(),
            Scope::DatedBy(origin) => collection.date_origin(document) == Some(origin),
            Scope::Mail(mail) => collection.mail_of(document) == Some(mail),
            Scope::DatedFromText => collection.is_dated_from_text(document),
            Scope::WithExpressions => times.is_some_and(|times| times.expressions > 0),
            Scope::WithEventTime => times.is_some_and(|times| times.event.is_some()),
            Scope::InTime(relation, first, last) => times.is_some_and(|times| {
                let mut moments =
                    relation.moments(collection.published[document as usize], times, first.precision);
                moments.any(|moment| (first.moment..=last.moment).contains(&moment))
            }),
            Scope::WithTerm(term) => class.is_some() && dataset.terms(document).columns.contains(&term),
        };
        in_scope
            && (self.classes.is_empty() || class.is_some_and(|class| self.classes.contains(&class)))
            && self.period.is_none_or(|period| {
                let moments = period.moment..=self.until.unwrap_or(period).moment;
                date.is_some_and(|date| moments.contains(&date.moment_in(period.precision)))
            })
    }
}

impl Collection {
    /// The documents must ascend.
    pub fn views(&self, documents: &[DocumentId]) -> Vec<DocumentView> {
        let mut views = Vec::new();
        self.visit(documents, |place, source, record| {
            views.push(self.view(documents[place], &self.sources[source], record))
        });
        views
    }

    pub(super) fn view(&self, document: DocumentId, source: &Source, record: Record) -> DocumentView {
        let view = source.view(record);
        DocumentView {
            document,
            date: self.dataset.date(document),
            is_dated_from_text: self.is_dated_from_text(document),
            class: self.dataset.class(document),
            particulars: Particulars {
                date_origin: self.date_origin(document),
                mail: self.mail_of(document),
                excluded_as: None,
                ..view.particulars
            },
            ..view
        }
    }

    /// The table that holds a document, as it is on the shelf, the id of its first row, and the document's row in it.
    fn shelved(&self, document: DocumentId) -> Option<(&Source, u32, u32)> {
        let record = self.records[document as usize];
        let table = self.shelf.first_records.partition_point(|&first| first <= record).checked_sub(1)?;
        let first = self.shelf.first_records[table];
        Some((&self.shelf.sources[table], first, record - first))
    }

    /// Where its publication date came from, unless that is simply a column.
    pub fn date_origin(&self, document: DocumentId) -> Option<DateOrigin> {
        self.published[document as usize]?;
        if self.is_dated_by_user(document) {
            return Some(DateOrigin::User);
        }
        let (source, _, row) = self.shelved(document)?;
        source.file.date_origin(row as usize, source.mapping.date?)
    }

    fn mail_of(&self, document: DocumentId) -> Option<DocumentId> {
        let (source, first, row) = self.shelved(document)?;
        let attachments = &source.file.provenance.attachments;
        let &(attachment, mail) =
            attachments.get(attachments.partition_point(|&(attachment, _)| attachment < row))?;
        self.document_at(first + mail).filter(|_| row == attachment || row == mail)
    }
}

impl Source {
    /// A row as its file has it, whether or not it is in the collection.
    pub(super) fn view(&self, record: Record) -> DocumentView {
        let cell = |column: Option<usize>, most| {
            excerpt(column.map_or("", |column| record.cell(column).trim()), most)
        };
        let (mapping, citation) = (&self.mapping, self.citation(record));
        let name = match cell(mapping.id, 80) {
            _ if mapping.id.is_some() && mapping.id == self.file.provenance.file => citation.clone(),
            id if id.is_empty() && self.file.provenance.file.is_some() => citation.clone(),
            id if id.is_empty() => format!("{} {}", self.file.report.numbering, record.line),
            id => id,
        };
        DocumentView {
            name,
            date: WrittenDate::typed(&cell(mapping.date, 80)).ok().flatten(),
            written_date: cell(mapping.date, 80),
            text: excerpt(&mapping.text_of(record), LONGEST_TEXT_SHOWN),
            particulars: Particulars {
                citation,
                quoted: cell(mapping.quoted, LONGEST_TEXT_SHOWN),
                excluded_as: Some(cell(mapping.label, 80)),
                ..Particulars::default()
            },
            ..DocumentView::default()
        }
    }
}
