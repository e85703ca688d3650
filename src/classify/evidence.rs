//! Why a model gave a document its class.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::on_terms::score_on_terms;
use super::{Candidate, Model, ModelOptions, Training};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::error::Result;
use crate::text::{Key, Row, Searcher, Sparse, Tiling, TopK};

/// Each costs one more classification, so in a long text only the heaviest terms are tried.
const MOST_TERMS_TRIED: usize = 200;
/// Far more than are shown, since those nearest in time may be far down the list.
const NEIGHBOURS_FOUND: usize = 500;

/// A training document that resembles the one explained.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Precedent {
    pub document: DocumentId,
    /// The cosine of their terms.
    pub similarity: f32,
    /// What the model makes of their distance in time, from 0 to 1.
    pub weight: f32,
}

/// It is gathered in two steps, so that neither the training documents nor the weights need travel.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Evidence {
    /// What each stem adds to the class's lead over its rival.
    pub leads: BTreeMap<Key, f32>,
    /// What the date adds to it by itself.
    pub date_lead: f32,
    /// The score of each class, were the document undated.
    pub undated_scores: Vec<f32>,
    pub precedents: Vec<Precedent>,
}

impl Evidence {
    /// The nearest training documents, and the part of a classifier on terms: a term's part in the
    /// lead is what the lead loses without the term.
    pub fn from_terms(
        dataset: &Dataset,
        train: &[DocumentId],
        document: DocumentId,
        candidate: Candidate,
        options: ModelOptions,
        [class, rival]: [ClassId; 2],
    ) -> Result<Self> {
        let (terms, date, part) = (dataset.terms(document), dataset.date(document), candidate.on_terms());
        let training = Training::new(dataset, train, options, part.map(|part| part.0).as_slice())?;
        let vector = training.weigher.vectors([terms].into_iter());
        let mut evidence = Self { undated_scores: vec![0.0; dataset.class_count], ..Self::default() };

        let weights = training.weights_at(training.reference_of(date), candidate.factor);
        let mut spread = vec![0.0; training.term_count];
        vector.row(0).iter().for_each(|(term, value)| spread[term] = value);
        let vector_of = |document, vector: &mut _| training.vector(document, vector);
        let mut query = [(vector.row(0), TopK::new(NEIGHBOURS_FOUND))];
        let tiling = Tiling { kept: 0, ..Tiling::for_terms(training.term_count) };
        Searcher::by_tiles(train.len(), training.term_count, &vector_of, tiling).search(&mut query, 0);
        evidence.precedents.extend(query[0].1.finish().iter().map(|neighbour| {
            let place = neighbour.document as usize;
            let weighted = training.weighted_similarity(&spread, place, &weights);
            let weight = (weighted / neighbour.similarity).min(1.0);
            Precedent { document: train[place], similarity: neighbour.similarity, weight }
        }));

        let Some((part, share)) = part else { return Ok(evidence) };
        let mut tried: Vec<(usize, f32)> = vector.row(0).iter().collect();
        tried.sort_by(|one, other| other.1.total_cmp(&one.1));
        tried.truncate(MOST_TERMS_TRIED);
        let mut variants = Sparse::default();
        for &(left_out, _) in &tried {
            variants.push_row(
                terms.iter().filter(|&(term, _)| term != left_out).map(|(term, count)| (term as u32, count)),
            );
        }
        let queries: Vec<(Row<u16>, _)> = [(terms, None), (terms, date)]
            .into_iter()
            .chain(variants.rows().map(|row| (row, date)))
            .collect();
        let mut leads = vec![0.0; queries.len()];
        score_on_terms(&training, &[part], &queries, &mut |place, _, scores| {
            leads[place] = share * (scores[class.index()] - scores[rival.index()]);
            if place == 0 {
                evidence.undated_scores = scores.iter().map(|score| share * score).collect();
            }
        })?;
        let keys: BTreeMap<usize, Key> = dataset.term_keys(document).into_iter().collect();
        evidence
            .leads
            .extend(tried.iter().zip(&leads[2..]).map(|((term, _), lead)| (keys[term], leads[1] - lead)));
        Ok(evidence)
    }

    /// Adds the part of a rich SVM, whose score is a sum over the document's features.
    pub fn complete(
        &mut self,
        model: &Model,
        dataset: &Dataset,
        document: DocumentId,
        classes: [ClassId; 2],
    ) {
        let (tokens, date, candidate) =
            (dataset.tokens(document), dataset.date(document), model.candidates[0]);
        if let Some(rich) = model.rich.as_ref().filter(|rich| rich.space.knows_a_word(&tokens)) {
            let (by_token, date_lead) = rich.contributions(&tokens, date, candidate.cost, classes);
            self.date_lead = date_lead;
            for (token, lead) in tokens.iter().zip(by_token) {
                *self.leads.entry(token.stem).or_default() += lead;
            }
            rich.add_scores(&rich.space.vector(&tokens, None), candidate.cost, &mut self.undated_scores);
            for precedent in &mut self.precedents {
                precedent.weight = rich.space.closeness(date, dataset.date(precedent.document));
            }
        }
        let strength = |precedent: &Precedent| precedent.similarity * precedent.weight;
        self.precedents.sort_by(|one, other| strength(other).total_cmp(&strength(one)));
    }
}
