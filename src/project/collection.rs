use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use foldhash::HashMap;

use super::account::stray_dates;
use super::shelf::RecordId;
use super::{Corrections, Dating, DocumentTimes, InUse, Parsed, Shelf};
use crate::collection::{Dataset, DocumentId, Labels, MAX_CLASSES, Record, Table};
use crate::error::{Error, Result};
use crate::events::Edit;
use crate::import::{ColumnChoices, DateColumn, DateOrder, Imported, Mapping, WrittenDate};
use crate::review::RowKey;
use crate::text::{Language, Sparse, TextOptions, Vocabulary};
use crate::time::{Date, Unit, choose_unit};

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
    quoted: Arc<Vec<(DocumentId, Vec<u32>)>>,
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
    pub(super) vocabulary: Vocabulary,
}

impl Collection {
    /// Joins the parsed runs of each source, which must be in order.
    pub fn assemble(
        mut shelf: Shelf,
        InUse { sources, records }: InUse,
        runs: Vec<Vec<Parsed>>,
        text_options: TextOptions,
        language: Language,
    ) -> Self {
        let (mut dataset, mut all_counts, mut order_evidence) =
            (Dataset::default(), Sparse::default(), (0, 0));
        let (mut vocabulary, mut spellings) = (Vocabulary::default(), Vec::new());
        let (mut label_spellings, mut labels) = (Vocabulary::default(), Vec::new());
        let mut first_with_text: HashMap<u64, DocumentId> = HashMap::default();
        let (mut unreadable_dates, mut date_doubts, mut quotes) = (Vec::new(), Vec::new(), Vec::new());
        let mut number_terms = |terms: Vec<String>, words: Vec<String>| -> Vec<u32> {
            let numbered = terms.into_iter().zip(words).map(|(term, spelling)| {
                let (term, is_new) = vocabulary.insert_full(term);
                spellings.extend(is_new.then_some(spelling));
                term as u32
            });
            numbered.collect()
        };
        for (source, runs) in sources.iter().zip(runs) {
            let mut written = Vec::new();
            for run in runs {
                let terms = number_terms(run.text.terms, run.text.spellings);
                quotes.push((dataset.originals.len() as DocumentId, run.quoted));
                for (counts, fingerprint) in run.text.counts.rows().zip(run.text.fingerprints) {
                    let document = dataset.originals.len() as DocumentId;
                    all_counts.push_row(counts.iter().map(|(term, count)| (terms[term], count)));
                    dataset
                        .originals
                        .push(fingerprint.map(|text| *first_with_text.entry(text).or_insert(document)));
                }
                dataset.wording.push(Arc::new(run.text.wording));
                let places: Vec<u32> = run
                    .label_spellings
                    .into_iter()
                    .map(|label| label_spellings.insert_full(label).0 as u32)
                    .collect();
                labels.extend(run.labels.iter().map(|&label| places[label as usize]));
                written.extend(run.dates);
                order_evidence =
                    (order_evidence.0 + run.order_evidence.0, order_evidence.1 + run.order_evidence.1);
            }
            let column = DateColumn::resolve(&written, source.mapping.date_order);
            let unreadable = (dataset.documents().end..).zip(written.iter().zip(&column.dates));
            unreadable_dates.extend(
                unreadable
                    .filter(|(_, (written, date))| date.is_none() && **written != WrittenDate::Blank)
                    .map(|(document, _)| document),
            );
            dataset.dates.extend(column.dates);
            date_doubts.push(column.doubt);
        }
        // These terms are numbered last, so that the others' numbers do not depend on the runs.
        let mut quoted = Vec::new();
        for (first, run) in quotes {
            let terms = number_terms(run.terms, run.spellings);
            let rows = (first..).zip(run.counts.rows()).filter(|(_, row)| !row.columns.is_empty());
            quoted.extend(
                rows.map(|(document, row)| (document, row.iter().map(|(term, _)| terms[term]).collect())),
            );
        }
        let document_at = |record: &RecordId| records.binary_search(record).ok();
        for (dated, date) in shelf.dates_set() {
            dated.iter().filter_map(document_at).for_each(|document| dataset.dates[document] = date);
            unreadable_dates.retain(|&document| dated.binary_search(&records[document as usize]).is_err());
        }
        let corrections = shelf.corrections.extract_if(.., |record, _| document_at(record).is_some());
        let corrections = corrections
            .filter_map(|(record, made)| Some((document_at(&record)? as DocumentId, made)))
            .collect();
        let labels = shelf.merge(Labels::new(&label_spellings, &labels));
        let dataset = Dataset {
            term_count: vocabulary.len(),
            class_count: labels.names.len(),
            classes: labels.classes,
            counts: Arc::new(all_counts),
            ..dataset
        };
        Self {
            event_edits: RefCell::new(std::mem::take(&mut shelf.event_edits)),
            sources,
            shelf,
            records: Arc::new(records),
            quoted: Arc::new(quoted),
            stray_dates: stray_dates(&dataset.dates),
            text_options,
            language,
            natural_unit: choose_unit(dataset.dates.iter().flatten().copied()),
            published: dataset.dates.clone(),
            dating: Dating::default(),
            corrections,
            times: RefCell::default(),
            row_keys: OnceCell::new(),
            order_evidence,
            dataset: Arc::new(dataset),
            classes: labels.names,
            merged_classes: labels.merged,
            spellings,
            unreadable_dates,
            date_doubts,
            vocabulary,
        }
    }

    pub(super) fn term_named(&self, term: &str) -> Option<u32> {
        self.vocabulary.get_index_of(term).map(|term| term as u32)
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
        let mut new_terms = self.vocabulary.len()..;
        let terms = other
            .vocabulary
            .iter()
            .filter_map(|term| self.vocabulary.get_index_of(term).or_else(|| new_terms.next()));
        let terms: Vec<usize> = terms.collect();
        dataset.term_count = new_terms.start;
        let all_counts = Arc::make_mut(&mut dataset.counts);
        for counts in other.dataset.counts.rows() {
            all_counts.push_row(counts.iter().map(|(term, count)| (terms[term] as u32, count)));
        }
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
    pub fn searchable_counts(&self) -> Arc<Sparse<u16>> {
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
        Arc::new(counts)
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
