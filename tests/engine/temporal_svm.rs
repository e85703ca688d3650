//! The rich features, the temporal kernel, the shapes of the factor, and what Evaluate says of time.

use pollster::block_on;
use proptest::prelude::*;
use tidemark::classify::{Budget, Candidate, FactorShape, Method, Model, ModelOptions, Shape, predict};
use tidemark::collection::DocumentId;
use tidemark::evaluate::{Evaluation, Protocol, Verdict};
use tidemark::project::{Plan, Settings};
use tidemark::random::Random;
use tidemark::simulate::Simulation;
use tidemark::text::TextOptions;
use tidemark::time::Unit;

use crate::support::*;

fn options() -> ModelOptions {
    Settings::default().model_options(Unit::Year).unwrap()
}

/// The classes given to the rows of `queries`, which have no label.
fn answers_with(training: &str, queries: &str, candidate: Candidate, options: ModelOptions) -> String {
    let collection = collection(format!("{HEADER}{training}{queries}"));
    let (dataset, train) = (&collection.dataset, collection.dataset.examples());
    let test: Vec<DocumentId> = dataset.documents().skip(train.len()).collect();
    let predictions = predict(dataset, &train, &test, &[candidate], options).unwrap().concat();
    predictions.iter().map(|prediction| collection.classes[prediction.class.index()].as_str()).collect()
}

fn answers(training: &str, queries: &str, method: Method) -> String {
    answers_with(training, queries, Candidate::of(method), options())
}

fn yearly(row: impl Fn(u32) -> String) -> String {
    (2000..2016).flat_map(|year| [year; 6]).map(row).collect()
}

fn evaluated(file: &str, methods: &[Method], settings: Settings) -> Evaluation {
    let plan = Plan {
        settings: Settings { folds: 5, ..settings },
        protocol: Protocol::Folds,
        methods: methods.to_vec(),
    };
    block_on(open(file).evaluate(plan, &|_| {})).unwrap()
}

/// "cloud" goes from class A to class B, while "apple" goes the other way.
fn swapping_words() -> String {
    yearly(|year| {
        let [early, late] = if year < 2008 { ["A", "B"] } else { ["B", "A"] };
        format!("{year},{early},cloud\n{year},{late},apple\n{year},A,rain\n{year},B,disk\n")
    })
}

#[test]
fn a_word_that_changes_class_is_read_by_its_date() {
    let queries = "2002,,cloud\n2013,,cloud\n2017,,cloud\n1990,,cloud\n2002,,apple\n,,rain\n,,disk\n";
    assert_eq!(answers(&swapping_words(), queries, Method::TemporalSvm), "ABBABAB");
    let timeless = answers(&swapping_words(), queries, Method::RichSvm);
    assert_eq!(timeless[..1], timeless[1..2]);
}

#[test]
fn a_stray_date_does_not_stretch_the_windows() {
    let training = swapping_words() + "1066,A,rain\n";
    assert_eq!(answers(&training, "2002,,cloud\n2013,,cloud\n", Method::TemporalSvm), "AB");
}

#[test]
fn what_filled_the_last_window_fades_beyond_it() {
    let training = yearly(|year| format!("{year},{},report\n", if year < 2013 { "A" } else { "B" }));
    assert_eq!(answers(&training, "2016,,report\n2100,,report\n", Method::TemporalSvm), "BA");
}

#[test]
fn the_weekday_counts_where_dates_have_days() {
    // 1 January 2001 was a Monday.
    let days = chrono::NaiveDate::from_ymd_opt(2001, 1, 1).unwrap().iter_days().take(364).zip(1..);
    let training: String =
        days.map(|(date, day)| format!("{date},{},review\n", if day % 7 == 0 { "B" } else { "A" })).collect();
    assert_eq!(answers(&training, "2002-02-03,,review\n2002-02-04,,review\n", Method::TemporalSvm), "BA");
}

#[test]
fn pairs_and_parts_of_words_tell_what_terms_cannot() {
    let training =
        "2000,A,dog bites man\n2000,B,man bites dog\n2000,A,cardiology\n2000,B,astronomy\n".repeat(3);
    let queries = "2000,,dog bites\n2000,,man bites\n2000,,cardiac\n2000,,astronaut\n";
    assert_eq!(answers(&training, queries, Method::RichSvm), "ABAB");
    assert_eq!(answers(&training, queries, Method::Svm)[2..], *"AA");
}

