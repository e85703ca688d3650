use pollster::block_on;
use tidemark::api::Session;
use tidemark::classify::{Method, Prediction, Ranking};
use tidemark::collection::ClassId;
use tidemark::error::Error;
use tidemark::export::{CsvOptions, WhichRows};
use tidemark::project::Settings;
use tidemark::select::Calibration;
use tidemark::simulate::Simulation;

use crate::support::*;

const TRAINING: &str = "year,code,title\n2000,03,red wine\n2001,03,white wine\n2002,03,sweet wine\n2000,7,blue sky\n2001,7,grey sky\n";

fn labelled(session: &Session<Inline>, input: Option<&str>, options: CsvOptions) -> Vec<Vec<String>> {
    if let Some(input) = input {
        block_on(session.open_input(input.into(), None, &|_| {})).unwrap();
    }
    block_on(session.label(Settings::default(), Method::Auto, true, &|_| {})).unwrap();
    let csv = session.export_labels(true, WhichRows::Unlabelled, options).unwrap();
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(&csv[..]).into_records();
    rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

#[test]
fn a_second_file_comes_back_whole_with_its_labels() {
    let rows = labelled(
        &open(TRAINING),
        Some("confidence;Title;note\nhigh;\"dark; skies\";é\n;old wines;\n;;blank\n"),
        CsvOptions::default(),
    );
    let without_confidence: Vec<&[String]> = rows.iter().map(|row| &row[..4]).collect();
    assert_eq!(
        without_confidence,
        [
            ["input_confidence", "Title", "note", "predicted_label"],
            ["high", "dark; skies", "é", "7"],
            ["", "old wines", "", "03"],
            ["", "", "blank", "03"]
        ]
    );
    assert_eq!(rows[3][4], "0.6000", "with no word to go by, the share of the largest class");
}

#[test]
fn without_a_second_file_the_unlabelled_rows_are_labelled() {
    let rows = labelled(&open(format!("{TRAINING}2003,,night sky\n")), None, CsvOptions::default());
    assert_eq!((rows.len(), &rows[1][..4]), (2, &["2003", "", "night sky", "7"].map(String::from)[..]));
    assert_eq!(
        block_on(open(TRAINING).label(Settings::default(), Method::Auto, true, &|_| {})),
        Err(Error::NothingToLabel)
    );
}

#[test]
fn formulas_stay_text_and_numbers_stay_numbers() {
    let input = "title,note\nwine,=1+1\nwine,@SUM(A1)\nwine,-2+3\nwine,-2.5\nwine, +cmd\n";
    let notes = |verbatim| {
        labelled(&open(TRAINING), Some(input), CsvOptions { verbatim, ..CsvOptions::default() })[1..]
            .iter()
            .map(|row| row[1].clone())
            .collect::<Vec<_>>()
    };
    assert_eq!(notes(false), ["'=1+1", "'@SUM(A1)", "'-2+3", "-2.5", "' +cmd"]);
    assert_eq!(notes(true), ["=1+1", "@SUM(A1)", "-2+3", "-2.5", " +cmd"]);
}

#[test]
fn auto_takes_a_temporal_method_under_drift_and_its_confidence_is_borne_out() {
    let town = simulated(Simulation { documents: 5000, words: 15, term_drift: 1.0, ..Simulation::default() });
    let (header, rows) = town.split_once('\n').unwrap();
    let part = |is_hidden: bool| {
        rows.lines()
            .take(4800)
            .enumerate()
            .filter(|(row, _)| (row % 4 == 0) == is_hidden)
            .fold(format!("{header}\n"), |file, (_, line)| file + line + "\n")
    };
    let session = open(part(false));
    let rows = labelled(&session, Some(&part(true)), CsvOptions::default());
    let accuracy = rows[1..].iter().filter(|row| row[2] == row[4]).count() as f64 / 1200.0;
    let report = block_on(session.label(Settings::default(), Method::Auto, true, &|_| {})).unwrap();
    assert_ne!(report.chosen.method.adjustment(), tidemark::classify::Adjustment::None);
    assert!(
        accuracy > 0.7 && (report.mean_confidence - accuracy).abs() < 0.05,
        "{accuracy} against {}",
        report.mean_confidence
    );
}

#[test]
fn calibration_recovers_known_rates_and_is_modest_on_little_evidence() {
    let prediction = |margin: f32| Prediction {
        class: ClassId(0),
        runner_up: Some(ClassId(1)),
        scores: [1.0 + margin, 1.0, 0.0],
    };
    let outcome = |margin, is_right: bool| (prediction(margin), ClassId(u32::from(!is_right)));
    let confidence = |calibration: Calibration, margin| {
        calibration.label(prediction(margin), &Ranking::new(vec![1; 3]), true).confidence
    };
    let fitted =
        Calibration::fit((0..2000).flat_map(|row| [outcome(0.0, row % 2 == 0), outcome(1.0, row % 10 != 0)]));
    assert_close(&[confidence(fitted, 0.0), confidence(fitted, 1.0)], &[0.5, 0.9], 0.005);
    assert!(confidence(Calibration::fit([outcome(1.0, true); 2].into_iter()), 1.0) < 0.95);
}

#[test]
fn results_go_when_the_collection_is_read_again() {
    let session = open(format!("{TRAINING}2003,,night sky\n"));
    labelled(&session, None, CsvOptions::default());
    let mapping = session.collection().unwrap().sources[0].mapping.clone();
    block_on(session.reread(vec![mapping], Default::default(), &|_| {})).unwrap();
    assert_eq!(
        session.export_labels(true, WhichRows::Unlabelled, CsvOptions::default()),
        Err(Error::StaleResults)
    );
}
