//! The documents behind a count or a mark.

use serde::{Deserialize, Serialize};

use super::{Collection, Relation, Stage};
use crate::classify::Method;
use crate::collection::{ClassId, DocumentId};
use crate::drift::Era;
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

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DocumentView {
    pub document: DocumentId,
    /// The id, or else the line in the file.
    pub name: String,
    pub date: Option<Date>,
    pub is_dated_from_text: bool,
    pub written_date: String,
    pub class: Option<ClassId>,
    pub text: String,
    /// The answer that it got in an evaluation.
    pub predicted: Option<ClassId>,
    /// What the classifier, and then the user, said of a document to label.
    pub label: Option<Label>,
    pub corrected: Option<ClassId>,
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
            Scope::All | Scope::Tested { .. } | Scope::Labelled { .. } => true,
            Scope::Undated => date.is_none(),
            Scope::UnreadableDates => collection.unreadable_dates.binary_search(&document).is_ok(),
            Scope::Unlabelled => class.is_none(),
            Scope::Empty => dataset.original(document).is_none(),
            Scope::Duplicates => dataset.is_duplicate(document),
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
            let source = &self.sources[source];
            let cell =
                |column: Option<usize>| excerpt(column.map_or("", |column| record.cell(column).trim()), 80);
            let id = cell(source.mapping.id);
            views.push(DocumentView {
                name: if id.is_empty() { format!("line {}", record.line) } else { id },
                date: self.dataset.date(documents[place]),
                document: documents[place],
                is_dated_from_text: self.is_dated_from_text(documents[place]),
                written_date: cell(source.mapping.date),
                class: self.dataset.class(documents[place]),
                text: excerpt(&source.mapping.text_of(record), LONGEST_TEXT_SHOWN),
                predicted: None,
                label: None,
                corrected: None,
            });
        });
        views
    }
}
