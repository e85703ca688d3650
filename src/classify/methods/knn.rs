//! KNN, and Algorithms 3 and 4. One search serves every k, all three forms and every power of the factor.

use std::rc::Rc;

use crate::classify::on_terms::{Queries, Visit};
use crate::classify::{Adjustment, Candidate, Shape, TimeWeights, Training};
use crate::error::Result;
use crate::text::{Collector, Neighbour, Row, Searcher, TILE_ENTRIES, TopK};

/// What the queries that are searched together may hold. Each batch indexes the documents anew.
const BATCH_BYTES: usize = 96 << 20;

pub fn score(training: &Training, candidates: &[Candidate], queries: &Queries, visit: Visit) -> Result<()> {
    let vector_of = |document, vector: &mut _| training.vector(document, vector);
    let searcher = Searcher::new(training.counts.len(), training.term_count, &vector_of, TILE_ENTRIES);
    let mut knn = Knn::new(training, candidates);
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for (reference, queries) in queries.by_moment() {
        let weights: Rc<[TimeWeights]> =
            knn.shapes.iter().map(|&shape| training.weights_at(reference, shape)).collect();
        bytes += weights.iter().map(TimeWeights::bytes).sum::<usize>();
        for (place, vector) in queries {
            batch.push((vector, knn.nearest(place, weights.clone())));
            bytes += TopK::bytes(knn.k) * (1 + knn.scaling.len());
            if bytes > BATCH_BYTES {
                knn.answer(&searcher, std::mem::take(&mut batch), visit);
                bytes = 0;
            }
        }
    }
    if !batch.is_empty() {
        knn.answer(&searcher, batch, visit);
    }
    Ok(())
}

struct Knn<'a> {
    training: &'a Training<'a>,
    candidates: &'a [Candidate],
    /// The largest.
    k: usize,
    shapes: Vec<Shape>,
    /// The places of the shapes by which similarities are scaled before the top k is taken.
    scaling: Vec<usize>,
    /// The query with a value for every term, for a factor for each term.
    spread: Vec<f32>,
}

/// One query's neighbours.
struct Nearest<'a> {
    place: usize,
    slots: &'a [u32],
    /// For each shape.
    weights: Rc<[TimeWeights]>,
    plain: TopK,
    /// Each with the place of its shape.
    scaled: Vec<(usize, TopK)>,
}

impl Collector for Nearest<'_> {
    // λ is at most one, so a similarity below a scaled list's floor stays below it.
    fn floor(&self) -> f32 {
        self.scaled.iter().map(|(_, best)| best.floor()).fold(self.plain.floor(), |a, b| if b < a { b } else { a })
    }

    // Algorithm 3: sim(d, d') = cos(d, d') · λ, before the top k is taken.
    fn offer(&mut self, document: usize, similarity: f32) {
        self.plain.offer(document, similarity);
        for (shape, best) in &mut self.scaled {
            best.offer(document, similarity * self.weights[*shape].by_level[0][self.slots[document] as usize]);
        }
    }
}

/// One query's neighbours once each term's part is scaled by its own λ.
struct NearestByTerm<'a> {
    training: &'a Training<'a>,
    weights: &'a TimeWeights,
    best: TopK,
}

impl Collector for NearestByTerm<'_> {
    fn floor(&self) -> f32 {
        self.best.floor()
    }

    fn offer(&mut self, document: usize, similarity: f32) {
        self.best.offer(document, similarity);
    }

    fn share(&self, term: usize) -> impl Fn(usize) -> f32 {
        let weights = self.training.weights_of(term, self.weights);
        |document| weights[self.training.slots[document] as usize]
    }
}

impl<'a> Knn<'a> {
    fn new(training: &'a Training, candidates: &'a [Candidate]) -> Self {
        let mut shapes: Vec<Shape> = candidates.iter().map(|candidate| candidate.factor).collect();
        shapes.dedup();
        let is_scaling = |&shape: &usize| {
            let mut alike = candidates.iter().filter(|candidate| candidate.factor == shapes[shape]);
            alike.any(|candidate| candidate.method.adjustment() == Adjustment::InDocuments)
        };
        Self {
            training,
            candidates,
            k: candidates.iter().filter_map(|candidate| candidate.k).max().unwrap_or(1),
            scaling: (0..shapes.len()).filter(is_scaling).collect(),
            shapes,
            spread: vec![0.0; training.term_count],
        }
    }

