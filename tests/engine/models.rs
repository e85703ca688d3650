//! Choosing, questioning, saving and applying a model.

use pollster::block_on;
use strum::VariantArray;
use tidemark::api::{ReviewAction, Session};
use tidemark::classify::{Adjustment, Method};
use tidemark::error::Error;
use tidemark::export::{CsvOptions, WhichRows};
use tidemark::project::{LabelReport, Queue, SavedModel, Settings};
use tidemark::simulate::Simulation;

use crate::support::*;

fn label(training: &str, input: &str, method: Method) -> (Session<Inline>, LabelReport) {
    let session = open(training);
    block_on(session.open_input(input.into(), None, &|_| {})).unwrap();
    let report = block_on(session.label(Settings::default(), method, true, &|_| {})).unwrap();
    (session, report)
}

fn applied(model: &[u8], input: &str) -> String {
    let model = SavedModel::from_bytes(model).unwrap();
    let applied =
        block_on(open(input).apply_model(model, false, true, CsvOptions::default(), &|_| {})).unwrap();
    String::from_utf8(applied.csv).unwrap()
}

/// The rows for which `is_hidden` is false, and those for which it is true.
fn parted(file: &str, is_hidden: impl Fn(usize, &str) -> bool) -> [String; 2] {
    let (header, rows) = file.split_once('\n').unwrap();
    [false, true].map(|side| {
        let rows = rows.lines().enumerate().filter(|&(row, line)| is_hidden(row, line) == side);
        rows.fold(format!("{header}\n"), |file, (_, line)| file + line + "\n")
    })
}

/// "cloud" goes from the weather to computing in 2008.
fn clouds() -> String {
    let rows = (2000..2016).flat_map(|year| (0..8).map(move |row| (year, row))).map(|(year, row)| {
        let class = if year < 2008 { "weather" } else { "computing" };
        let cloud = if year < 2008 || row < 5 {
            format!("{year},{class},cloud n{year}{row}\n")
        } else {
            String::new()
        };
        format!("{cloud}{year},weather,rain w{year}{row}\n{year},computing,disks c{year}{row}\n")
    });
    HEADER.to_owned() + &rows.collect::<String>()
}

#[test]
fn every_saved_model_gives_the_labels_that_its_training_gave() {
    let [training, input] = parted(&town(400), |row, _| row % 4 == 0);
    let input = input + "odd,,,zzqx\n";
    for &method in Method::VARIANTS {
        let (session, report) = label(&training, &input, method);
        let direct = session.export_labels(true, WhichRows::All, CsvOptions::default()).unwrap();
        assert_eq!(
            applied(&session.save_model().unwrap(), &input),
            String::from_utf8(direct).unwrap(),
            "{method}"
        );
        assert_eq!(report.disclosure().contains("holds no document"), report.chosen.on_terms().is_none());
    }
}

#[test]
fn a_model_carries_its_language_and_its_columns_and_no_word_in_the_clear() {
    let training =
        "titular,label\nlos gatos cantaban en las casas,uno\nlas naves volaban por los cielos,dos\n";
    let (session, _) = label(training, "titular\nel gato\n", Method::Knn);
    let model = session.save_model().unwrap();
    assert!(!model.windows(3).any(|bytes| bytes == b"gat"));
    let rows =
        applied(&model, "text,titular\nthe other one of these is here,volando\nand so is this,cantando\n");
    let labels: Vec<&str> = rows.lines().skip(1).map(|row| row.split(',').nth(2).unwrap()).collect();
    assert_eq!(labels, ["dos", "uno"]);
}

const FIXTURE_INPUT: &str = "id,date,text\na,2002-03,A cloud\nb,2014-03-05,A cloud!\nc,,rainy\nd,2030,disk\n";

#[test]
fn models_of_format_1_still_give_their_labels() {
    for (name, method) in [("temporal-svm", Method::TemporalSvm), ("knn-scores", Method::KnnScores)] {
        let path = format!("{}/tests/data/models/{name}", env!("CARGO_MANIFEST_DIR"));
        if std::env::var_os("TIDEMARK_WRITE_FIXTURES").is_some() {
            let model = label(&clouds(), FIXTURE_INPUT, method).0.save_model().unwrap();
            std::fs::write(format!("{path}.csv"), applied(&model, FIXTURE_INPUT)).unwrap();
            std::fs::write(format!("{path}.tidemodel"), model).unwrap();
        }
        let model = std::fs::read(format!("{path}.tidemodel")).unwrap();
        assert_eq!(applied(&model, FIXTURE_INPUT), std::fs::read_to_string(format!("{path}.csv")).unwrap());
    }
}

#[test]
fn a_damaged_or_foreign_model_is_refused() {
    let model = label(&clouds(), FIXTURE_INPUT, Method::Svm).0.save_model().unwrap();
    let refusal = |bytes: &[u8]| SavedModel::from_bytes(bytes).unwrap_err();
    assert_eq!(refusal(b"id,text\n"), Error::NotAModel);
    for place in (19..model.len()).step_by(97) {
        let mut flipped = model.clone();
        flipped[place] ^= 1;
        assert_eq!([refusal(&flipped), refusal(&model[..place])], [Error::DamagedModel, Error::DamagedModel]);
    }
    let mut newer = model;
    newer[15] = 2;
    assert_eq!(refusal(&newer), Error::ModelVersion { found: 2, read: 1 });
}

