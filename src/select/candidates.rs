//! What validation chooses among.

use crate::classify::{Adjustment, Candidate, FactorShape, Method, ModelOptions, Shape};
use crate::collection::{Dataset, DocumentId};
use crate::drift::POWERS;
use crate::evaluate::Split;

/// The paper's values of k.
pub const K_SWEEP: [usize; 5] = [30, 50, 100, 150, 200];

/// Easy collections bear a closer fit than the default's.
const HIGHER_COST: f64 = 0.8;
const VOTES: f32 = 0.5;
const VOTERS: usize = 50;

/// The candidates for some methods, by family. Each family's are fitted together.
pub fn candidates(methods: &[Method], options: ModelOptions) -> Vec<Vec<Candidate>> {
    let shapes = match options.shape {
        FactorShape::Measured => vec![Shape::MEASURED],
        FactorShape::Fitted => powers().chain([Shape::Power(0.0)]).collect(),
        FactorShape::PerTerm => vec![Shape::PerTerm],
    };
    by_family(methods, options.k, &shapes)
}

/// The candidates of `auto`. Those with time are left out where they would have no dates to go by.
pub fn contestants(dataset: &Dataset, split: &Split, options: ModelOptions) -> Vec<Vec<Candidate>> {
    let date = |&document: &DocumentId| dataset.date(document);
    let mut dates = split.train.iter().filter_map(date);
    let has_time = dates.next().is_some_and(|first| dates.any(|other| other != first))
        && 2 * split.test.iter().filter_map(date).count() >= split.test.len();
    let methods: Vec<Method> =
        Method::classifiers().filter(|method| has_time || method.adjustment() == Adjustment::None).collect();
    let mut families = by_family(&methods, options.k, &powers().chain([Shape::PerTerm]).collect::<Vec<_>>());
    for family in families.iter_mut().filter(|family| family[0].method.is_rich()) {
        family.push(Candidate { cost: HIGHER_COST, ..family[0] });
        let with_votes = |&alone| Candidate { votes: VOTES, k: options.k.or(Some(VOTERS)), ..alone };
        family.extend(family.iter().map(with_votes).collect::<Vec<_>>());
    }
    families
}

/// The measured factor first, so that it wins ties.
fn powers() -> impl Iterator<Item = Shape> {
    [Shape::MEASURED]
        .into_iter()
        .chain(POWERS.map(Shape::Power).into_iter().filter(|&shape| shape != Shape::MEASURED))
}

fn by_family(methods: &[Method], k: Option<usize>, shapes: &[Shape]) -> Vec<Vec<Candidate>> {
    let families = Method::classifiers().map(|family| {
        let ks = match (family, k) {
            (Method::Knn, None) => K_SWEEP.map(Some).to_vec(),
            (Method::Knn, given) => vec![given],
            _ => vec![None],
        };
        let mut candidates = Vec::new();
        for method in
            Method::classifiers().filter(|method| method.family() == family && methods.contains(method))
        {
            for &factor in if method.uses_factor() { shapes } else { &[Shape::MEASURED] } {
                candidates.extend(ks.iter().map(|&k| Candidate { k, factor, ..Candidate::of(method) }));
            }
        }
        candidates.sort_by_key(|candidate| shapes.iter().position(|&shape| shape == candidate.factor));
        candidates
    });
    families.filter(|candidates| !candidates.is_empty()).collect()
}
