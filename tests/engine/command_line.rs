use std::path::Path;
use std::process::{Command, Output};

use serde_json::{Value, json};
use tempfile::TempDir;

use crate::support::town;

pub fn run(folder: &Path, arguments: &str) -> Output {
    Command::new(env!("CARGO_BIN_EXE_tidemark"))
        .current_dir(folder)
        .args(arguments.split(' '))
        .output()
        .unwrap()
}

pub fn printed(folder: &Path, arguments: &str) -> String {
    let output = run(folder, arguments);
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

pub fn json_of(folder: &Path, arguments: &str) -> Value {
    serde_json::from_str(&printed(folder, arguments)).unwrap()
}

pub fn folder_with(files: &[(&str, &str)]) -> TempDir {
    let folder = TempDir::new().unwrap();
    files.iter().for_each(|(name, text)| std::fs::write(folder.path().join(name), text).unwrap());
    folder
}

#[test]
fn inspect_sums_several_files() {
    let folder = folder_with(&[
        ("a.csv", "text,date,label\none,2001-03,A\ntwo,,B\nx,y,z,w\n"),
        ("b.jsonl", r#"{"text":"three","date":"2004-05-06","label":"A"}"#),
    ]);
    let report = json_of(folder.path(), "inspect a.csv b.jsonl");
    let fields = ["documents", "undated", "classes", "first_date", "last_date", "skipped"]
        .map(|field| report[field].clone());
    let skipped =
        json!([{ "file": "a.csv", "line": 4, "reason": "has 4 cells, but the table has 3 columns" }]);
    assert_eq!(
        fields,
        [json!(3), json!(1), json!({ "A": 2, "B": 1 }), json!("2001-03"), json!("2004-05-06"), skipped]
    );
}

#[test]
fn factor_evaluate_and_label_follow_their_contract() {
    let folder = folder_with(&[
        ("town.csv", &town(400)),
        ("new.csv", "id,text,extra\nn1,The rowers won the regatta,kept\n"),
    ]);
    let folder = folder.path();
    assert_eq!(printed(folder, "simulate --documents 400"), town(400));

    let factor =
        json_of(folder, "factor town.csv --unit decade --factor published --alpha 0.6 --reference 2003");
    assert_eq!(
        factor["factor"]
            .as_array()
            .unwrap()
            .iter()
            .map(|point| point["distance"].as_i64().unwrap())
            .collect::<Vec<_>>(),
        [-2, -1, 0, 1, 2]
    );
    assert_eq!(factor["popularity"]["reference"], "2000s");

    let tables = printed(folder, "evaluate town.csv");
    assert!(
        ["Table I.", "Table II.", "Table III.", "k = 200", "Largest class"]
            .iter()
            .all(|part| tables.contains(part)),
        "{tables}"
    );
    let some =
        json_of(folder, "evaluate town.csv --method knn-scores --method auto --protocol forward --json");
    assert_eq!(
        some["methods"].as_array().unwrap().iter().map(|report| &report["method"]).collect::<Vec<_>>(),
        ["knn-scores", "auto"]
    );
    assert_eq!(some["splits"].as_array().unwrap().len(), 5);

    let labels = printed(folder, "label --train town.csv --input new.csv --method svm --language English");
    assert!(
        labels.starts_with(
            "id,text,extra,predicted_label,confidence,final_label,origin\nn1,The rowers won the regatta,kept,Sport,0."
        ),
        "{labels}"
    );
}

#[test]
fn a_refusal_names_its_cause_and_the_flag_that_mends_it() {
    let folder = folder_with(&[("empty.csv", ""), ("vague.csv", "date,label,text\n01/02/2020,A,one\n")]);
    for (arguments, cause) in [
        ("inspect missing.csv", "missing.csv: the file could not be opened"),
        ("inspect empty.csv", "empty.csv: the file is empty"),
        ("inspect vague.csv", "--date-order"),
        ("inspect vague.csv --text-column body", "The columns are: date, label, text"),
        ("evaluate vague.csv --date-order day-first", "only one class"),
        ("evaluate vague.csv --date-order day-first --folds 1", "from 2 to 100"),
        ("evaluate vague.csv --method guess", "knn-scores"),
    ] {
        let output = run(folder.path(), arguments);
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(
            !output.status.success() && output.stdout.is_empty() && message.contains(cause),
            "{arguments}: {message}"
        );
    }
}

#[test]
fn a_row_keeps_its_number_when_others_are_excluded() {
    let folder = folder_with(&[("a.csv", "date,text\n,undated\n2001,rain on 3 May 2001\n2002,sun\n")]);
    for command in ["extract a.csv", "search a.csv rain"] {
        let lines = printed(folder.path(), &format!("{command} --exclude undated"));
        let first: Value = serde_json::from_str(lines.lines().next().unwrap()).unwrap();
        assert_eq!(first["id"], "2", "{command}");
    }
}
