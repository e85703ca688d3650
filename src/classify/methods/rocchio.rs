//! Rocchio, and Algorithms 1 and 2. One table of sums by class and moment serves all three forms:
//! a centroid is a sum divided by a count, and a cosine does not see the count.

use crate::classify::on_terms::{Queries, Visit};
use crate::classify::{Adjustment, Candidate, Shape, TimeWeights, Training};
use crate::error::Result;
use crate::text::{Row, Sparse};

pub fn score(training: &Training, candidates: &[Candidate], queries: &Queries, visit: Visit) -> Result<()> {
    let (mut rocchio, mut scores) = (Rocchio::fit(training), vec![0.0; training.class_sizes.len()]);
    let mut first = 0;
    for alike in candidates.chunk_by(|one, other| one.factor == other.factor) {
        for (reference, queries) in queries.by_moment() {
            rocchio.refer_to(training.weights_at(reference, alike[0].factor), alike);
            for (place, vector) in queries {
                rocchio.multiply(vector);
                for (number, candidate) in (first..).zip(alike) {
                    rocchio.score(candidate.method.adjustment(), &mut scores);
                    visit(place, number, &scores);
                }
            }
        }
        first += alike.len();
    }
    Ok(())
}

/// The training documents of one class and moment: ⟨c, m⟩ in the paper.
struct Cell {
    class: usize,
    slot: usize,
    /// The length of their sum.
    length: f32,
}

struct Rocchio<'a> {
    training: &'a Training<'a>,
    /// By class, then by slot.
    cells: Vec<Cell>,
    /// For each term, its value in the sum of each cell.
    sums: Sparse<f32>,
    class_lengths: Vec<f32>,
    weights: TimeWeights,
    adjusted_lengths: Vec<f32>,
    total_weight: f32,
    /// For each cell, its product with the document, and the same with each term scaled by λ.
    products: Vec<[f32; 2]>,
}

impl<'a> Rocchio<'a> {
    #[inline(never)]
    fn fit(training: &'a Training) -> Self {
        let cell_of =
            |document: usize| (training.classes[document].index(), training.slots[document] as usize);
        let mut documents: Vec<usize> = (0..training.classes.len()).collect();
        documents.sort_by_key(|&document| cell_of(document));

        let (mut cells, mut by_cell) = (Vec::new(), Sparse::default());
        let (mut sum, mut present) = (vec![0.0f32; training.term_count], Vec::new());
        let mut vector = Vec::new();
        for members in documents.chunk_by(|&one, &other| cell_of(one) == cell_of(other)) {
            for &document in members {
                training.vector(document, &mut vector);
                for (term, value) in vector.drain(..).map(|(term, value)| (term as usize, value)) {
                    if sum[term] == 0.0 {
                        present.push(term);
                    }
                    sum[term] += value;
                }
            }
            let (class, slot) = cell_of(members[0]);
            let length =
                present.iter().map(|&term| f64::from(sum[term] * sum[term])).sum::<f64>().sqrt() as f32;
            cells.push(Cell { class, slot, length });
            by_cell.push_row(present.drain(..).map(|term| (term as u32, std::mem::take(&mut sum[term]))));
        }
        let mut rocchio = Self {
            training,
            sums: Sparse::inverted(training.term_count, (0..).zip(by_cell.rows())),
            class_lengths: vec![0.0; training.class_sizes.len()],
            weights: training.weights_at(None, Shape::MEASURED),
            adjusted_lengths: Vec::new(),
            total_weight: 0.0,
            products: vec![[0.0; 2]; cells.len()],
            cells,
        };
        rocchio.class_lengths = rocchio.weighted_lengths();
        rocchio
    }

    /// ‖Σ_m λ_m · sum(c, m)‖ for each class c.
    #[inline(never)]
    fn weighted_lengths(&self) -> Vec<f32> {
        let mut squares = vec![0.0f64; self.class_lengths.len()];
        for (term, sums) in self.sums.rows().enumerate() {
            let weights = self.training.weights_of(term, &self.weights);
            let (mut class, mut coordinate) = (0, 0.0f32);
            for (cell, value) in sums.iter() {
                if self.cells[cell].class != class {
                    squares[class] += f64::from(coordinate * coordinate);
                    (class, coordinate) = (self.cells[cell].class, 0.0);
                }
                coordinate += weights[self.cells[cell].slot] * value;
            }
            squares[class] += f64::from(coordinate * coordinate);
        }
        squares.into_iter().map(|square| square.sqrt() as f32).collect()
    }

    fn cosines(&self, is_weighted: bool, lengths: &[f32], scores: &mut [f32]) {
        for (cell, products) in self.cells.iter().zip(&self.products) {
            scores[cell.class] += products[usize::from(is_weighted)];
        }
        scores
            .iter_mut()
            .zip(lengths)
            .filter(|(_, length)| **length > 0.0)
            .for_each(|(score, length)| *score /= length);
    }

    /// Sets λ for the documents scored from now on.
    fn refer_to(&mut self, weights: TimeWeights, candidates: &[Candidate]) {
        self.total_weight = weights.by_level[weights.by_level.len() / 2].iter().sum();
        self.weights = weights;
        if candidates.iter().any(|candidate| candidate.method.adjustment() == Adjustment::InDocuments) {
            self.adjusted_lengths = self.weighted_lengths();
        }
    }

    #[inline(never)]
    fn multiply(&mut self, document: Row<f32>) {
        self.products.fill([0.0; 2]);
        for (term, weight) in document.iter() {
            let in_time = self.training.weights_of(term, &self.weights);
            for (cell, value) in self.sums.row(term).iter() {
                let [plain, weighted] = &mut self.products[cell];
                *plain += weight * value;
                *weighted += weight * value * in_time[self.cells[cell].slot];
            }
        }
    }

    /// For the document that was last multiplied.
    #[inline(never)]
    fn score(&self, adjustment: Adjustment, scores: &mut [f32]) {
        scores.fill(0.0);
        match adjustment {
            Adjustment::None | Adjustment::InKernel => {}
            // Algorithm 1: cos(Σ_m λ · Σ d, d').
            Adjustment::InDocuments => self.cosines(true, &self.adjusted_lengths, scores),
            // Algorithm 2: Σ_m λ · cos(μ_c,m, d'), over Σ λ so that margins compare between moments.
            Adjustment::InScores => {
                for (cell, &[_, weighted]) in self.cells.iter().zip(&self.products) {
                    if weighted > 0.0 {
                        scores[cell.class] += weighted / (cell.length * self.total_weight);
                    }
                }
            }
        }
        // Also where the factor silences every moment that shares a term with the document.
        if scores.iter().all(|&score| score == 0.0) {
            self.cosines(false, &self.class_lengths, scores);
        }
    }
}
