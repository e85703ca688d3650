use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use super::shelf::RecordId;
use super::{Corrections, Dating, DocumentTimes, Shelf};
use crate::collection::{Dataset, DocumentId, MAX_CLASSES, Record, Table};
use crate::error::{Error, Result};
use crate::events::Edit;
use crate::import::{ColumnChoices, DateOrder, Imported, Mapping};
use crate::review::RowKey;
use crate::text::{Counts, Key, Language, Sparse, TermKeys, TextOptions};
use crate::time::{Date, Unit};

/// A file and the way its columns are read.
#[derive(Clone)]
pub struct Source {
    pub file: Arc<Imported>,
    pub mapping: Mapping,
}

/// The documents of one or more files. It never changes: another reading makes another collection.
#[derive(Clone)]
pub struct Collection {
    /// The tables in use, without their excluded rows.
    pub sources: Vec<Source>,
    pub(super) shelf: Shelf,
    /// For each document, its row on the shelf.
    pub(super) records: Arc<Vec<RecordId>>,
    /// The terms of what each mail quotes, for the mails that quote something.
    pub(super) quoted: Arc<Vec<(DocumentId, Vec<u32>)>>,
    /// As the user set them.
    pub text_options: TextOptions,
    pub language: Language,
    pub dataset: Arc<Dataset>,
    pub classes: Vec<String>,
    pub merged_classes: Vec<String>,
    /// A readable word for each term.
    pub spellings: Vec<String>,
    pub natural_unit: Unit,
    /// Undated documents whose date cell is not empty.
    pub unreadable_dates: Vec<DocumentId>,
    /// Documents dated very far from the rest.
    pub stray_dates: Vec<DocumentId>,
    /// For each source, why the order of its dates cannot be told.
    pub date_doubts: Vec<Option<String>>,
    /// The dates of the date column. The dataset's are these or those of the texts, by `dating`.
    pub published: Vec<Option<Date>>,
    pub dating: Dating,
    pub corrections: BTreeMap<DocumentId, Corrections>,
    /// They name rows of the shelf rather than documents, and so outlast exclusions.
    pub(super) event_edits: RefCell<Vec<Edit>>,
    /// Kept from the first time that they are needed.
    pub times: RefCell<Option<Rc<Vec<DocumentTimes>>>>,
    pub(super) row_keys: OnceCell<Vec<RowKey>>,
    pub(super) order_evidence: (u32, u32),
    pub(super) terms: TermKeys,
}

impl Collection {
    pub(super) fn term_named(&self, term: Key) -> Option<u32> {
        self.terms.get_index_of(&term).map(|term| term as u32)
    }

    /// Refuses while the user has yet to say how a file is to be read.
    pub fn require_settled(&self) -> Result<()> {
        for (source, doubt) in self.sources.iter().zip(&self.date_doubts) {
            let name = &source.file.report.title();
            if source.mapping.text.is_empty() {
                return Err(Error::NoTextColumn.in_file(name));
            }
            if let (Some(column), Some(evidence)) = (source.mapping.date, doubt) {
                let column = source.file.table.columns[column].clone();
                return Err(Error::AmbiguousDates { column, evidence: evidence.clone() }.in_file(name));
            }
        }
        Ok(())
    }

    /// The documents to learn from, if a classifier can be learned from them.
    pub fn examples(&self) -> Result<Vec<DocumentId>> {
        self.require_settled()?;
        learnable(&self.dataset, &self.classes)
    }

    /// This collection's dataset, followed by another's documents with no labels. Their new terms come after ours.
    pub fn followed_by(&self, other: &Self) -> Dataset {
        let mut dataset = Dataset::clone(&self.dataset);
        let mut new_terms = self.terms.len() as u32..;
        let terms = other.terms.iter().filter_map(|&term| self.term_named(term).or_else(|| new_terms.next()));
        dataset.counts.append(&other.dataset.counts, &terms.collect::<Vec<_>>());
        dataset.term_count = new_terms.start as usize;
        dataset.wording.append(&other.dataset.wording);
        dataset.dates.extend(&other.dataset.dates);
        dataset.classes.resize(dataset.dates.len(), None);
        let offset = self.dataset.documents().end;
        dataset.originals.extend(other.dataset.originals.iter().map(|&original| Some(original? + offset)));
        dataset
    }

