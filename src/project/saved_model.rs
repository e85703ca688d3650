//! A model in a file, with all that is needed to label new documents as it did.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use xxhash_rust::xxh3::xxh3_64;

use super::{Collection, Dating, Labelling, Source};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::{Error, Result};
use crate::select::{Label, Labeller};
use crate::text::{Sparse, TextOptions};
use crate::time::Date;

const MAGIC: &[u8] = b"Tidemark model\n";
/// It rises with any change to what is stored, or to how a text and a date become features.
const VERSION: u32 = 1;

#[derive(Debug, Serialize, Deserialize)]
pub struct SavedModel {
    pub classes: Vec<String>,
    /// With the language that was detected.
    pub text_options: TextOptions,
    pub dating: Dating,
    pub trained_on: usize,
    text_columns: Vec<String>,
    date_column: Option<String>,
    labeller: Arc<Labeller>,
    /// Empty unless the classifier looks at its training documents.
    examples: Examples,
}

#[derive(Debug, Default, Serialize, Deserialize)]
struct Examples {
    term_count: usize,
    counts: Sparse<u16>,
    dates: Vec<Option<Date>>,
    classes: Vec<Option<ClassId>>,
}

/// What came of applying a saved model.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Applied {
    pub documents: usize,
    pub notes: Vec<String>,
    #[serde(with = "serde_bytes")]
    pub csv: Vec<u8>,
}

impl SavedModel {
    /// `collection` is the one that was learned from.
    pub fn new(collection: &Collection, labelling: &Labelling) -> Self {
        let (learned, source) = (&labelling.learned, &collection.sources[0]);
        let (dataset, mut examples) = (&learned.dataset, Examples::default());
        if learned.labeller.model.needs_training_documents() {
            examples.term_count = dataset.term_count;
            for &document in &learned.split.train {
                examples
                    .counts
                    .push_row(dataset.terms(document).iter().map(|(term, count)| (term as u32, count)));
                examples.dates.push(dataset.date(document));
                examples.classes.push(dataset.class(document));
            }
        }
        let name = |&column: &usize| source.file.table.columns[column].clone();
        Self {
            classes: labelling.report.classes.clone(),
            text_options: TextOptions { language: Some(collection.language), ..collection.text_options },
            dating: collection.dating,
            trained_on: learned.split.train.len(),
            text_columns: source.mapping.text.iter().map(name).collect(),
            date_column: source.mapping.date.as_ref().map(name),
            labeller: learned.labeller.clone(),
            examples,
        }
    }

    /// The magic, the version, the model, and a checksum of all that.
    pub fn to_bytes(&self) -> Vec<u8> {
        let header = [MAGIC, &VERSION.to_le_bytes()].concat();
        let mut bytes = postcard::to_extend(self, header).expect("a model can be encoded");
        bytes.extend(xxh3_64(&bytes).to_le_bytes());
        bytes
    }

    pub fn from_bytes(bytes: &[u8]) -> Result<Self> {
        let rest = bytes.strip_prefix(MAGIC).ok_or(Error::NotAModel)?;
        let (version, rest) = rest.split_first_chunk().ok_or(Error::DamagedModel)?;
        if u32::from_le_bytes(*version) != VERSION {
            return Err(Error::ModelVersion { found: u32::from_le_bytes(*version), read: VERSION });
        }
        let (body, checksum) = rest.split_last_chunk::<8>().ok_or(Error::DamagedModel)?;
        if xxh3_64(&bytes[..bytes.len() - checksum.len()]) != u64::from_le_bytes(*checksum) {
            return Err(Error::DamagedModel);
        }
        postcard::from_bytes(body).map_err(|_| Error::DamagedModel)
    }

    /// A file read by the columns that the model was trained on, where it has them.
    pub fn remapped(&self, source: &Source) -> Source {
        let (mut source, table) = (source.clone(), &source.file.table);
        let text: Option<Vec<usize>> = self.text_columns.iter().map(|name| table.column_like(name)).collect();
        let date = self.date_column.as_ref().and_then(|name| table.column_like(name));
        source.mapping.text = text.unwrap_or(source.mapping.text);
        source.mapping.date = date.or(source.mapping.date);
        source
    }

    /// Labels every document of a dataset that was read with the model's text options.
    pub fn label(&self, new: &Dataset) -> Result<Vec<Label>> {
        let (labeller, all): (_, Vec<DocumentId>) = (&self.labeller, new.documents().collect());
        let predictions = if labeller.model.needs_training_documents() {
            // The examples come last, since they have no wording.
            let mut counts = Sparse::default();
            for document in new.documents() {
                let terms = new.term_keys(document).into_iter().zip(new.terms(document).values);
                counts.push_row(terms.filter_map(|((_, key), &count)| Some((labeller.term(key)?, count))));
            }
            for row in self.examples.counts.rows() {
                counts.push_row(row.iter().map(|(term, count)| (term as u32, count)));
            }
            let dataset = Dataset {
                term_count: self.examples.term_count,
                class_count: labeller.model.ranking.classes(),
                counts: counts.into(),
                dates: [&new.dates[..], &self.examples.dates].concat(),
                classes: [&vec![None; all.len()][..], &self.examples.classes].concat(),
                ..new.clone()
            };
            let train: Vec<DocumentId> = dataset.documents().skip(all.len()).collect();
            labeller.model.predict(&dataset, &train, &all)?
        } else {
            labeller.model.predict(new, &[], &all)?
        };
        Ok(labeller.labels(new, &all, &predictions.concat()))
    }

    /// What the model is, and what to know of the labels it gave.
    pub fn notes(&self, target: &Collection, labels: &[Label]) -> Vec<String> {
        let candidate = self.labeller.model.candidates[0];
        let about = format!(
            "The model is {}, trained on {} documents in {} classes.",
            candidate.title(),
            self.trained_on,
            self.labeller.model.ranking.known_classes()
        );
        let unknown = labels.iter().filter(|label| !label.has_known_words).count();
        let undated = target.dataset.dates.iter().filter(|date| date.is_none()).count();
        [about].into_iter().chain(super::labelling::caveats(candidate, unknown, undated)).collect()
    }
}
