use serde::{Deserialize, Serialize};

use super::{Calibration, Label};
use crate::classify::{Model, Prediction};
use crate::collection::{Dataset, DocumentId};
use crate::text::{Key, TokenKind};

/// A model of one candidate, with all that turns its predictions into labels.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Labeller {
    pub model: Model,
    calibration: Calibration,
    /// The training documents' terms, each with its number in their dataset, by ascending key.
    pub terms: Vec<(Key, u32)>,
}

impl Labeller {
    pub fn new(model: Model, calibration: Calibration, dataset: &Dataset, train: &[DocumentId]) -> Self {
        let (mut is_listed, mut terms) = (vec![false; dataset.term_count], Vec::new());
        for &document in train {
            if dataset.terms(document).iter().any(|(term, _)| !is_listed[term]) {
                for (term, key) in dataset.term_keys(document) {
                    terms.extend(
                        (!std::mem::replace(&mut is_listed[term], true)).then_some((key, term as u32)),
                    );
                }
            }
        }
        terms.sort_unstable();
        Self { model, calibration, terms }
    }

    /// The number of a term of the training documents.
    pub fn term(&self, key: Key) -> Option<u32> {
        self.terms.binary_search_by_key(&key, |term| term.0).ok().map(|place| self.terms[place].1)
    }

    pub fn labels(
        &self,
        dataset: &Dataset,
        documents: &[DocumentId],
        predictions: &[Prediction],
    ) -> Vec<Label> {
        let labels = documents.iter().zip(predictions).map(|(&document, &prediction)| {
            let mut terms =
                dataset.tokens(document).into_iter().filter(|token| token.kind == TokenKind::Term);
            let has_known_words = terms.any(|token| self.term(token.stem).is_some());
            self.calibration.label(prediction, &self.model.ranking, has_known_words)
        });
        labels.collect()
    }
}
