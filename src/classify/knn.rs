//! KNN, and Algorithms 3 and 4. One search serves every k and all three forms.

use super::{Adjustment, Candidate, Classifier, Training};
use crate::text::{Index, Neighbour, Row, Searcher};

pub struct Knn<'a> {
    training: &'a Training,
    candidates: &'a [Candidate],
    searcher: Searcher<'a>,
    weights: Vec<f32>,
}

impl<'a> Knn<'a> {
    pub fn fit(training: &'a Training, candidates: &'a [Candidate]) -> Self {
        let largest_k = candidates.iter().filter_map(|candidate| candidate.k).max().unwrap_or(1);
        let index = Index::new(training.term_count, &training.vectors);
        Self {
            training,
            candidates,
            searcher: Searcher::new(index, largest_k, &training.slots),
            weights: Vec::new(),
        }
    }
}

impl Classifier for Knn<'_> {
    fn refer_to(&mut self, weights: &[f32]) {
        self.weights = weights.to_vec();
        if self.candidates.iter().any(|candidate| candidate.method.adjustment() == Adjustment::InDocuments) {
            self.searcher.scale_by(weights);
        }
    }

    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]) {
        let (nearest, nearest_in_time) = self.searcher.search(document);
        let training = self.training;
        for (candidate, scores) in self.candidates.iter().zip(scores) {
            let mut vote = |neighbours: &[Neighbour], weights: Option<&[f32]>| {
                let mut total = 0.0;
                for neighbour in neighbours.iter().take(candidate.k.unwrap_or(1)) {
                    let document = neighbour.document as usize;
                    let vote = neighbour.similarity
                        * weights.map_or(1.0, |weights| weights[training.slots[document] as usize]);
                    scores[training.classes[document].index()] += vote;
                    total += vote;
                }
                total
            };
            let adjusted = match candidate.method.adjustment() {
                Adjustment::None => 0.0,
                // Algorithm 3: sim(d, d') = cos(d, d') · λ, before the top k is taken.
                Adjustment::InDocuments => vote(nearest_in_time, None),
                // Algorithm 4: Score[c] += cos(d, d') · λ, over the plain top k.
                Adjustment::InScores => vote(nearest, Some(&self.weights)),
            };
            // Where the factor silences every neighbour, the plain votes are all there is to go by.
            let total = if adjusted > 0.0 { adjusted } else { vote(nearest, None) };
            if total > 0.0 {
                scores.iter_mut().for_each(|score| *score /= total);
            }
        }
    }
}
