//! Scores worked from the paper's formulas, for the text "x" dated 2002.

use tidemark::classify::{Budget, Candidate, FactorShape, Method, Model, ModelOptions, predict};
use tidemark::drift::{Factor, FactorForm, FactorOptions, History};
use tidemark::random::Random;
use tidemark::simulate::Simulation;
use tidemark::text::{Tiling, Weigher, Weighting};
use tidemark::time::Unit;

use crate::support::*;

const OPTIONS: ModelOptions = ModelOptions {
    unit: Unit::Year,
    weighting: Weighting::Tf,
    factor: FactorOptions { form: FactorForm::Published, alpha: 0.5 },
    shape: FactorShape::Measured,
    k: None,
    budget: Budget::WORKER,
    seed: 1,
};

/// λ of 2000 and of 2001, seen from 2002.
const OLDER: f64 = 9. / 32.;
const OLD: f64 = 33. / 64.;

/// The coordinates of unit vectors with two and with three terms.
const HALF: f64 = std::f64::consts::FRAC_1_SQRT_2;
const THIRD: f64 = 0.577_350_269_189_625_8;

fn scores_in(training: &str, query: &str, method: Method, k: Option<usize>) -> Vec<f32> {
    let dataset =
        open_verbatim(&format!("{HEADER}{training}{query}\n")).collection().unwrap().dataset.clone();
    let (train, mut found) = (dataset.examples(), Vec::new());
    let model = Model::fit(&dataset, &train, &[Candidate { k, ..Candidate::of(method) }], OPTIONS);
    model
        .score(&dataset, &train, &[train.len() as u32], &mut |_, _, scores| found = scores.to_vec())
        .unwrap();
    found
}

#[track_caller]
fn assert_scores(method: Method, k: Option<usize>, expected: [f64; 2]) {
    assert_close(&scores_in(WORKED, "2002,,x", method, k), &expected, 1e-6);
}

/// The cosine of a vector with the axis of its first coordinate, which is x.
fn cosine(vector: &[f64]) -> f64 {
    vector[0] / vector.iter().map(|value| value * value).sum::<f64>().sqrt()
}

fn shares(a: f64, b: f64) -> [f64; 2] {
    [a / (a + b), b / (a + b)]
}

#[test]
fn rocchio() {
    assert_scores(
        Method::Rocchio,
        None,
        [cosine(&[THIRD + 2., THIRD + 1. + HALF, THIRD + HALF]), cosine(&[1., HALF, 2. + HALF])],
    );
}

#[test]
fn algorithm_1_weighs_the_documents_of_a_centroid() {
    let a = cosine(&[OLDER * (THIRD + 1.) + OLD, OLDER * THIRD + OLD + HALF, OLDER * THIRD + HALF]);
    let b = cosine(&[1., OLD * HALF, OLDER + OLD * HALF + 1.]);
    assert_scores(Method::RocchioDocuments, None, [a, b]);
}

#[test]
fn algorithm_2_weighs_the_score_of_each_class_and_moment() {
    let a = OLDER * cosine(&[THIRD + 1., THIRD, THIRD]) + OLD * cosine(&[1., 1.]);
    let b = cosine(&[1., 1.]);
    let scores = scores_in(WORKED, "2002,,x", Method::RocchioScores, None);
    assert_close(&shares(scores[0].into(), scores[1].into()), &shares(a, b), 1e-6);
}

#[test]
fn knn_sums_the_cosines_of_the_nearest_and_gives_ties_to_the_earlier() {
    assert_scores(Method::Knn, Some(2), [1., 0.]);
    assert_scores(Method::Knn, Some(3), shares(2., 1.));
    assert_scores(Method::Knn, Some(30), shares(2. + THIRD, 1.));
}

#[test]
fn algorithm_3_weighs_similarities_before_the_nearest_are_taken() {
    assert_scores(Method::KnnDocuments, Some(2), shares(OLD, 1.));
}

#[test]
fn algorithm_4_weighs_the_votes_of_the_plain_neighbours() {
    assert_scores(Method::KnnScores, Some(2), [1., 0.]);
    assert_scores(Method::KnnScores, Some(3), shares(OLDER + OLD, 1.));
}

#[test]
fn a_date_beyond_the_span_is_seen_from_its_end_and_no_date_from_nowhere() {
    assert_close(&scores_in(WORKED, "2050,,x", Method::KnnScores, Some(3)), &shares(OLDER + OLD, 1.), 1e-6);
    assert_close(&scores_in(WORKED, ",,x", Method::KnnScores, Some(3)), &shares(2., 1.), 1e-6);
}

#[test]
fn an_undated_training_document_gets_the_mean_weight() {
    let scores = scores_in(&format!("{WORKED},B,x\n"), "2002,,x", Method::KnnScores, Some(4));
    assert_close(&scores, &shares(OLDER + OLD, 1. + (OLDER + OLD + 1.) / 3.), 1e-6);
}