#[test]
fn a_rare_class_is_not_drowned() {
    let common: String =
        (0..300).map(|row| format!("2000,A,{}\n", if row < 4 { "quake" } else { "market" })).collect();
    let training = common + &"2000,B,quake\n".repeat(3);
    assert_eq!(answers(&training, "2000,,quake\n", Method::Svm), "A");
    assert_eq!(answers(&training, "2000,,quake\n", Method::RichSvm), "B");
}

#[test]
fn with_one_date_the_temporal_svm_is_the_rich_one() {
    let file = format!("{HEADER}{}", "2000,A,red wine\n2000,B,blue sky\n,B,grey sky\n".repeat(2));
    let dataset = collection(file).dataset.clone();
    let all = dataset.examples();
    let [rich, temporal] = [Method::RichSvm, Method::TemporalSvm]
        .map(|method| predict(&dataset, &all, &all, &[Candidate::of(method)], options()).unwrap());
    assert_eq!(rich, temporal);
}

#[test]
fn a_tight_budget_prunes_and_says_so() {
    let dataset = collection(town(800)).dataset.clone();
    let (train, test): (Vec<_>, Vec<_>) =
        dataset.examples().into_iter().partition(|document| document % 4 > 0);
    let fit = |budget| {
        let model = Model::fit(
            &dataset,
            &train,
            &[Candidate::of(Method::TemporalSvm)],
            ModelOptions { budget, ..options() },
        );
        let predictions = model.predict(&dataset, &train, &test).unwrap().concat();
        let right = test
            .iter()
            .zip(predictions)
            .filter(|&(&document, prediction)| prediction.class == dataset.gold(document));
        (model.pruning().note(), right.count(), postcard::to_allocvec(&model).unwrap().len())
    };
    let (whole, few_weights, few_entries) = (
        fit(Budget::WORKER),
        fit(Budget { weights: 16_000, ..Budget::WORKER }),
        fit(Budget { entries: 1, ..Budget::WORKER }),
    );
    assert_eq!(whole.0, None);
    assert!(few_weights.0.unwrap().contains("features found in fewer than"));
    assert!(few_entries.0.unwrap().contains("all features but the terms and the date"));
    assert!(few_weights.2 < 16_000 * 8 && whole.2 > 16_000 * 8);
    assert!(
        few_weights.1.min(few_entries.1) * 3 > whole.1 * 2,
        "{} and {} of {}",
        few_weights.1,
        few_entries.1,
        whole.1
    );
}

#[test]
fn a_factor_for_each_term_lets_a_steady_word_keep_its_old_documents() {
    // Most words change class every other year, but "steady" never does.
    let training = yearly(|year| {
        let class = ["A", "B"][year as usize / 2 % 2];
        format!("{year},{class},alpha beta gamma delta\n{year},C,steady\n")
    });
    let collection = collection(format!("{HEADER}{training}"));
    let fitted = block_on(open(format!("{HEADER}{training}")).fitted_factors(Settings::default())).unwrap();
    let power_of = |word: &str| {
        fitted
            .per_term
            .iter()
            .find(|level| level.examples.iter().any(|example| example == word))
            .unwrap()
            .power
    };
    assert!(power_of("steady") < 1.0 && power_of("alpha") >= 1.0, "{fitted:?}");
    assert_eq!(fitted.per_term.iter().map(|level| level.terms).sum::<usize>(), collection.dataset.term_count);
}

