//! KNN, and Algorithms 3 and 4. One search serves every k, all three forms and every power of the factor.

use std::ops::Range;
use std::rc::Rc;

use crate::classify::on_terms::{Queries, Visit};
use crate::classify::tally::Tally;
use crate::classify::{Adjustment, Candidate, Shape, TimeWeights, Training};
use crate::error::Result;
use crate::text::{Collector, Neighbour, Row, Searcher, Tiling, TopK};

pub fn score(training: &Training, candidates: &[Candidate], queries: &Queries, visit: Visit) -> Result<()> {
    let mut in_time: Vec<Placed> =
        (0..).zip(&training.slots).map(|(document, &slot)| Placed { document, slot }).collect();
    in_time.sort_by_key(|placed| placed.slot);
    let vector_of = |place: usize, vector: &mut _| training.vector(in_time[place].document as usize, vector);
    let mut knn = Knn::new(training, &in_time, candidates);
    let (documents, terms) = (in_time.len(), training.term_count);
    // Only tiles let the search pass over the times whose λ is low.
    let mut searcher = if knn.scaling.is_empty() {
        Searcher::new(documents, terms, &vector_of, &queries.vectors)
    } else {
        Searcher::by_tiles(documents, terms, &vector_of, Tiling::for_terms(terms))
    };
    let (mut batch, mut bytes) = (Vec::new(), 0);
    for (reference, queries) in queries.by_moment() {
        let weights: Rc<[TimeWeights]> =
            knn.shapes.iter().map(|&shape| training.weights_at(reference, shape)).collect();
        bytes += weights.iter().map(TimeWeights::bytes).sum::<usize>();
        for (place, vector) in queries {
            batch.push((vector, knn.nearest(place, reference, weights.clone())));
            bytes += TopK::bytes(knn.k) * (1 + knn.scaling.len());
            if bytes > searcher.batch_bytes() {
                knn.answer(&mut searcher, std::mem::take(&mut batch), visit);
                bytes = 0;
            }
        }
    }
    if !batch.is_empty() {
        knn.answer(&mut searcher, batch, visit);
    }
    Ok(())
}

/// A training document. They are searched in order of time, so that those of a tile have a like λ.
#[derive(Clone, Copy)]
struct Placed {
    document: u32,
    slot: u32,
}

struct Knn<'a> {
    training: &'a Training<'a>,
    in_time: &'a [Placed],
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
    reference: Option<usize>,
    in_time: &'a [Placed],
    /// For each shape.
    weights: Rc<[TimeWeights]>,
    plain: TopK,
    /// Each with the place of its shape.
    scaled: Vec<(usize, TopK)>,
}

impl Collector for Nearest<'_> {
    fn floor(&self, among: &Range<usize>) -> f32 {
        let slots = self.in_time[among.start].slot as usize..=self.in_time[among.end - 1].slot as usize;
        let scaled = self.scaled.iter().map(|(shape, best)| {
            let weights = &self.weights[*shape].by_level[0][slots.clone()];
            // The next number down allows for rounding.
            (best.floor() / weights.iter().fold(0.0, |a, &b| if b > a { b } else { a })).next_down()
        });
        scaled.fold(self.plain.floor(), |a, b| if b < a { b } else { a })
    }

    // Algorithm 3: sim(d, d') = cos(d, d') · λ, before the top k is taken.
    #[inline(never)]
    fn offer(&mut self, found: &[Neighbour]) {
        self.plain.offer(scaled(found, self.in_time, |_| 1.0));
        for (shape, best) in &mut self.scaled {
            let weights = &self.weights[*shape].by_level[0];
            best.offer(scaled(found, self.in_time, |slot| weights[slot]));
        }
    }
}

/// From places in time to training documents, each scaled by its slot.
#[inline(always)]
fn scaled(
    found: &[Neighbour],
    in_time: &[Placed],
    scale: impl Fn(usize) -> f32,
) -> impl Iterator<Item = Neighbour> {
    found.iter().map(move |found| {
        let Placed { document, slot } = in_time[found.document as usize];
        Neighbour { document, similarity: found.similarity * scale(slot as usize) }
    })
}

/// One query's neighbours once each term's part is scaled by its own λ.
struct NearestByTerm<'a> {
    training: &'a Training<'a>,
    in_time: &'a [Placed],
    weights: &'a TimeWeights,
    best: TopK,
}

