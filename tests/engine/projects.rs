use std::io::{Read, Write};
use std::sync::LazyLock;

use flate2::read::MultiGzDecoder;
use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::{Opened, Request, Session};
use tidemark::error::{Error, Result};
use tidemark::events::EventSettings;
use tidemark::export::{CsvOptions, EventFormat};
use tidemark::extract::EventOptions;
use tidemark::project::{
    Amend, EventAction, Flaw, Group, Notebook, Preferences, worked_event_time, worked_factor,
};

use crate::command_line::{folder_with, json_of, printed};
use crate::events::INCIDENTS;
use crate::support::{Inline, open, seeded, town};

static VERSION_1: LazyLock<Vec<u8>> =
    LazyLock::new(|| std::fs::read("tests/data/version-1.tidemark").unwrap());

fn opened(files: Vec<Vec<u8>>) -> Result<(Session<Inline>, Opened)> {
    let session = Session::new(Inline(2));
    let response = block_on(session.handle(Request::Open { files, settings: Vec::new() }, &|_| {}))?;
    Ok((session, *response.try_as_opened().unwrap()))
}

fn unpacked(file: &[u8]) -> String {
    let mut text = String::new();
    MultiGzDecoder::new(file).read_to_string(&mut text).unwrap();
    text
}

fn chronology(session: &Session<Inline>) -> String {
    block_on(session.find_events(EventSettings::default(), &|_| {})).unwrap();
    String::from_utf8(session.export_events(EventFormat::ChronologyMarkdown, CsvOptions::default()).unwrap())
        .unwrap()
}

#[test]
fn version_1_opens_whole() {
    let (session, Opened { summary, input, notebook }) = opened(vec![VERSION_1.clone()]).unwrap();
    let notebook = notebook.unwrap();
    assert_eq!((summary.documents, summary.excluded, summary.corrections, summary.decisions), (10, 1, 1, 1));
    assert_eq!((summary.dating.event.gap, summary.text_options.stem), (2, false));
    assert!(input.is_some() && summary.amendments.len() == 3);
    assert_eq!(Preferences::from_named(&notebook.settings).unwrap().settings.seed, 7);
    assert!(notebook.pinned_runs[0].scores.iter().any(|score| score.classifier == "KNN"));
    assert!(chronology(&session).contains("The grounding"));
    assert_eq!(session.review_record().corrections.decisions().values().next().unwrap().label, "ferry");
    // Nothing in it was passed over: saved again, it has every line that it had.
    let again = unpacked(&block_on(session.project_file(notebook, &|_| {})).unwrap());
    assert_eq!(again, unpacked(&VERSION_1));
}

#[test]
fn event_edits_follow_their_documents_through_an_exclusion_and_a_save() {
    let session = open(INCIDENTS);
    chronology(&session);
    session.edit_events(EventAction::Rename { event: 10, title: "Roses".into() }).unwrap();
    session.edit_events(EventAction::Merge { event: 7, into: 10 }).unwrap();
    for group in [Group::Document(0), Group::Flawed(Flaw::Empty)] {
        block_on(session.amend(Amend::Exclude(group), &|_| {})).unwrap();
    }
    let before = chronology(&session);
    let roses = before.split("\n## ").find(|event| event.contains(": Roses")).unwrap();
    assert!(
        roses.contains("chess") && roses.contains("pruning") && roses.matches("\n- ").count() == 2,
        "{before}"
    );
    let file = block_on(session.project_file(Notebook::default(), &|_| {})).unwrap();
    assert_eq!(chronology(&opened(vec![file]).unwrap().0), before);
}

#[test]
fn a_project_cut_anywhere_damaged_newer_or_among_other_files_is_refused() {
    for length in 1..VERSION_1.len() {
        assert!(opened(vec![VERSION_1[..length].into()]).is_err(), "cut at {length}");
    }
    let mut damaged = VERSION_1.to_vec();
    damaged[VERSION_1.len() / 2] ^= 1;
    assert!(opened(vec![damaged]).is_err());
    let mut newer = flate2::write::GzEncoder::new(Vec::new(), Default::default());
    newer.write_all(unpacked(&VERSION_1).replacen("\"version\":1", "\"version\":2", 1).as_bytes()).unwrap();
    assert_eq!(opened(vec![newer.finish().unwrap()]).err().unwrap().root(), &Error::NewerProject(2));
    for files in [vec![VERSION_1.clone(), INCIDENTS.into()], vec![INCIDENTS.into(), VERSION_1.clone()]] {
        assert_eq!(opened(files).err(), Some(Error::ProjectNotAlone));
    }
}