#[test]
fn a_flat_factor_gives_the_plain_method_and_one_level_gives_the_common_factor() {
    let dataset = collection(town(400)).dataset.clone();
    let (train, test): (Vec<_>, Vec<_>) =
        dataset.examples().into_iter().partition(|document| document % 4 > 0);
    let scores = |method, factor, options| {
        let candidate = Candidate { k: Some(30), factor, ..Candidate::of(method) };
        let predictions = predict(&dataset, &train, &test, &[candidate], options).unwrap().concat();
        predictions.iter().map(|prediction| f64::from(prediction.scores[0])).collect::<Vec<_>>()
    };
    for (method, plain) in [
        (Method::KnnScores, Method::Knn),
        (Method::KnnDocuments, Method::Knn),
        (Method::RocchioDocuments, Method::Rocchio),
    ] {
        assert_close(
            &scores(method, Shape::Power(0.0), options()),
            &scores(plain, Shape::MEASURED, options()),
            1e-5,
        );
        assert_ne!(scores(method, Shape::MEASURED, options()), scores(plain, Shape::MEASURED, options()));
    }
    // When every word changes class at the same time, none ages faster than another.
    let training = yearly(|year| {
        let [one, other] = if year < 2008 { ["A", "B"] } else { ["B", "A"] };
        format!("{year},{one},cloud rain\n{year},{other},apple pear\n")
    });
    let dataset = collection(format!("{HEADER}{training}2003,,cloud apple pear\n2012,,rain pear cloud\n"))
        .dataset
        .clone();
    for method in Method::classifiers().filter(|method| method.uses_factor()) {
        let [common, per_term] = [Shape::MEASURED, Shape::PerTerm].map(|factor| {
            let candidate = Candidate { k: Some(150), factor, ..Candidate::of(method) };
            let predictions =
                predict(&dataset, &dataset.examples(), &[192, 193], &[candidate], options()).unwrap();
            predictions[0].iter().flat_map(|prediction| prediction.scores.map(f64::from)).collect::<Vec<_>>()
        });
        assert_close(&per_term, &common, 1e-5);
    }
}

#[test]
fn a_fitted_factor_undoes_the_harm_of_a_spike() {
    let still = simulated(Simulation {
        documents: 900,
        words: 12,
        class_drift: 0.0,
        term_drift: 0.0,
        similarity_drift: 0.0,
        ..Simulation::default()
    });
    let mut settings = Settings::default();
    settings.factor.form = tidemark::drift::FactorForm::Published;
    let score =
        |shape| evaluated(&still, &[Method::KnnScores], Settings { shape, ..settings }).methods[0].macro_f1;
    assert!(score(FactorShape::Fitted) > score(FactorShape::Measured) + 3.0);
}

const SVMS: [Method; 3] = [Method::Svm, Method::RichSvm, Method::TemporalSvm];

#[test]
fn the_gain_from_time_is_told_apart_and_so_is_its_absence() {
    let drifting = Simulation { documents: 2000, words: 12, term_drift: 1.0, ..Simulation::default() };
    let evaluation = evaluated(&simulated(drifting), &SVMS, Settings::default());
    assert_eq!(
        evaluation.comparison(Method::TemporalSvm, Method::RichSvm).unwrap().macro_f1.verdict,
        Verdict::Better
    );
    assert!(evaluation.verdict_on_time().unwrap().starts_with("Time helps: it lifts Rich SVM"));
    assert!(evaluation.notes.iter().all(|note| !note.contains("date alone")));

    let still =
        Simulation { documents: 600, class_drift: 0.0, term_drift: 0.0, similarity_drift: 0.0, ..drifting };
    let verdict = evaluated(&simulated(still), &SVMS, Settings::default()).verdict_on_time().unwrap();
    assert!(!verdict.starts_with("Time helps"), "{verdict}");
}

#[test]
fn a_date_that_gives_the_label_away_is_noticed() {
    let mut random = Random::new(1);
    let rows: String = (0..400)
        .map(|row| format!("{},{},w{} w{row}\n", 2000 + row / 50, row / 200, random.below(9)))
        .collect();
    let evaluation = evaluated(&format!("{HEADER}{rows}"), &[Method::Svm], Settings::default());
    assert_eq!((evaluation.date_only.accuracy, evaluation.majority.accuracy), (100.0, 50.0));
    assert!(evaluation.notes[0].starts_with("The date alone gives the label away"));
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn the_wording_gives_back_each_text_s_tokens(texts in prop::collection::vec("[a-cé东 .!?]{0,12}x", 2..20)) {
        let rows: String = texts.iter().map(|text| format!("2000,A,{text}\n")).collect();
        let session = open_with(format!("{HEADER}{rows}"), TextOptions::default(), 2).unwrap();
        let dataset = session.collection().unwrap().dataset.clone();
        for (document, text) in (0..).zip(&texts) {
            let spaced: String = text.chars().map(|c| if "东.!?".contains(c) { format!(" {c} ") } else { c.into() }).collect();
            let expected: Vec<&str> = spaced.split_whitespace().collect();
            let tokens: Vec<String> = dataset.tokens(document).iter().map(|token| token.text.clone()).collect();
            prop_assert_eq!(tokens, expected);
            prop_assert_eq!(dataset.term_keys(document).len(), dataset.terms(document).len());
        }
    }
}
