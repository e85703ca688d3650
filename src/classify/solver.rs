//! A one-against-all linear SVM with squared hinge loss, by dual coordinate descent (Hsieh et al.,
//! 2008). A feature's weights for several classes lie side by side, so one pass trains them all.

use std::array::from_fn;

use serde::{Deserialize, Serialize};
use wide::f32x4;

use crate::collection::ClassId;
use crate::random::Random;
use crate::text::Row;

/// Training ends when the projected gradients of every class lie this close together.
const TOLERANCE: f32 = 0.1;

/// From here on, the processor fetches a vector ahead by itself.
const FETCHED_ENTRIES: usize = 128;

/// The widest group of classes: its sums still fit in registers.
const GROUP: usize = 16;

/// The documents that a class is taken to have with any feature, shared out by the classes' sizes.
const RATIO_SMOOTHING: f32 = 0.5;
/// Keeps a feature that favours no class from being silenced.
const RATIO_FLOOR: f32 = 0.5;

/// One value for each of the classes that are trained together.
type Lanes<const N: usize> = [f32x4; N];

pub(super) struct Problem<'a> {
    pub vectors: &'a [Row<'a, f32>],
    pub features: usize,
    pub classes: &'a [ClassId],
    /// C.
    pub cost: f32,
    /// For each class, how many times more a mistake on one of its own documents costs.
    pub emphasis: &'a [f32],
    /// The value of the constant feature.
    pub constant: f32,
    /// This many features, from the first, are scaled for each class by their log-count ratio.
    pub scaled: usize,
    pub most_passes: usize,
    pub seed: u32,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) struct Weights {
    groups: Vec<Group>,
}

#[derive(Clone, Debug, Serialize, Deserialize)]
struct Group {
    width: usize,
    /// `width` weights a feature, and last the biases.
    weights: Vec<f32>,
}

impl Problem<'_> {
    pub fn solve(&self) -> Weights {
        let classes = self.emphasis.len();
        let groups = (0..classes).step_by(GROUP).map(|first| match (classes - first).div_ceil(4) {
            1 => Solver::<1>::new(self, first).solve(),
            2 => Solver::<2>::new(self, first).solve(),
            3 => Solver::<3>::new(self, first).solve(),
            _ => Solver::<4>::new(self, first).solve(),
        });
        Weights { groups: groups.collect() }
    }
}

impl Weights {
    pub fn add_scores(&self, vector: impl Iterator<Item = (usize, f32)> + Clone, scores: &mut [f32]) {
        for (group, scores) in self.groups.iter().zip(scores.chunks_mut(GROUP)) {
            let bias = (group.weights.len() / group.width - 1, 1.0);
            for (feature, value) in vector.clone().chain([bias]) {
                let weights = &group.weights[feature * group.width..];
                scores.iter_mut().zip(weights).for_each(|(score, weight)| *score += weight * value);
            }
        }
    }

    pub fn of(&self, feature: usize, class: ClassId) -> f32 {
        let group = &self.groups[class.index() / GROUP];
        group.weights[feature * group.width + class.index() % GROUP]
    }
}

struct Solver<'a, const N: usize> {
    problem: &'a Problem<'a>,
    classes: Lanes<N>,
    /// The loss's share of Q_ii, 1 / 2C, for a class's own documents.
    own_diagonals: Lanes<N>,
    /// The square of each feature's scale, or empty when none is scaled. The weights are kept for
    /// the unscaled features, so the scales play no part once training is over.
    scales: Vec<Lanes<N>>,
    /// Each document's squared length, once scaled.
    squares: Vec<Lanes<N>>,
    weights: Vec<Lanes<N>>,
    bias: Lanes<N>,
    duals: Vec<Lanes<N>>,
    highest: Lanes<N>,
    lowest: Lanes<N>,
}

