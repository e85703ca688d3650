//! Exclusions, merges and dates set by the user, and files added later.

use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::Session;
use tidemark::collection::ClassId;
use tidemark::error::Error;
use tidemark::import::{ColumnChoices, DateOrigin};
use tidemark::project::{Amend, Correction, ExpressionKey, Flaw, Group, Scope};

use crate::command_line::{folder_with, json_of, printed};
use crate::files::*;
use crate::support::{seeded, town};

const ROWS: &str = "date,label,text
2001,A,red wine
2002,A,Red wine.
,B,blue sky
2003,C,
9999-12-31,A,we met yesterday
2004,,sea
2002,A,hills
";

fn amend(session: &Session<Named>, amend: Amend) {
    block_on(session.amend(amend, &|_| {})).unwrap();
}

#[test]
fn an_exclusion_is_counted_listed_and_undone() {
    let session = opened([file("a.csv", ROWS)]);
    let before = session.summary(None).unwrap();
    amend(&session, Amend::Exclude(Group::Flawed(Flaw::Duplicates)));
    amend(&session, Amend::Exclude(Group::RareClasses(2)));
    let summary = session.summary(None).unwrap();
    assert_eq!(
        (summary.documents, summary.excluded, summary.duplicates, summary.classes.len()),
        (4, 3, 0, 1)
    );
    let excluded = views(&session, Scope::Amended(None));
    assert_eq!(Vec::from_iter(excluded.iter().map(|view| &view.name)), ["line 3", "line 4", "line 5"]);
    assert_eq!(session.collection().unwrap().citations(&[1]), ["a.csv, line 6"]);

    amend(&session, Amend::Undo(0));
    assert_eq!(texts(&session), ["red wine", "Red wine.", "we met yesterday", "sea", "hills"]);
    amend(&session, Amend::Undo(1));
    assert_eq!(session.summary(None).unwrap(), before);
}

#[test]
fn nothing_may_exclude_everything() {
    let session = opened([file("a.csv", "text\none\n")]);
    assert_eq!(block_on(session.amend(Amend::Exclude(Group::Document(0)), &|_| {})), Err(Error::NothingLeft));
    assert_eq!(texts(&session), ["one"]);
}

#[test]
fn merges_follow_one_another_and_hold_for_files_added_later() {
    let session = opened([file("a.csv", ROWS)]);
    let classes = || {
        Vec::from_iter(
            session
                .summary(None)
                .unwrap()
                .classes
                .iter()
                .map(|class| format!("{} {}", class.name, class.documents)),
        )
    };
    amend(&session, Amend::Merge(Group::RareClasses(2), "Other".into()));
    block_on(session.add(vec![file("b.jsonl", r#"{"label": "b", "text": "more"}"#)], &|_| {})).unwrap();
    assert_eq!(classes(), ["A 4", "Other 3"]);
    amend(&session, Amend::Merge(Group::Class(ClassId(1)), "A".into()));
    assert_eq!(classes(), ["A 7"]);
    amend(&session, Amend::Undo(0));
    assert_eq!(classes(), ["A 4", "B 2", "C 1"]);
}

#[test]
fn a_stray_date_is_pointed_out_and_can_be_overridden() {
    let session = opened([file("a.csv", ROWS)]);
    assert_eq!(Vec::from_iter(views(&session, Scope::StrayDates).iter().map(|view| view.document)), [4]);
    let vague = Amend::SetDate(Group::Document(4), "01/02/03".into());
    assert_eq!(block_on(session.amend(vague, &|_| {})), Err(Error::NotADate("01/02/03".into())));
    amend(&session, Amend::SetDate(Group::Flawed(Flaw::StrayDates), "1999-06-01".into()));
    let summary = session.summary(None).unwrap();
    assert_eq!((summary.stray_dates, &summary.date_origins[..]), (0, &[(DateOrigin::User, 1)][..]));
    assert_eq!(block_on(session.annotated(4, 0)).unwrap().expressions[0].1.value, "1999-05-31");
}

#[test]
fn a_correction_stays_with_its_document_while_that_or_another_is_excluded() {
    let session = opened([file("a.csv", ROWS)]);
    let key = ExpressionKey { words: "yesterday".into(), occurrence: 0 };
    block_on(session.correct(4, key, Some(Correction::Value("1980".into())), &|_| {})).unwrap();
    let value = |document| block_on(session.annotated(document, 0)).unwrap().expressions.remove(0).1.value;
    amend(&session, Amend::Exclude(Group::Document(0)));
    assert_eq!(value(3), "1980");
    amend(&session, Amend::Exclude(Group::Document(3)));
    assert_eq!(session.summary(None).unwrap().corrections, 0);
    amend(&session, Amend::Undo(0));
    amend(&session, Amend::Undo(1));
    assert_eq!(value(4), "1980");
}

#[test]
fn ids_chosen_as_labels_are_pointed_out() {
    let with_label = |label: &str| {
        let choices = ColumnChoices { label: Some(label.into()), ..Default::default() };
        try_open([file("a.csv", town(100))], &choices).unwrap().summary(None).unwrap().labels_look_like_ids
    };
    assert_eq!([with_label("id"), with_label("label")], [true, false]);
}

#[test]
fn a_folder_added_later_is_one_more_class() {
    let session = opened([file("c/A/1.txt", "one"), file("c/B/2.txt", "two")]);
    block_on(session.add(vec![file("C/3.txt", "three")], &|_| {})).unwrap();
    assert_eq!(digest(&session), ["|A|one", "|B|two", "|C|three"]);
}

#[test]
fn the_command_line_opens_folders_and_takes_the_same_choices() {
    let folder = folder_with(&[("a.csv", ROWS), ("b.txt", "a letter"), ("c.txt", "")]);
    let report =
        json_of(folder.path(), "inspect . --exclude duplicates --exclude stray-dates --merge-rare 2");
    assert_eq!([&report["documents"], &report["excluded"]], [6, 2]);
    assert_eq!(report["classes"], serde_json::json!({ "A": 2, "Other": 2 }));
    assert_eq!(
        report["skipped"],
        serde_json::json!([{ "file": "./c.txt", "line": null, "reason": "the file is empty." }])
    );

    assert_eq!(json_of(&fixtures(), "inspect openpyxl.xlsx --sheet Notes")["documents"], 1);
    assert_eq!(
        json_of(&fixtures(), "search private.zip zanzibar")["id"],
        "private.zip/inbox.mbox, message 2"
    );
    assert!(
        printed(&fixtures(), "events private.zip --format chronology-csv").contains("report.pdf, page 3")
    );
}

proptest! {
    #![proptest_config(seeded(6))]

    /// The long texts spread the rows over several blocks.
    #[test]
    fn excluding_rows_is_the_same_as_deleting_them(places in prop::collection::vec(0..20usize, 1..6)) {
        let mut rows: Vec<String> = (0..30).map(|row| format!("{},c{},{}\n", 1990 + row, row % 7, format!("w{row} ").repeat(9000))).collect();
        let open = |rows: &[String]| {
            let (first, second) = rows.split_at(rows.len() / 2);
            opened([first, second].map(|rows| file("a.csv", format!("date,label,text\n{}", rows.concat()))))
        };
        let session = open(&rows);
        for place in places {
            amend(&session, Amend::Exclude(Group::Document(place as u32)));
            rows.remove(place);
        }
        prop_assert_eq!(digest(&session), digest(&open(&rows)));
        prop_assert_eq!(&session.collection().unwrap().spellings, &open(&rows).collection().unwrap().spellings);
    }
}