#[test]
fn no_known_term_gives_the_largest_class_and_a_silent_factor_the_plain_answer() {
    // No term lasts a year, so the factor is zero at any distance.
    let file = format!("{HEADER}2000,A,old\n2001,B,new\n2001,B,newer\n2001,,unheard\n2001,,old\n");
    let dataset = open_verbatim(&file).collection().unwrap().dataset.clone();
    for method in Method::classifiers().filter(|&method| method != Method::TemporalSvm) {
        let predictions = predict(
            &dataset,
            &[0, 1, 2],
            &[3, 4],
            &[Candidate { k: Some(30), ..Candidate::of(method) }],
            OPTIONS,
        )
        .unwrap();
        assert_eq!(
            predictions[0].iter().map(|prediction| prediction.class.0).collect::<Vec<_>>(),
            [1, 0],
            "{method}"
        );
    }
}

#[test]
fn the_svm_agrees_with_gradient_descent_on_its_primal() {
    // Enough classes for one full group and part of another.
    const CLASSES: usize = 19;
    let mut random = Random::new(1);
    let rows: String = (0..120)
        .map(|row| {
            format!(
                "2000,c{:02},t{} t{} t{}\n",
                row % CLASSES,
                row % CLASSES,
                random.below(25),
                random.below(25)
            )
        })
        .collect();
    let dataset = open_verbatim(&format!("{HEADER}{rows}")).collection().unwrap().dataset.clone();
    let all = dataset.examples();
    let vectors =
        Weigher::fit(Weighting::Tf, dataset.term_count, dataset.counts.rows()).vectors(dataset.counts.rows());
    let features = |document: usize| {
        vectors
            .row(document)
            .iter()
            .chain([(dataset.term_count, 1.0)])
            .map(|(term, value)| (term, f64::from(value)))
    };
    let output = |weights: &[f64], document| {
        features(document).map(|(term, value)| weights[term] * value).sum::<f64>()
    };

    let descend = |class: usize| {
        let mut weights = vec![0.0; dataset.term_count + 1];
        for _ in 0..1500 {
            let mut gradient = weights.clone();
            for document in 0..all.len() {
                let sign = if document % CLASSES == class { 1.0 } else { -1.0 };
                let loss = (1.0 - sign * output(&weights, document)).max(0.0);
                features(document).for_each(|(term, value)| gradient[term] -= 2.0 * loss * sign * value);
            }
            weights.iter_mut().zip(gradient).for_each(|(weight, slope)| *weight -= 0.004 * slope);
        }
        weights
    };
    let weights: Vec<Vec<f64>> = (0..CLASSES).map(descend).collect();
    let mut check = |document, _, scores: &[f32]| {
        assert_close(
            scores,
            &weights.iter().map(|weights| output(weights, document)).collect::<Vec<_>>(),
            0.08,
        )
    };
    Model::fit(&dataset, &all, &[Candidate::of(Method::Svm)], OPTIONS)
        .score(&dataset, &all, &all, &mut check)
        .unwrap();
}

#[test]
fn algorithm_3_agrees_with_brute_force_over_many_tiles() {
    let file = simulated(Simulation { documents: 6_000, words: 200, ..Simulation::default() });
    let dataset = collection(file).dataset.clone();
    assert!(dataset.counts.entries() > 2 * Tiling::for_terms(dataset.term_count).entries);
    let (test, train): (Vec<u32>, Vec<u32>) =
        dataset.examples().into_iter().partition(|document| document % 300 == 0);
    let options = ModelOptions { factor: FactorOptions::default(), ..OPTIONS };
    let history = History::new(&dataset, &train, options.unit).unwrap();
    let (factor, timeline) = (Factor::fit(&history, options.factor), &history.timeline);
    let slot = |document| timeline.nearest_slot(dataset.date(document).unwrap()).unwrap();
    let weigher =
        Weigher::fit(Weighting::Tf, dataset.term_count, train.iter().map(|&one| dataset.terms(one)));
    let vectors = weigher.vectors(dataset.counts.rows());

    let mut check = |place: usize, _, scores: &[f32]| {
        let (weights, mut query) =
            (factor.weights(timeline, slot(test[place])), vec![0.0; dataset.term_count]);
        vectors.row(test[place] as usize).iter().for_each(|(term, value)| query[term] = value);
        let scaled = train.iter().map(|&other| {
            let cosine: f32 =
                vectors.row(other as usize).iter().map(|(term, value)| query[term] * value).sum();
            (f64::from(cosine * weights[slot(other)]), dataset.gold(other).index())
        });
        let mut nearest: Vec<_> = scaled.collect();
        nearest.sort_by(|one, other| other.0.total_cmp(&one.0));
        let (total, mut votes) =
            (nearest[..30].iter().map(|one| one.0).sum::<f64>(), vec![0.0; scores.len()]);
        nearest[..30].iter().for_each(|&(similarity, class)| votes[class] += similarity / total);
        assert_close(scores, &votes, 1e-5);
    };
    let candidate = Candidate { k: Some(30), ..Candidate::of(Method::KnnDocuments) };
    Model::fit(&dataset, &train, &[candidate], options).score(&dataset, &train, &test, &mut check).unwrap();
}