#[test]
fn why_names_the_words_the_neighbours_and_the_answer_without_time() {
    for method in [Method::TemporalSvm, Method::KnnDocuments] {
        let (session, _) =
            label(&clouds(), "date,text\n2014,Clouds\n2014,rain on the disks disks\n,cloud\n", method);
        let why = block_on(session.why(0)).unwrap();
        assert_eq!((&*why.label, why.without_time.as_deref()), ("computing", Some("weather")), "{method}");
        assert!(why.words[0].word == "clouds" && why.words[0].lead + why.date_lead > 0.0, "{why:?}");
        let nearest = &why.precedents[0];
        assert!(nearest.document.text.starts_with("cloud") && nearest.label == "computing", "{why:?}");
        assert!(why.precedents.iter().all(|precedent| precedent.weight > 0.5 && precedent.weight <= 1.0));

        let mixed = block_on(session.why(1)).unwrap();
        let sides: Vec<_> = mixed.words.iter().map(|word| (&*word.word, word.lead > 0.0)).collect();
        assert_eq!(sides[0], ("disks", true));
        // KNN's vote is unanimous with or without "rain".
        assert_eq!(sides.contains(&("rain", false)), method != Method::KnnDocuments, "{method}");

        let undated = block_on(session.why(2)).unwrap();
        assert_eq!((&*undated.label, undated.without_time), ("weather", None));
        assert_eq!(block_on(session.why(3)), Err(Error::NotLabelled));
    }
}

#[test]
fn planted_mistakes_head_the_suspects_until_they_are_decided() {
    let session = open(clouds() + "2003,computing,rain today\n2011,weather,disks today\n");
    let suspects = block_on(session.suspects(Settings::default(), &|_| {})).unwrap();
    let mut found: Vec<_> =
        suspects.listed[..2].iter().map(|suspect| (&*suspect.document.text, &*suspect.suggested)).collect();
    found.sort_unstable();
    assert_eq!(found, [("disks today", "computing"), ("rain today", "weather")]);

    let first = &suspects.listed[0];
    session.review(false, Queue::Doubtful, ReviewAction::Decide(first.row, first.suggested.clone())).unwrap();
    assert_eq!(
        block_on(session.suspects(Settings::default(), &|_| {})).unwrap().listed,
        suspects.listed[1..]
    );
}

#[test]
fn auto_validates_as_the_model_will_be_used_and_says_why() {
    let town = town(600);
    let [training, among] = parted(&town, |row, _| row % 5 == 0);
    assert_eq!(label(&training, &among, Method::Auto).1.held_out_from, None);

    let undated = label(&training, "text\nsome words\n", Method::Auto).1;
    assert!(undated.validated.iter().all(|tried| tried.candidate.method.adjustment() == Adjustment::None));

    let ahead = label(&training, "date,text\n2999,some words\n", Method::Auto).1;
    assert!(
        ahead.held_out_from.is_some()
            && ahead.explanation().contains("since the documents to label are newer")
    );
}

#[test]
fn auto_leaves_time_out_where_it_misleads() {
    // Each year is mostly of one class, and the next of the other. Words tell the class, weakly.
    let mut random = tidemark::random::Random::new(1);
    let rows = (0..3000).map(|row| {
        let year = row / 600;
        let class = usize::from(random.chance(0.03)) ^ (year % 2);
        let word = class ^ usize::from(random.chance(0.25));
        format!("{},{class},{} n{row}\n", 2000 + year, ["alpha", "omega"][word])
    });
    let (_, report) =
        label(&(HEADER.to_owned() + &rows.collect::<String>()), "date,text\n2005,alpha\n", Method::Auto);
    assert_ne!(report.chosen.method, Method::TemporalSvm);
    assert!(
        report.explanation().contains("surely better than the default, Temporal SVM"),
        "{}",
        report.explanation()
    );
}

#[test]
fn the_promised_accuracy_and_the_runner_up_s_chance_are_borne_out() {
    let file = simulated(Simulation { documents: 8400, words: 6, ..Simulation::default() });
    // The newest rows have no label.
    let [file, _] = parted(&file, |row, _| row >= 7600);
    let [training, input] = parted(&file, |row, _| row % 4 == 0);
    let (session, report) = label(&training, &input, Method::TemporalSvm);
    let labels = session.with_desk(true, |desk| desk.labelling.unwrap().labels.clone()).unwrap();
    let hidden = collection(&input);
    let outcomes: Vec<_> = labels.into_iter().zip(hidden.dataset.classes.iter().flatten().copied()).collect();
    for point in report.coverage.iter().filter(|point| point.coverage >= 0.3) {
        let accepted = outcomes.iter().filter(|(label, _)| label.confidence >= point.threshold);
        assert_eq!(accepted.clone().count(), point.documents);
        let right = accepted.filter(|(label, gold)| label.class == *gold).count();
        assert_close(&[right as f64 / point.documents as f64], &[point.accuracy], 0.04);
    }
    let surprise = outcomes.iter().map(|(label, gold)| {
        let (class, chance) = label.runner_up.unwrap();
        assert!(class != label.class && chance <= label.confidence && chance + label.confidence <= 1.0001);
        f64::from(chance) - f64::from(class == *gold)
    });
    assert_close(&[surprise.sum::<f64>() / outcomes.len() as f64], &[0.0], 0.03);
}