impl Collector for NearestByTerm<'_> {
    fn floor(&self, _: &Range<usize>) -> f32 {
        self.best.floor()
    }

    fn offer(&mut self, found: &[Neighbour]) {
        self.best.offer(scaled(found, self.in_time, |_| 1.0));
    }

    fn share(&self, term: usize) -> impl Fn(usize) -> f32 {
        let weights = self.training.weights_of(term, self.weights);
        |place| weights[self.in_time[place].slot as usize]
    }
}

impl<'a> Knn<'a> {
    fn new(training: &'a Training, in_time: &'a [Placed], candidates: &'a [Candidate]) -> Self {
        let mut shapes: Vec<Shape> = candidates.iter().map(|candidate| candidate.factor).collect();
        shapes.dedup();
        let is_scaling = |&shape: &usize| {
            let mut alike = candidates.iter().filter(|candidate| candidate.factor == shapes[shape]);
            alike.any(|candidate| candidate.method.adjustment() == Adjustment::InDocuments)
        };
        Self {
            training,
            in_time,
            candidates,
            k: candidates.iter().filter_map(|candidate| candidate.k).max().unwrap_or(1),
            scaling: (0..shapes.len()).filter(is_scaling).collect(),
            shapes,
            spread: vec![0.0; training.term_count],
        }
    }

    fn nearest(&self, place: usize, reference: Option<usize>, weights: Rc<[TimeWeights]>) -> Nearest<'a> {
        let scaled = self.scaling.iter().filter(|&&shape| weights[shape].common().is_some());
        let scaled = scaled.map(|&shape| (shape, TopK::new(self.k))).collect();
        Nearest { place, reference, in_time: self.in_time, plain: TopK::new(self.k), scaled, weights }
    }

    fn answer(&mut self, searcher: &mut Searcher, mut batch: Vec<(Row<f32>, Nearest)>, visit: Visit) {
        let middle = batch[batch.len() / 2].1.reference;
        let [start, end] = [Option::lt, Option::le].map(|precedes| {
            self.in_time.partition_point(|placed| precedes(&Some(placed.slot as usize), &middle))
        });
        let near = start.midpoint(end);
        searcher.search(&mut batch, near);
        for &shape in self.scaling.iter().filter(|&&shape| self.shapes[shape] == Shape::PerTerm) {
            let mut open: Vec<_> =
                batch.iter_mut().filter(|(_, nearest)| nearest.weights[shape].common().is_none()).collect();
            let by_term = open.iter().map(|(vector, nearest)| {
                let weights = &nearest.weights[shape];
                (
                    *vector,
                    NearestByTerm {
                        training: self.training,
                        in_time: self.in_time,
                        weights,
                        best: TopK::new(self.k),
                    },
                )
            });
            let mut by_term: Vec<_> = by_term.collect();
            searcher.search(&mut by_term, near);
            let found: Vec<TopK> = by_term.into_iter().map(|(_, nearest)| nearest.best).collect();
            open.iter_mut().zip(found).for_each(|((_, nearest), best)| nearest.scaled.push((shape, best)));
        }
        batch.into_iter().for_each(|(vector, nearest)| self.vote(vector, nearest, visit));
    }

    #[inline(never)]
    fn vote(&mut self, vector: Row<f32>, mut nearest: Nearest, visit: Visit) {
        let plain = nearest.plain.finish();
        let classes = &self.training.classes;
        let (mut tally, mut number) = (Tally::new(self.training.class_sizes.len()), 0);
        for (shape, alike) in self.candidates.chunk_by(|one, other| one.factor == other.factor).enumerate() {
            let scaled = nearest.scaled.iter_mut().find(|scaled| scaled.0 == shape);
            let scaled = scaled.map(|(_, best)| best.finish()).unwrap_or_default();
            for sweep in alike.chunk_by(|one, other| one.method == other.method && one.k <= other.k) {
                let voters = match sweep[0].method.adjustment() {
                    Adjustment::InDocuments => &scaled,
                    Adjustment::InScores => &self.weighted(vector, &plain, &nearest.weights[shape]),
                    _ => &plain,
                };
                tally.clear();
                for k in sweep.iter().map(|candidate| candidate.k.unwrap_or(1)) {
                    if tally.count(voters, k, classes) {
                        visit(nearest.place, number, &tally.shares);
                    } else {
                        // Where the factor silences every neighbour, the plain votes are all there is to go by.
                        tally.clear();
                        tally.count(&plain, k, classes);
                        visit(nearest.place, number, &tally.shares);
                        tally.clear();
                    }
                    number += 1;
                }
            }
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