#[test]
fn the_command_line_takes_a_projects_settings_unless_flags_say_otherwise() {
    let folder = folder_with(&[("town.csv", &town(400))]);
    let saved = crate::command_line::run(folder.path(), "save town.csv --alpha 0.7 --no-stemming --gap 3");
    std::fs::write(folder.path().join("town.tidemark"), saved.stdout).unwrap();
    for (with_project, with_flags) in [
        ("factor town.tidemark", "factor town.csv --alpha 0.7 --no-stemming"),
        ("factor town.tidemark --alpha 0.5", "factor town.csv --no-stemming"),
        ("extract town.tidemark --gap 1", "extract town.csv"),
    ] {
        assert_eq!(printed(folder.path(), with_project), printed(folder.path(), with_flags));
    }
    assert_eq!(json_of(folder.path(), "inspect town.tidemark")["project"]["settings"]["gap"], "3");
}

#[test]
fn every_setting_reads_back_and_a_bad_value_is_named() {
    let defaults = Preferences::default();
    assert_eq!((Preferences::from_named(&defaults.named()), defaults.changed()), (Ok(defaults), Vec::new()));
    let named = [
        ("language", "es"),
        ("no-stemming", "true"),
        ("text-date-order", "day-first"),
        ("unit", "week"),
        ("k", "5"),
        ("evaluate-method", "knn,svm"),
        ("events-similarity", "event-time"),
    ];
    let named = named.map(|(name, value)| (name.to_owned(), value.to_owned()));
    assert_eq!(Preferences::from_named(&named).unwrap().changed(), named);
    assert!(
        Preferences::from_named(&[("seed".into(), "-1".into())]).unwrap_err().to_string().contains("“seed”")
    );
}

#[test]
fn the_walkthrough_shows_the_numbers_worked_by_hand() {
    let lines = crate::support::WORKED;
    let tables = worked_factor(lines, 0.5).unwrap();
    let row = |table: usize, row: usize| {
        tables[table].rows[row].iter().map(|cell| cell.0.as_str()).collect::<Vec<_>>()
    };
    assert_eq!(row(0, 1), ["y", "A 1/1 = 1.00", "A 1/2 = 0.50", "A 1/1 = 1.00"]);
    assert_eq!(row(1, 0), ["x", "2000 to 2001", "2000 to 2001", "2002"]);
    assert_eq!(row(2, 0), ["2000", "4/4 = 1.00", "2/4 = 0.50", "1/4 = 0.25"]);
    assert_eq!(row(3, 3), ["+1", "(2/4 + 1/3) / 2 = 0.42", "0.42 / 0.89 = 0.47"]);
    let runs = worked_event_time("It fell on 3 May 1987.", "2021-06-01", EventOptions::default())
        .unwrap()
        .remove(1)
        .rows;
    assert_eq!([&runs[0][3].0, &runs[1][0].0], ["too far", "31 May 2021 to 1 June 2021"]);
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn any_cells_come_back_as_they_were(texts in prop::collection::vec("[a-c\"\\\\\n\r\t,é\u{2028}😀 ]{0,12}", 1..20)) {
        let rows: String = texts.iter().map(|text| format!("{}\n", serde_json::json!({ "text": format!("word {text}") }))).collect();
        let texts = |session: &Session<Inline>| {
            let collection = session.collection().unwrap();
            collection.map_texts(&collection.dataset.documents().collect::<Vec<_>>(), str::to_owned)
        };
        let session = open(rows);
        let file = block_on(session.project_file(Notebook::default(), &|_| {})).unwrap();
        prop_assert_eq!(texts(&opened(vec![file]).unwrap().0), texts(&session));
    }
}
