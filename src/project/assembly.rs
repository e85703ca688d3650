//! Parsed runs of rows, joined into a collection as they come.

use std::cell::{OnceCell, RefCell};
use std::sync::Arc;

use super::account::stray_dates;
use super::shelf::RecordId;
use super::{Collection, Dating, InUse, Parsed, Shelf};
use crate::collection::{Dataset, DocumentId, Labels};
use crate::import::{DateColumn, WrittenDate};
use crate::text::{Counted, Joined, Joiner, Language, TextOptions, Vocabulary};
use crate::time::choose_unit;

#[derive(Default)]
pub struct Assembly {
    texts: Joiner,
    /// Each with its first document.
    quotes: Vec<(DocumentId, Counted)>,
    dates: Vec<WrittenDate>,
    label_spellings: Vocabulary,
    labels: Vec<u32>,
    order_evidence: (u32, u32),
}

impl Assembly {
    /// Runs must come in the order of their rows.
    #[inline(never)]
    pub fn add(&mut self, run: Parsed) {
        self.quotes.push((self.dates.len() as DocumentId, run.quoted));
        self.texts.add(run.text);
        self.dates.extend(run.dates);
        let places =
            run.label_spellings.into_iter().map(|label| self.label_spellings.insert_full(label).0 as u32);
        let places: Vec<u32> = places.collect();
        self.labels.extend(run.labels.iter().map(|&label| places[label as usize]));
        self.order_evidence.0 += run.order_evidence.0;
        self.order_evidence.1 += run.order_evidence.1;
    }

    pub fn finish(
        mut self,
        mut shelf: Shelf,
        InUse { sources, records }: InUse,
        text_options: TextOptions,
        language: Language,
    ) -> Collection {
        // These terms are numbered last, so that the others' numbers do not depend on the runs.
        let mut quoted = Vec::new();
        for (first, mut run) in self.quotes {
            let counts = self.texts.number_terms(&mut run);
            let rows = (first..).zip(counts.rows()).filter(|(_, row)| !row.is_empty());
            quoted.extend(rows.map(|(document, row)| (document, row.columns.to_vec())));
        }
        let Joined { terms, spellings, counts, wording, originals } = self.texts.finish();

        let (mut dates, mut date_doubts) = (Vec::new(), Vec::new());
        for source in &sources {
            let written = &self.dates[dates.len()..][..source.file.table.rows];
            let column = DateColumn::resolve(written, source.mapping.date_order);
            dates.extend(column.dates);
            date_doubts.push(column.doubt);
        }
        let unreadable = (0..).zip(self.dates.iter().zip(&dates));
        let unreadable =
            unreadable.filter(|(_, (written, date))| date.is_none() && **written != WrittenDate::Blank);
        let mut unreadable_dates: Vec<DocumentId> = unreadable.map(|(document, _)| document).collect();

        let document_at = |record: &RecordId| records.binary_search(record).ok();
        for (dated, date) in shelf.dates_set() {
            dated.iter().filter_map(document_at).for_each(|document| dates[document] = date);
            unreadable_dates.retain(|&document| dated.binary_search(&records[document as usize]).is_err());
        }
        let corrections = shelf.corrections.extract_if(.., |record, _| document_at(record).is_some());
        let corrections = corrections
            .filter_map(|(record, made)| Some((document_at(&record)? as DocumentId, made)))
            .collect();
        let labels = shelf.merge(Labels::new(&self.label_spellings, &self.labels));
        let (term_count, class_count, classes) = (terms.len(), labels.names.len(), labels.classes);
        let dataset = Dataset { term_count, class_count, counts, wording, dates, classes, originals };
        Collection {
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
            order_evidence: self.order_evidence,
            dataset: Arc::new(dataset),
            classes: labels.names,
            merged_classes: labels.merged,
            spellings,
            unreadable_dates,
            date_doubts,
            terms,
        }
    }
}
