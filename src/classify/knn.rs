//! KNN, and Algorithms 3 and 4. One search serves every k and all three forms.

use super::{Adjustment, Candidate, Classifier, TimeWeights, Training};
use crate::text::{Index, Neighbour, Row, Searcher};

pub struct Knn<'a> {
    training: &'a Training,
    candidates: &'a [Candidate],
    searcher: Searcher<'a>,
    weights: TimeWeights,
    /// The query with a value for every term, for a factor for each term.
    spread: Vec<f32>,
}

impl<'a> Knn<'a> {
    pub fn fit(training: &'a Training, candidates: &'a [Candidate]) -> Self {
        let largest_k = candidates.iter().filter_map(|candidate| candidate.k).max().unwrap_or(1);
        let index = Index::new(training.term_count, &training.vectors);
        Self {
            training,
            candidates,
            searcher: Searcher::new(index, largest_k, &training.slots),
            weights: TimeWeights::default(),
            spread: vec![0.0; training.term_count],
        }
    }

    fn has(&self, adjustment: Adjustment) -> bool {
        self.candidates.iter().any(|candidate| candidate.method.adjustment() == adjustment)
    }
}

impl Classifier for Knn<'_> {
    fn refer_to(&mut self, weights: TimeWeights) {
        let scaling = weights.common().filter(|_| self.has(Adjustment::InDocuments));
        self.searcher.scale_by(scaling.unwrap_or_default());
        self.weights = weights;
    }

    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]) {
        let (training, weights) = (self.training, &self.weights);
        let by_term = (weights.common().is_none() && self.has(Adjustment::InDocuments)).then(|| {
            self.searcher.search_by_term(document, |term| training.weights_of(term, weights)).to_vec()
        });
        let has_weighted_votes = self.has(Adjustment::InScores);
        let (nearest, nearest_in_time) = self.searcher.search(document);

        document.iter().for_each(|(term, value)| self.spread[term] = value);
        let weighted = nearest.iter().filter(|_| has_weighted_votes).map(|&neighbour| {
            let place = neighbour.document as usize;
            let similarity = match weights.common() {
                Some(weights) => neighbour.similarity * weights[training.slots[place] as usize],
                None => training.weighted_similarity(&self.spread, place, weights),
            };
            Neighbour { similarity, ..neighbour }
        });
        let weighted: Vec<Neighbour> = weighted.collect();
        document.iter().for_each(|(term, _)| self.spread[term] = 0.0);

        for (candidate, scores) in self.candidates.iter().zip(scores) {
            let mut vote = |neighbours: &[Neighbour]| {
                let mut total = 0.0;
                for neighbour in neighbours.iter().take(candidate.k.unwrap_or(1)) {
                    scores[training.classes[neighbour.document as usize].index()] += neighbour.similarity;
                    total += neighbour.similarity;
                }
                total
            };
            let adjusted = match candidate.method.adjustment() {
                // Algorithm 3: sim(d, d') = cos(d, d') · λ, before the top k is taken.
                Adjustment::InDocuments => vote(by_term.as_deref().unwrap_or(nearest_in_time)),
                // Algorithm 4: Score[c] += cos(d, d') · λ, over the plain top k.
                Adjustment::InScores => vote(&weighted),
                _ => 0.0,
            };
            // Where the factor silences every neighbour, the plain votes are all there is to go by.
            let total = if adjusted > 0.0 { adjusted } else { vote(nearest) };
            if total > 0.0 {
                scores.iter_mut().for_each(|score| *score /= total);
            }
        }
    }
}