fn lanes<const N: usize>(value: impl Fn(usize) -> f32) -> Lanes<N> {
    from_fn(|lane| f32x4::from_array(from_fn(|offset| value(4 * lane + offset))))
}

impl<'a, const N: usize> Solver<'a, N> {
    const ZERO: Lanes<N> = [f32x4::ZERO; N];
    const ONE: Lanes<N> = [f32x4::ONE; N];

    fn new(problem: &'a Problem<'a>, first_class: usize) -> Self {
        let scales = if problem.scaled > 0 { Self::scales(problem, first_class) } else { Vec::new() };
        let square = |vector: Row<f32>| {
            vector.iter().fold(
                [f32x4::splat(problem.constant * problem.constant); N],
                |sum, (feature, value)| {
                    let scale = scales.get(feature).unwrap_or(&Self::ONE);
                    from_fn(|lane| sum[lane] + scale[lane] * (value * value))
                },
            )
        };
        let emphasis = |place| problem.emphasis.get(first_class + place).unwrap_or(&1.0);
        Self {
            problem,
            classes: lanes(|place| (first_class + place) as f32),
            own_diagonals: lanes(|place| 0.5 / (problem.cost * emphasis(place))),
            squares: problem.vectors.iter().copied().map(square).collect(),
            scales,
            // With room for the biases, so that the weights are never moved.
            weights: vec![Self::ZERO; problem.features + 1],
            bias: Self::ZERO,
            duals: vec![Self::ZERO; problem.classes.len()],
            highest: Self::ZERO,
            lowest: Self::ZERO,
        }
    }

    /// Naive Bayes's log-count ratios, which spare telling features the penalty on large weights
    /// (after Wang and Manning, 2012). They are normalised so that the mean document keeps its length.
    #[inline(never)]
    fn scales(problem: &Problem, first_class: usize) -> Vec<Lanes<N>> {
        let width = 4 * N;
        let mut scales = vec![Self::ZERO; problem.features];
        let flat: &mut [f32] = bytemuck::cast_slice_mut(scales.as_flattened_mut());
        // For each feature, its documents and the sum of its squared values.
        let mut uses = vec![(0.0f32, 0.0f32); problem.scaled];
        let (mut sizes, mut total) = (vec![1.0f64; width], 2.0);
        for (vector, class) in problem.vectors.iter().zip(problem.classes) {
            let place = class.index().checked_sub(first_class).filter(|&place| place < width);
            for (feature, value) in vector.iter().filter(|&(feature, _)| feature < problem.scaled) {
                uses[feature] = (uses[feature].0 + 1.0, uses[feature].1 + value * value);
                place.into_iter().for_each(|place| flat[feature * width + place] += 1.0);
            }
            place.into_iter().for_each(|place| sizes[place] += vector.len() as f64);
            total += vector.len() as f64;
        }
        let shares: Vec<f32> = sizes.iter().map(|size| (size / total).min(0.999) as f32).collect();
        let (scaled, unscaled) = flat.split_at_mut(problem.scaled * width);
        let (mut length, mut scaled_lengths) = (0.0f64, vec![0.0f64; width]);
        for (row, &(documents, squares)) in scaled.chunks_mut(width).zip(&uses) {
            for ((cell, share), scaled_length) in row.iter_mut().zip(&shares).zip(&mut scaled_lengths) {
                let inside = *cell / share + RATIO_SMOOTHING;
                let outside = (documents - *cell) / (1.0 - share) + RATIO_SMOOTHING;
                let scale = libm::logf(inside / outside).abs() + RATIO_FLOOR;
                *cell = scale * scale;
                *scaled_length += f64::from(*cell * squares);
            }
            length += f64::from(squares);
        }
        let factors: Vec<f32> = scaled_lengths.iter().map(|scaled| (length / scaled) as f32).collect();
        scaled.iter_mut().zip(factors.iter().cycle()).for_each(|(cell, factor)| *cell *= factor);
        unscaled.fill(1.0);
        scales
    }