    fn nearest(&self, place: usize, weights: Rc<[TimeWeights]>) -> Nearest<'a> {
        let scaled = self.scaling.iter().filter(|&&shape| weights[shape].common().is_some());
        let scaled = scaled.map(|&shape| (shape, TopK::new(self.k))).collect();
        Nearest { place, slots: &self.training.slots, plain: TopK::new(self.k), scaled, weights }
    }

    fn answer(&mut self, searcher: &Searcher, mut batch: Vec<(Row<f32>, Nearest)>, visit: Visit) {
        searcher.search(&mut batch);
        for &shape in self.scaling.iter().filter(|&&shape| self.shapes[shape] == Shape::PerTerm) {
            let mut open: Vec<_> =
                batch.iter_mut().filter(|(_, nearest)| nearest.weights[shape].common().is_none()).collect();
            let by_term = open.iter().map(|(vector, nearest)| {
                let weights = &nearest.weights[shape];
                (*vector, NearestByTerm { training: self.training, weights, best: TopK::new(self.k) })
            });
            let mut by_term: Vec<_> = by_term.collect();
            searcher.search(&mut by_term);
            let found: Vec<TopK> = by_term.into_iter().map(|(_, nearest)| nearest.best).collect();
            open.iter_mut().zip(found).for_each(|((_, nearest), best)| nearest.scaled.push((shape, best)));
        }
        batch.into_iter().for_each(|(vector, nearest)| self.vote(vector, nearest, visit));
    }

    #[inline(never)]
    fn vote(&mut self, vector: Row<f32>, mut nearest: Nearest, visit: Visit) {
        let plain = nearest.plain.finish();
        let mut scores = vec![0.0; self.training.class_sizes.len()];
        let mut first = 0;
        for (shape, alike) in self.candidates.chunk_by(|one, other| one.factor == other.factor).enumerate() {
            let scaled = nearest.scaled.iter_mut().find(|scaled| scaled.0 == shape);
            let scaled = scaled.map(|(_, best)| best.finish()).unwrap_or_default();
            let mut weighted = None;
            for (number, candidate) in (first..).zip(alike) {
                let adjusted: &[Neighbour] = match candidate.method.adjustment() {
                    Adjustment::InDocuments => &scaled,
                    Adjustment::InScores => {
                        weighted.get_or_insert_with(|| self.weighted(vector, &plain, &nearest.weights[shape]))
                    }
                    _ => &[],
                };
                scores.fill(0.0);
                let mut tally = |neighbours: &[Neighbour]| {
                    let mut total = 0.0;
                    for neighbour in neighbours.iter().take(candidate.k.unwrap_or(1)) {
                        scores[self.training.classes[neighbour.document as usize].index()] += neighbour.similarity;
                        total += neighbour.similarity;
                    }
                    Some(total).filter(|&total| total > 0.0)
                };
                // Where the factor silences every neighbour, the plain votes are all there is to go by.
                if let Some(total) = tally(adjusted).or_else(|| tally(&plain)) {
                    scores.iter_mut().for_each(|score| *score /= total);
                }
                visit(nearest.place, number, &scores);
            }
            first += alike.len();
        }
    }

    /// Algorithm 4: Score[c] += cos(d, d') · λ, over the plain top k.
    fn weighted(&mut self, vector: Row<f32>, plain: &[Neighbour], weights: &TimeWeights) -> Vec<Neighbour> {
        vector.iter().for_each(|(term, value)| self.spread[term] = value);
        let weighted = plain.iter().map(|&neighbour| {
            let place = neighbour.document as usize;
            let similarity = match weights.common() {
                Some(weights) => neighbour.similarity * weights[self.training.slots[place] as usize],
                None => self.training.weighted_similarity(&self.spread, place, weights),
            };
            Neighbour { similarity, ..neighbour }
        });
        let weighted = weighted.collect();
        vector.iter().for_each(|(term, _)| self.spread[term] = 0.0);
        weighted
    }
}
