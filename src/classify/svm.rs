//! A one-against-all linear SVM with squared hinge loss, by dual coordinate descent (Hsieh et al.,
//! 2008). A term's weights for several classes lie side by side, so one pass trains them all.

use wide::f32x4;

use super::{Classifier, Training};
use crate::error::{Error, Result};
use crate::random::Random;
use crate::text::Row;

const COST: f32 = 1.0;
/// Training ends when the projected gradients of every class lie this close together.
const TOLERANCE: f32 = 0.1;
const MAX_PASSES: usize = 200;
const MAX_WEIGHTS: usize = 400_000_000;

/// One value for each of the classes that are trained together.
type Lanes<const N: usize> = [f32x4; N];

/// The widest group of classes: its sums still fit in registers.
const GROUP: usize = 16;

pub struct Svm {
    groups: Vec<Group>,
}

struct Group {
    width: usize,
    /// `width` weights a term, and last the biases.
    weights: Vec<f32>,
}

impl Svm {
    pub fn fit(training: &Training) -> Result<Self> {
        let classes = training.class_sizes.len();
        if classes.saturating_mul(training.term_count) > MAX_WEIGHTS {
            return Err(Error::too_large("The SVM's number of classes times terms", "400 million"));
        }
        let groups = (0..classes).step_by(GROUP).map(|first| match (classes - first).div_ceil(4) {
            1 => Solver::<1>::new(training, first).solve(),
            2 => Solver::<2>::new(training, first).solve(),
            3 => Solver::<3>::new(training, first).solve(),
            _ => Solver::<4>::new(training, first).solve(),
        });
        Ok(Self { groups: groups.collect() })
    }
}

impl Classifier for Svm {
    fn refer_to(&mut self, _: &[f32]) {}

    fn score(&mut self, document: Row<f32>, scores: &mut [Vec<f32>]) {
        for scores in scores {
            for (group, scores) in self.groups.iter().zip(scores.chunks_mut(GROUP)) {
                let bias = (group.weights.len() / group.width - 1, 1.0);
                for (term, value) in document.iter().chain([bias]) {
                    scores
                        .iter_mut()
                        .zip(&group.weights[term * group.width..])
                        .for_each(|(score, weight)| *score += weight * value);
                }
            }
        }
    }
}

struct Solver<'a, const N: usize> {
    training: &'a Training,
    classes: Lanes<N>,
    weights: Vec<Lanes<N>>,
    bias: Lanes<N>,
    duals: Vec<Lanes<N>>,
    highest: Lanes<N>,
    lowest: Lanes<N>,
}

impl<'a, const N: usize> Solver<'a, N> {
    const ZERO: Lanes<N> = [f32x4::ZERO; N];

    fn new(training: &'a Training, first_class: usize) -> Self {
        Self {
            training,
            classes: std::array::from_fn(|lane| {
                f32x4::from_array(std::array::from_fn(|offset| (first_class + 4 * lane + offset) as f32))
            }),
            weights: vec![Self::ZERO; training.term_count],
            bias: Self::ZERO,
            duals: vec![Self::ZERO; training.classes.len()],
            highest: Self::ZERO,
            lowest: Self::ZERO,
        }
    }

    fn solve(mut self) -> Group {
        let mut random = Random::new(self.training.seed);
        let mut order: Vec<u32> = (0..self.duals.len() as u32).collect();
        for _ in 0..MAX_PASSES {
            random.shuffle(&mut order);
            (self.highest, self.lowest) = (Self::ZERO, Self::ZERO);
            order.chunks(256).for_each(|documents| self.descend(documents));
            if (0..N)
                .all(|lane| (self.highest[lane] - self.lowest[lane]).simd_le(f32x4::splat(TOLERANCE)).all())
            {
                break;
            }
        }
        self.weights.push(self.bias);
        Group { width: 4 * N, weights: bytemuck::cast_slice(self.weights.as_flattened()).to_vec() }
    }

    // Browsers optimise a hot function only between calls, so a pass is made in many.
    #[inline(never)]
    fn descend(&mut self, documents: &[u32]) {
        let diagonal = f32x4::splat(0.5 / COST);
        for document in documents.iter().map(|&document| document as usize) {
            let vector = self.training.vectors.row(document);
            let mut outputs = self.bias;
            for (term, value) in vector.iter() {
                let weights = &self.weights[term];
                outputs = std::array::from_fn(|lane| outputs[lane] + weights[lane] * value);
            }
            // Q_ii: a vector of unit length or none, the constant feature, and the loss's diagonal.
            let curvature = diagonal + if vector.is_empty() { 1.0 } else { 2.0 };
            let class = f32x4::splat(self.training.classes[document].0 as f32);
            let steps: Lanes<N> = std::array::from_fn(|lane| {
                let sign = self.classes[lane].simd_eq(class).select(f32x4::ONE, -f32x4::ONE);
                let dual = self.duals[document][lane];
                let gradient = sign * outputs[lane] - 1.0 + diagonal * dual;
                let projected = dual.simd_gt(f32x4::ZERO).select(gradient, gradient.fast_min(f32x4::ZERO));
                self.highest[lane] = self.highest[lane].fast_max(projected);
                self.lowest[lane] = self.lowest[lane].fast_min(projected);
                self.duals[document][lane] = (dual - gradient / curvature).fast_max(f32x4::ZERO);
                (self.duals[document][lane] - dual) * sign
            });
            if steps.iter().any(|step| step.simd_ne(f32x4::ZERO).any()) {
                self.bias = std::array::from_fn(|lane| self.bias[lane] + steps[lane]);
                for (term, value) in vector.iter() {
                    let weights = &mut self.weights[term];
                    *weights = std::array::from_fn(|lane| weights[lane] + steps[lane] * value);
                }
            }
        }
    }
}