    /// Visits the rows of the given documents, which must ascend, each with its place among them
    /// and the number of its source.
    pub fn visit(&self, documents: &[DocumentId], visit: impl FnMut(usize, usize, Record)) {
        visit_rows(&self.sources, documents, visit);
    }

    /// The terms to search by: a document's own, and once each those that it only quotes.
    pub fn searchable_counts(&self) -> Counts {
        if self.quoted.is_empty() {
            return self.dataset.counts.clone();
        }
        let (mut counts, mut quoted) = (Sparse::default(), self.quoted.iter().peekable());
        for (document, own) in (0..).zip(self.dataset.counts.rows()) {
            let more =
                quoted.next_if(|(quoting, _)| *quoting == document).map_or(&[][..], |(_, terms)| terms);
            let has: foldhash::HashSet<&u32> = own.columns.iter().filter(|_| !more.is_empty()).collect();
            let more = more.iter().filter(|term| !has.contains(term)).map(|&term| (term, 1));
            counts.push_row(own.iter().map(|(term, count)| (term as u32, count)).chain(more));
        }
        counts.into()
    }
}

/// Visits rows by their ascending numbers across the sources.
pub(crate) fn visit_rows(sources: &[Source], documents: &[u32], mut visit: impl FnMut(usize, usize, Record)) {
    let (mut first, mut place) = (0, 0);
    for (index, source) in sources.iter().enumerate() {
        let end = first + source.file.table.rows;
        let rows = documents[place..]
            .iter()
            .map(|&document| document as usize)
            .take_while(|&document| document < end);
        source.file.table.visit(rows.map(|document| document - first), |record| {
            visit(place, index, record);
            place += 1;
        });
        first = end;
    }
}

pub(super) fn learnable(dataset: &Dataset, classes: &[String]) -> Result<Vec<DocumentId>> {
    if classes.len() > MAX_CLASSES {
        return Err(Error::too_large(
            format!("The number of different labels, {},", classes.len()),
            MAX_CLASSES,
        ));
    }
    let examples = dataset.examples();
    let first = dataset.gold(*examples.first().ok_or(Error::NoLabels)?);
    if examples.iter().all(|&document| dataset.gold(document) == first) {
        return Err(Error::OneClass(classes[first.index()].clone()));
    }
    Ok(examples)
}

impl Table {
    /// The column with the name of another file's. Those with no header are named by their place,
    /// which says nothing across files.
    pub(super) fn column_like(&self, name: &str) -> Option<usize> {
        self.column_named(name).filter(|_| !name.starts_with("column "))
    }
}

impl Source {
    /// How to read a file that is to be labelled: by our own columns where it has them, and else
    /// by guess. Its labels, if it has any, are not read.
    pub fn choices_for(&self, other: &Table, date_order: Option<DateOrder>) -> ColumnChoices {
        let is_shared = |name: &String| other.column_like(name).is_some();
        let shared = |column: usize| Some(self.file.table.columns[column].clone()).filter(is_shared);
        ColumnChoices {
            text: self
                .mapping
                .text
                .iter()
                .map(|&column| shared(column))
                .collect::<Option<_>>()
                .unwrap_or_default(),
            date: self.mapping.date.and_then(shared),
            label: Some(String::new()),
            id: self.mapping.id.and_then(shared),
            date_order,
            sheets: Vec::new(),
        }
    }

    /// Some texts from all over the file, to tell its language by.
    pub fn sample_texts(&self) -> Vec<String> {
        let mut texts = Vec::new();
        self.file
            .table
            .visit_sample(|record| texts.push(self.mapping.text_of(record).chars().take(600).collect()));
        texts
    }
}
