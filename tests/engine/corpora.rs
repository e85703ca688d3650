//! Checks on real corpora, which are not part of the repository.

use std::path::PathBuf;

use pollster::block_on;
use serde_json::Value;
use tidemark::classify::Method;
use tidemark::evaluate::Confusion;
use tidemark::events::{EventSettings, Stories};
use tidemark::project::Settings;

use crate::command_line::{json_of, printed};
use crate::support::{collection, open};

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

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn on_nber_time_adds_five_percent_to_the_same_svm() {
    let nber =
        json_of(&corpora(), "evaluate classify/nber.csv.gz --method rich-svm --method temporal-svm --json");
    assert!(macro_f1(&nber, "temporal-svm") >= 1.05 * macro_f1(&nber, "rich-svm"));
}

#[test]
#[ignore = "needs TIDEMARK_CORPORA"]
fn on_the_newest_fifth_auto_beats_the_peer_and_its_confidence_holds() {
    // The first date hidden by benches/versus_svm.py, the peer's macro-F1 there, and the least gain.
    for (corpus, cut, peer, gain) in
        [("nber", "2014-10", 52.59, 1.15), ("reuters", "1987-04-12", 93.35, 0.995)]
    {
        let file = std::fs::File::open(corpora().join(format!("classify/{corpus}.csv.gz"))).unwrap();
        let rows =
            csv::Reader::from_reader(flate2::read::GzDecoder::new(file)).into_records().map(Result::unwrap);
        let mut files = [(); 2].map(|()| csv::Writer::from_writer(b"id,date,label,text\n".to_vec()));
        rows.for_each(|row| files[usize::from(&row[1] >= cut)].write_record(&row).unwrap());
        let [training, input] = files.map(|file| file.into_inner().unwrap());

        let (session, hidden) = (open(training), collection(&input));
        block_on(session.open_input(input, None, &|_| {})).unwrap();
        let report = block_on(session.label(Settings::default(), Method::Auto, true, &|_| {})).unwrap();
        assert_eq!(report.classes, hidden.classes);
        let labels = session.with_desk(true, |desk| desk.labelling.unwrap().labels.clone()).unwrap();
        let pairs =
            hidden.dataset.classes.iter().zip(labels).map(|(gold, label)| (gold.unwrap(), label.class));
        let scores = Confusion::count(pairs).scores();
        assert!(scores.macro_f1 >= gain * peer, "{corpus}: {scores:?}");
        assert!((report.mean_confidence - scores.accuracy / 100.0).abs() <= 0.06, "{corpus}");
    }
}
