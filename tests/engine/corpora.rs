//! Checks on real corpora, which are not part of the repository.

use std::path::PathBuf;

use serde_json::Value;
use tidemark::events::{EventSettings, Stories};

use crate::command_line::{json_of, printed};

pub fn corpora() -> PathBuf {
    std::env::var_os("TIDEMARK_CORPORA").expect("TIDEMARK_CORPORA names the folder of corpora").into()
}

fn evaluation(corpus: &str) -> Value {
    json_of(
        &corpora(),
        &format!("evaluate classify/{corpus}.csv.gz --method knn --method knn-scores --method svm --json"),
    )
}

fn macro_f1(evaluation: &Value, method: &str) -> f64 {
    evaluation["methods"].as_array().unwrap().iter().find(|report| report["method"] == method).unwrap()["macro_f1"].as_f64().unwrap()
}

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn on_nber_we_match_the_peers_and_time_gains_what_the_paper_gained() {
    let nber = evaluation("nber");
    // What benches/peer_classify.py scores.
    assert!(macro_f1(&nber, "knn") >= 57.1 - 1.5);
    assert!(macro_f1(&nber, "svm") >= 61.2 - 1.5);
    let comparison = nber["comparisons"]
        .as_array()
        .unwrap()
        .iter()
        .find(|comparison| comparison["baseline"] == "knn")
        .unwrap();
    assert!(comparison["macro_f1"]["percent"].as_f64().unwrap() >= 3.85);
    assert_eq!(comparison["macro_f1"]["verdict"], "better");
}

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn on_reuters_which_hardly_drifts_time_does_no_harm() {
    let reuters = evaluation("reuters");
    assert!((macro_f1(&reuters, "knn-scores") - macro_f1(&reuters, "knn")).abs() <= 1.0);
}

/// TempEval-3's value F1: the expressions that overlap a gold one and have its value.
fn value_f1(set: &str) -> f64 {
    let timexes = |lines: &str| -> Vec<Vec<Value>> {
        lines
            .lines()
            .map(|line| serde_json::from_str::<Value>(line).unwrap()["timexes"].as_array().unwrap().clone())
            .collect()
    };
    let path = format!("timex/check/{set}.jsonl");
    let gold = timexes(&std::fs::read_to_string(corpora().join(&path)).unwrap());
    let found = timexes(&printed(&corpora(), &format!("extract {path}")));
    let precedes = |one: &Value, other: &Value| one["end"].as_u64() <= other["start"].as_u64();
    let is_right = |gold: &Value, found: &Value| {
        !precedes(gold, found) && !precedes(found, gold) && gold["value"] == found["value"]
    };
    let right = gold.iter().zip(&found).map(|(gold, found)| {
        found.iter().filter(|found| gold.iter().any(|gold| is_right(gold, found))).count()
    });
    200.0 * right.sum::<usize>() as f64 / gold.iter().chain(&found).map(Vec::len).sum::<usize>() as f64
}

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn time_expressions_keep_their_documented_scores() {
    for (set, floor) in [
        ("en-timebank", 79.0),
        ("en-aquaint", 75.0),
        ("en-wikiwars", 87.0),
        ("en-tweets", 87.0),
        ("es-timebank", 85.0),
        ("pt-timebank", 78.0),
    ] {
        let score = value_f1(set);
        assert!(score >= floor, "{set} scores {score}");
    }
}

fn events_f1(file: &std::path::Path, stories: Stories) -> f64 {
    let session = crate::support::open(std::fs::read(file).unwrap());
    let report = pollster::block_on(
        session.find_events(EventSettings { stories, ..EventSettings::default() }, &|_| {}),
    );
    report.unwrap().agreement.unwrap()[0].f1
}

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn one_set_of_defaults_finds_the_events_of_every_corpus() {
    for (corpus, stories, least) in [
        ("gva", Stories::Days, 0.945),
        ("gvc", Stories::Days, 0.975),
        ("basil", Stories::Days, 0.98),
        ("t17", Stories::Months, 0.89),
    ] {
        let f1 = events_f1(&corpora().join(format!("events/{corpus}.csv.gz")), stories);
        assert!(f1 >= least, "{corpus}: {f1}");
    }
}
