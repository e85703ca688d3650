//! The paper's similarities and scores, against values worked by hand.

use proptest::prelude::*;
use tidemark::collection::ClassId;
use tidemark::events::Agreement;
use tidemark::similarity::{
    Combination, Days, Entities, Measure, Similarity, Times, closeness, minkowski, time_cosine,
};

use crate::support::{assert_close, seeded};

fn days(first: i32, last: i32) -> Days {
    Days { first, last }
}

fn entities(weighted: &[(i32, u32)]) -> Entities {
    Entities::new(weighted.iter().map(|&(day, weight)| (days(day, day), weight)).collect())
}

#[test]
fn the_minkowski_distance_is_equation_7() {
    let pairs = [
        (days(3, 3), days(10, 10)),
        // 15 - 5 + 0.2 (10 - 10 - 10)
        (days(0, 10), days(5, 15)),
        // 10 - 2 + 0.2 (4 - 10 - 2)
        (days(0, 10), days(4, 6)),
        // 9 - 0 + 0.2 (0 - 2 - 1)
        (days(0, 2), days(8, 9)),
        (days(0, 10), days(0, 10)),
    ];
    assert_close(&pairs.map(|(one, other)| minkowski(one, other, 0.2)), &[7.0, 8.0, 6.4, 8.4, 0.0], 1e-5);
    assert_close(&[minkowski(days(0, 10), days(4, 6), 0.5)], &[4.0], 1e-5);
}

#[test]
fn closeness_is_equation_5_and_never_passes_its_value_at_one_day() {
    assert_close(&[0.0, 0.8, 1.0, 4.0, 100.0].map(closeness), &[1.0, 0.8, 0.8, 0.5, 0.1], 1e-6);
}

#[test]
fn the_time_cosine_is_equation_4() {
    // One way 2 × 3 × 0.8 + 1 × 3 × 0.5, back 3 × 2 × 0.8, over (2 + 1) × √5 × 3.
    let (one, other) = (entities(&[(0, 2), (5, 1)]), entities(&[(1, 3)]));
    assert_close(&[time_cosine(&one, &other, 0.2)], &[11.1 / (9.0 * 5f64.sqrt())], 1e-6);
    assert_eq!(time_cosine(&one, &entities(&[]), 0.2), 0.0);
}

#[test]
fn equations_3_and_6_combine_terms_with_time() {
    let on = |day| Times { event: Some(days(day, day)), entities: entities(&[(day, 1)]), ..Times::default() };
    let measure = Measure { term_weight: 0.6, time_weight: 0.4, ..Measure::default() };
    let score = |measure: Measure, similarity, day| measure.score(similarity, 0.5, &on(0), &on(day));
    assert_eq!(score(measure, Similarity::Terms, 900), Some(0.5));
    assert_close(&[score(measure, Similarity::TimeCosine, 4).unwrap()], &[0.6 * 0.5 + 0.4 * 0.5], 1e-6);
    // At a hundred days the dates' similarity is 0.1, under 0.14.
    assert_eq!(score(measure, Similarity::TimeCosine, 100), None);
    let summed = Measure { combination: Combination::Sum, ..measure };
    assert_close(&[score(summed, Similarity::TimeCosine, 100).unwrap()], &[0.34], 1e-6);
    assert_eq!([7, 8].map(|day| score(measure, Similarity::EventTime, day)), [Some(0.5), None]);
    assert_eq!(score(Measure { event_threshold: 0.3, ..measure }, Similarity::EventTime, 8), Some(0.5));
}

#[test]
fn agreement_is_equations_8_and_9_and_b_cubed() {
    let topics = [Some(0), Some(0), Some(0), Some(1), Some(1), None].map(|topic| topic.map(ClassId));
    let agreement = Agreement::new(&topics, [7, 7, 2, 2, 2, 2]).unwrap();
    // Each topic's best F1 is 4/5. Precision and recall are both (2 + 1/3 + 4/3) / 5.
    assert_close(&[agreement.f1, agreement.b_cubed_f1], &[0.8, 11.0 / 15.0], 1e-12);
    assert_eq!(Agreement::new(&[None], [0]), None);
}

proptest! {
    #![proptest_config(seeded(128))]

    #[test]
    fn the_time_cosine_is_symmetric_at_most_one_and_one_for_itself(
        [one, other] in [(); 2].map(|()| prop::collection::vec((0..60, 0..9, 1..5u32), 1..8))
    ) {
        let [one, other] = [one, other].map(|all| Entities::new(all.into_iter().map(|(first, length, weight)| (days(first, first + length), weight)).collect()));
        let similarity = time_cosine(&one, &other, 0.2);
        prop_assert!(similarity > 0.0 && similarity <= 1.0);
        prop_assert!((similarity - time_cosine(&other, &one, 0.2)).abs() < 1e-6);
        prop_assert!(time_cosine(&one, &one, 0.2) > 0.99999);
    }
}