    fn solve(mut self) -> Group {
        let mut random = Random::new(self.problem.seed);
        let mut order: Vec<u32> = (0..self.duals.len() as u32).collect();
        for _ in 0..self.problem.most_passes {
            random.shuffle(&mut order);
            (self.highest, self.lowest) = (Self::ZERO, Self::ZERO);
            for documents in order.chunks(64) {
                self.fetch(documents);
                self.descend(documents);
            }
            if (0..N)
                .all(|lane| (self.highest[lane] - self.lowest[lane]).simd_le(f32x4::splat(TOLERANCE)).all())
            {
                break;
            }
        }
        self.weights[self.problem.features] = self.bias;
        drop(self.scales);
        Group { width: 4 * N, weights: bytemuck::cast_slice(self.weights.as_flattened()).to_vec() }
    }

    /// Touches what the next documents need, so that the waits for memory overlap. WebAssembly has
    /// no instruction to prefetch.
    #[inline(never)]
    fn fetch(&self, documents: &[u32]) {
        let mut touched = 0;
        for document in documents.iter().map(|&document| document as usize) {
            let Row { columns, values } = self.problem.vectors[document];
            for place in
                (0..columns.len().min(FETCHED_ENTRIES)).step_by(16).chain(columns.len().checked_sub(1))
            {
                touched ^= columns[place] ^ values[place].to_bits();
            }
            let (duals, squares) = (&self.duals[document], &self.squares[document]);
            let ends = duals[0] + duals[N - 1] + squares[0] + squares[N - 1];
            touched ^= ends.to_bitmask() ^ self.problem.classes[document].0;
        }
        std::hint::black_box(touched);
    }

    // Browsers optimise a hot function only between calls, so a pass is made in many.
    #[inline(never)]
    fn descend(&mut self, documents: &[u32]) {
        let problem = self.problem;
        let other_diagonal = f32x4::splat(0.5 / problem.cost);
        for document in documents.iter().map(|&document| document as usize) {
            let vector = problem.vectors[document];
            let mut outputs = self.bias;
            for (feature, value) in vector.iter() {
                let weights = &self.weights[feature];
                outputs = from_fn(|lane| outputs[lane] + weights[lane] * value);
            }
            let class = f32x4::splat(problem.classes[document].0 as f32);
            let steps: Lanes<N> = from_fn(|lane| {
                let is_own = self.classes[lane].simd_eq(class);
                let sign = is_own.select(f32x4::ONE, -f32x4::ONE);
                let diagonal = is_own.select(self.own_diagonals[lane], other_diagonal);
                let dual = self.duals[document][lane];
                let gradient = sign * outputs[lane] - 1.0 + diagonal * dual;
                let projected = dual.simd_gt(f32x4::ZERO).select(gradient, gradient.fast_min(f32x4::ZERO));
                self.highest[lane] = self.highest[lane].fast_max(projected);
                self.lowest[lane] = self.lowest[lane].fast_min(projected);
                let curvature = self.squares[document][lane] + diagonal;
                self.duals[document][lane] = (dual - gradient / curvature).fast_max(f32x4::ZERO);
                (self.duals[document][lane] - dual) * sign
            });
            if steps.iter().all(|step| step.simd_eq(f32x4::ZERO).all()) {
                continue;
            }
            self.bias = from_fn(|lane| self.bias[lane] + steps[lane] * (problem.constant * problem.constant));
            if self.scales.is_empty() {
                for (feature, value) in vector.iter() {
                    let weights = &mut self.weights[feature];
                    *weights = from_fn(|lane| weights[lane] + steps[lane] * value);
                }
            } else {
                for (feature, value) in vector.iter() {
                    let (weights, scales) = (&mut self.weights[feature], &self.scales[feature]);
                    *weights = from_fn(|lane| weights[lane] + steps[lane] * scales[lane] * value);
                }
            }
        }
    }
}
