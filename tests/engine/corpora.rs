//! Checks on real corpora, which are not part of the repository.

use std::path::PathBuf;

use serde_json::Value;

use crate::command_line::json_of;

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
