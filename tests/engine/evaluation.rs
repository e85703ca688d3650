use std::cell::Cell;
use std::collections::BTreeSet;

use futures::FutureExt;
use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::Update;
use tidemark::classify::Method;
use tidemark::collection::ClassId;
use tidemark::error::Error;
use tidemark::evaluate::{Confusion, Gain, Protocol, Split, Verdict};
use tidemark::project::{Plan, Scope, Selection};
use tidemark::random::Random;
use tidemark::select::validation_split;
use tidemark::text::TextOptions;

use crate::support::*;

#[test]
fn metrics_match_a_worked_confusion_matrix() {
    let pairs = [(0, 0), (0, 0), (0, 1), (1, 1), (1, 2), (0, 0)];
    let confusion =
        Confusion::count(pairs.into_iter().map(|(gold, predicted)| (ClassId(gold), ClassId(predicted))));
    let classes: Vec<f64> =
        confusion.classes().iter().flat_map(|class| [class.precision, class.recall, class.f1]).collect();
    assert_close(&classes, &[100., 75., 600. / 7., 50., 50., 50., 0., 0., 0.], 1e-9);
    assert_close(
        &[confusion.scores().macro_f1, confusion.scores().accuracy],
        &[(600. / 7. + 50.) / 3., 400. / 6.],
        1e-9,
    );
}

#[test]
fn the_t_test_is_paired_two_tailed_and_at_99_percent() {
    // Differences of 1, 2 and 3 give t = √12. With two degrees of freedom, p = 1 - t / √(t² + 2).
    let gain = Gain::of(&[(11., 10.), (22., 20.), (33., 30.)]);
    assert_close(&[gain.percent.unwrap(), gain.p_value.unwrap()], &[10., 1. - (12f64 / 14.).sqrt()], 1e-8);
    assert_eq!(gain.verdict, Verdict::NotSignificant);
    assert_eq!(Gain::of(&[(12., 10.), (22.1, 20.), (32., 30.)]).verdict, Verdict::Better);
    assert_eq!(Gain::of(&[(9., 10.), (19., 20.)]).verdict, Verdict::Worse);
    assert_eq!(
        Gain::of(&[(0., 0.), (0., 0.)]),
        Gain { percent: None, p_value: Some(1.), verdict: Verdict::NotSignificant }
    );
    assert_eq!(Gain::of(&[(2., 1.)]).p_value, None);
}

#[test]
fn folds_are_stratified_and_follow_the_seed() {
    let dataset = collection(town(500)).dataset.clone();
    let folds = |seed| Split::folds(&dataset, &dataset.examples(), 10, seed).unwrap();
    for class in 0..dataset.class_count {
        let sizes: Vec<u32> =
            folds(1).iter().map(|fold| dataset.class_sizes(fold.test.clone())[class]).collect();
        assert!(sizes.iter().max().unwrap() - sizes.iter().min().unwrap() <= 1, "{sizes:?}");
    }
    assert_eq!(folds(1), folds(1));
    assert_ne!(folds(1), folds(2));
}

#[test]
fn validation_runs_the_way_the_model_will_be_used() {
    let dataset = collection(town(500)).dataset.clone();
    let fold = Split::folds(&dataset, &dataset.examples(), 10, 1).unwrap().remove(0);
    let forward = Split::forward(&dataset, &dataset.examples()).unwrap().remove(0);
    for (outer, is_forward) in [(fold, false), (forward, true)] {
        let inner = validation_split(&dataset, &outer, 1).unwrap();
        assert_eq!(inner.cut.is_some(), is_forward);
        assert!(inner.train.iter().chain(&inner.test).all(|document| outer.train.contains(document)));
    }
}

#[test]
fn time_helps_on_the_simulated_drift() {
    let evaluation = evaluate(&open(town(3000)), Protocol::Folds).unwrap();
    assert!(evaluation.complete);
    assert!(evaluation.comparisons.iter().all(|comparison| comparison.macro_f1.percent > Some(0.0)));
    assert_eq!(
        evaluation.comparison(Method::KnnScores, Method::Knn).unwrap().macro_f1.verdict,
        Verdict::Better
    );
    let sweep = &evaluation.method(Method::Knn).unwrap().sweep;
    assert_eq!(sweep.iter().map(|point| point.k).collect::<Vec<_>>(), [30, 50, 100, 150, 200]);
}

#[test]
fn with_shuffled_labels_every_method_scores_at_chance() {
    let town = town(1500);
    let mut labels: Vec<usize> = (0..1500).map(|row| row % 4).collect();
    Random::new(7).shuffle(&mut labels);
    // Each text comes twice with its label, which any leak between folds would reward.
    let rows = town.lines().skip(1).zip(labels).map(|(line, label)| {
        let cells: Vec<&str> = line.splitn(4, ',').collect();
        format!("{},c{label},{}\n", cells[1], cells[3]).repeat(2)
    });
    let session = open(HEADER.to_owned() + &rows.collect::<String>());
    for protocol in [Protocol::Folds, Protocol::Forward] {
        let plan = Plan { methods: Method::classifiers().chain([Method::Auto]).collect(), ..plan(protocol) };
        let evaluation = block_on(session.evaluate(plan, &|_| {})).unwrap();
        assert_eq!(evaluation.methods.len(), 10);
        for report in evaluation.methods {
            assert!(
                (report.accuracy - 25.0).abs() < 5.0 && report.macro_f1 < 30.0,
                "{} scores {}",
                report.method,
                report.accuracy
            );
        }
    }
}

#[test]
fn results_do_not_depend_on_the_number_of_workers_or_on_the_other_methods() {
    let file = town(2500);
    let run = |workers| {
        evaluate(&open_with(&file, TextOptions::default(), workers).unwrap(), Protocol::Forward).unwrap()
    };
    let all = run(1);
    assert_eq!(all, run(5));
    let alone = block_on(
        open(&file).evaluate(Plan { methods: vec![Method::Knn], ..plan(Protocol::Forward) }, &|_| {}),
    )
    .unwrap();
    assert_eq!(alone.methods, [all.method(Method::Knn).unwrap().clone()]);
}

#[test]
fn an_interrupted_evaluation_resumes_where_it_stopped() {
    let session = open(town(300));
    let steps = Cell::new(0);
    let interrupt = |update| {
        steps.set(steps.get() + usize::from(matches!(update, Update::Progress(_))));
        assert!(steps.get() != 11, "interrupted");
    };
    assert!(
        block_on(
            std::panic::AssertUnwindSafe(session.evaluate(plan(Protocol::Folds), &interrupt)).catch_unwind()
        )
        .is_err()
    );
    let resumed = block_on(session.evaluate(plan(Protocol::Folds), &|_| steps.set(steps.get() + 1))).unwrap();
    assert_eq!(steps.get(), 11 + 2 * 40, "two updates for each of the forty fits that were left");
    assert_eq!(resumed, evaluate(&open(town(300)), Protocol::Folds).unwrap());
}

#[test]
fn each_cell_of_the_confusion_matrix_opens_its_documents() {
    let session = open(town(300));
    let method = Method::KnnScores;
    for &(gold, predicted, count) in
        &evaluate(&session, Protocol::Folds).unwrap().method(method).unwrap().confusion.0
    {
        let page = session
            .documents(
                &Selection::of_class(Scope::Tested { method, predicted: Some(predicted) }, gold),
                0,
                300,
            )
            .unwrap();
        assert_eq!(page.total, count as usize);
        assert!(
            page.documents
                .iter()
                .all(|document| (document.class, document.predicted) == (Some(gold), Some(predicted)))
        );
    }
}

#[test]
fn odd_collections_get_a_result_or_their_cause() {
    let run = |rows: &str, protocol| evaluate(&open(format!("{HEADER}{rows}")), protocol);
    assert_eq!(run("2000,,one text\n", Protocol::Folds), Err(Error::NoLabels));
    assert_eq!(run("2000,A,red\n2001,A,blue\n", Protocol::Folds), Err(Error::OneClass("A".into())));
    assert_eq!(run("2000,A,red\n2001,B,Red!\n", Protocol::Folds), Err(Error::OneText));
    assert_eq!(run("2000,A,red\n2000,B,blue\n", Protocol::Forward), Err(Error::NoFuture));
    let notes =
        run("2000,A,red wine\n2000,A,red apple\n2000,B,blue sky\n", Protocol::Folds).unwrap().notes.join(" ");
    for cause in ["one year", "3 folds", "\"B\""] {
        assert!(notes.contains(cause), "{notes}");
    }
}

proptest! {
    #![proptest_config(seeded(120))]

    #[test]
    fn any_small_collection_is_split_without_leaks_and_scored_without_nan(
        rows in prop::collection::vec("(|200[0-4]|200[0-4]-0[1-9]),(|A|B|C),(|the|red|blue|red blue|sky|sea sky|wine)\n", 1..30),
    ) {
        let session = open(format!("{HEADER}2000,A,first\n{}", rows.concat()));
        let dataset = session.collection().unwrap().dataset.clone();
        let examples = dataset.examples();
        let texts = |documents: &[u32]| documents.iter().map(|&document| dataset.original(document)).collect::<BTreeSet<_>>();
        let folds = Split::folds(&dataset, &examples, 10, 1).unwrap_or_default();
        prop_assert!(folds.is_empty() || folds.iter().map(|fold| fold.test.len()).sum::<usize>() == examples.len());
        for split in folds.into_iter().chain(Split::forward(&dataset, &examples).unwrap_or_default()) {
            prop_assert!(texts(&split.train).is_disjoint(&texts(&split.test)));
            if split.cut.is_some() {
                let newest = split.train.iter().map(|&document| dataset.date(document).unwrap().last_day()).max();
                prop_assert!(newest < split.test.iter().map(|&document| dataset.date(document).unwrap().first_day()).min());
            }
        }
        for evaluation in [Protocol::Folds, Protocol::Forward].into_iter().filter_map(|protocol| evaluate(&session, protocol).ok()) {
            let figures = format!("{evaluation:?}");
            prop_assert!(evaluation.complete && !figures.contains("NaN"));
        }
        if let Ok(report) = block_on(session.label(Default::default(), Method::Auto, false, &|_| {})) {
            prop_assert!((0.0..=1.0).contains(&report.mean_confidence));
        }
    }
}
