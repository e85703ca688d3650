//! The review queue, corrections, the audit and the exports that hold them.

use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::{ReviewAction, Session};
use tidemark::classify::Method;
use tidemark::collection::ClassId;
use tidemark::error::Error;
use tidemark::export::{CsvOptions, WhichRows, table_csv};
use tidemark::project::{Amend, Flaw, Group, LabelReport, Queue, ReadBack, ReviewReport, Settings};
use tidemark::random::Random;
use tidemark::review::{Agreement, ClassNames, Estimate, Review, ShareEvidence};
use tidemark::simulate::Simulation;
use tidemark::text::TextOptions;

use crate::command_line::{folder_with, json_of, printed, run};
use crate::support::*;

type Rows = Vec<Vec<String>>;

const TRAINING: &str = "id,year,code,title\nt1,2000,03,red wine\nt2,2001,03,white wine\nt3,2002,03,sweet wine\nt4,2000,07,blue sky\nt5,2001,07,grey sky\n";
const INPUT: &str = "id,title\n001,dry wine\n002,night sky\n003,goat cheese\n004,soft cheese\n005,wine\n";

fn train(session: &Session<Inline>) -> LabelReport {
    block_on(session.label(Settings::default(), Method::Svm, true, &|_| {})).unwrap()
}

fn trained(training: &str, input: &str) -> Session<Inline> {
    let session = open(training);
    block_on(session.open_input(input.into(), None, &|_| {})).unwrap();
    train(&session);
    session
}

fn act(session: &Session<Inline>, action: ReviewAction) -> ReviewReport {
    session.review(true, Queue::Doubtful, action).unwrap()
}

fn correct(session: &Session<Inline>, document: u32, label: &str) -> ReviewReport {
    let row = act(session, ReviewAction::Open(document)).card.unwrap().row;
    act(session, ReviewAction::Decide(row, label.into()))
}

fn parse(csv: &[u8]) -> Rows {
    let rows = csv::ReaderBuilder::new().has_headers(false).from_reader(csv).into_records();
    rows.map(|row| row.unwrap().iter().map(String::from).collect()).collect()
}

fn unparse(rows: &Rows) -> String {
    let mut writer = csv::Writer::from_writer(Vec::new());
    rows.iter().for_each(|row| writer.write_record(row).unwrap());
    String::from_utf8(writer.into_inner().unwrap()).unwrap()
}

fn exported(session: &Session<Inline>) -> Rows {
    parse(&session.export_labels(true, WhichRows::All, CsvOptions::default()).unwrap())
}

fn place(rows: &Rows, column: &str) -> usize {
    rows[0].iter().position(|name| name == column).unwrap()
}

/// Each row's final label and origin.
fn outcomes(session: &Session<Inline>) -> Vec<String> {
    let rows = exported(session);
    rows[1..].iter().map(|row| row[place(&rows, "final_label")..][..2].join(" ")).collect()
}

fn edit(rows: &mut Rows, row: usize, column: &str, cell: &str) {
    let column = place(rows, column);
    rows[row][column] = cell.into();
}

fn read_back(session: &Session<Inline>, file: String) -> ReadBack {
    block_on(session.read_corrections(file.into(), true, &|_| {})).unwrap()
}

/// A simulated town's older rows, its newer rows, and the labels of those.
fn old_and_new(new: usize) -> (String, String, Vec<String>) {
    let mut rows =
        parse(simulated(Simulation { documents: 2000, words: 12, ..Simulation::default() }).as_bytes());
    let label = place(&rows, "label");
    rows.retain(|row| !row[label].is_empty());
    let mut newer = [vec![rows[0].clone()], rows.split_off(rows.len() - new)].concat();
    let labels: Vec<String> = newer.iter_mut().map(|row| row.remove(label)).skip(1).collect();
    (unparse(&rows), unparse(&newer), labels)
}

#[test]
fn the_queue_runs_from_doubt_to_confidence_and_undo_retraces_it() {
    let (old, new, labels) = old_and_new(300);
    let session = trained(&old, &format!("{new}x,2020,zzz qqq\n"));
    let start = act(&session, ReviewAction::Accept { accuracy: train(&session).coverage[40].accuracy });
    let threshold = start.accepted.unwrap().threshold;
    assert!(start.tally.accepted > 0 && start.tally.without_known_word == 1);
    let (mut report, mut seen) = (start.clone(), Vec::new());
    while let Some(card) = report.card {
        let label = card.document.label.unwrap();
        seen.push((label.has_known_words, label.confidence, card.row));
        let truth = labels.get(card.document.document as usize).map_or("Other", String::as_str);
        report = act(&session, ReviewAction::Decide(card.row, truth.into()));
    }
    assert!(!seen[0].0 && seen[1..].is_sorted_by_key(|seen| seen.1) && seen[seen.len() - 1].1 < threshold);
    assert_eq!(
        (seen.len(), report.tally.reviewed, report.unlearned),
        (start.tally.waiting, seen.len(), seen.len())
    );
    for &(.., row) in seen.iter().rev() {
        assert_eq!(act(&session, ReviewAction::Undo).card.unwrap().row, row);
    }
    assert_eq!(act(&session, ReviewAction::Undo), start);
    assert_eq!(act(&session, ReviewAction::PutOff(seen[0].2)).card.unwrap().row, seen[1].2);
}

#[test]
fn retraining_learns_a_new_class_and_words_that_only_the_second_file_has() {
    let session = trained(TRAINING, INPUT);
    correct(&session, 2, " Dairy ");
    assert_eq!(train(&session).classes, ["03", "07", "Dairy"]);
    assert_eq!(
        outcomes(&session),
        ["03 predicted", "07 predicted", "Dairy corrected", "Dairy predicted", "03 predicted"]
    );

    assert!(act(&session, ReviewAction::Undo).lacks_predictions);
    assert_eq!(session.export_labels(true, WhichRows::All, CsvOptions::default()), Err(Error::StaleResults));
    assert_eq!(train(&session).classes, ["03", "07"]);
}

#[test]
fn corrections_outlive_a_rereading_another_file_and_the_session() {
    let session = trained(TRAINING, INPUT);
    correct(&session, 0, "07");
    let mapping = session.collection().unwrap().sources[0].mapping.clone();
    block_on(session.reread(vec![mapping], TextOptions { stem: false, ..TextOptions::default() }, &|_| {}))
        .unwrap();
    train(&session);
    assert_eq!(outcomes(&session)[0], "07 corrected");

    block_on(session.open_input("id,title\n001,other wine\n".into(), None, &|_| {})).unwrap();
    let other = act(&session, ReviewAction::Undo);
    assert_eq!((other.tally.reviewed, other.tally.elsewhere, other.can_undo), (0, 1, false));

    let saved = serde_json::to_string(&session.review_record()).unwrap();
    let review: Review =
        postcard::from_bytes(&postcard::to_allocvec(&session.review_record()).unwrap()).unwrap();
    assert_eq!(review, serde_json::from_str(&saved).unwrap());
    let later = trained(TRAINING, "id,title\n002,night sky\n001,dry wine\n");
    later.restore_review(review);
    assert_eq!(outcomes(&later), ["07 predicted", "07 corrected"]);
}

#[test]
fn a_collection_with_no_labels_is_taught_from_nothing() {
    let session = open("title\nred wine\nblue sky\nwhite wine\ngrey sky\nred wine\n");
    assert!(act(&session, ReviewAction::Look).card.is_some());
    assert!(!correct(&session, 0, "drink").can_learn);
    assert_eq!(outcomes(&session), ["drink corrected", " ", " ", " ", " "]);
    assert!(correct(&session, 1, "weather").can_learn);
    train(&session);
    assert_eq!(correct(&session, 2, "DRINK").classes, ["drink", "weather"]);
    assert_eq!(outcomes(&session)[2..], ["drink corrected", "weather predicted", "drink predicted"]);
    let row = act(&session, ReviewAction::Look).card.unwrap().row;
    assert!(session.review(true, Queue::Doubtful, ReviewAction::Decide(row, " ".into())).is_err());
}

#[test]
fn an_export_has_every_row_with_its_origin_and_given_labels_can_be_mended() {
    let session = open(format!("{TRAINING}t6,2003,,night sky\nt7,2003,03,dark sky\n"));
    train(&session);
    let mut rows = exported(&session);
    assert_eq!(
        rows[0],
        ["id", "year", "code", "title", "predicted_label", "confidence", "final_label", "origin"]
    );
    assert_eq!(rows[1], ["t1", "2000", "03", "red wine", "", "", "03", "given"]);
    edit(&mut rows, 7, "final_label", "07");
    assert_eq!(read_back(&session, unparse(&rows)).corrections, 1);
    train(&session);
    assert_eq!(outcomes(&session)[4..], ["07 given", "07 predicted", "07 corrected"]);
    assert!(session.methods(true).unwrap().contains("We changed the given labels of 1 document."));
}

#[test]
fn edits_come_back_from_a_sorted_spreadsheet_that_lost_its_zeros() {
    let session = trained(TRAINING, INPUT);
    let mut rows = exported(&session);
    edit(&mut rows, 1, "final_label", "07");
    edit(&mut rows, 2, "predicted_label", "03");
    edit(&mut rows, 3, "final_label", "Dairy");
    edit(&mut rows, 4, "final_label", "03; 07");
    rows.push(["9", "ghost", "03", "0.5", "07", "predicted"].map(String::from).to_vec());
    rows[1..].reverse();
    for cell in rows.iter_mut().flatten().filter(|cell| cell.parse::<u32>().is_ok()) {
        *cell = cell.trim_start_matches('0').into();
    }
    let read = read_back(&session, unparse(&rows));
    let problems: Vec<_> =
        read.problems.iter().map(|problem| (problem.line, problem.reason.as_str())).collect();
    assert_eq!(
        problems,
        [(2, "has an id that no document has: “9”"), (4, "seems to hold several labels: “03; 07”")]
    );
    assert_eq!((read.corrections, read.new_classes), (3, vec!["Dairy".to_owned()]));
    assert_eq!(
        outcomes(&session),
        ["07 corrected", "03 corrected", "Dairy corrected", "03 predicted", "03 predicted"]
    );
    assert_eq!(act(&session, ReviewAction::Undo).tally.reviewed, 0, "a file is one step");
}

#[test]
fn an_old_export_changes_nothing_that_was_not_edited() {
    let session = trained(TRAINING, INPUT);
    correct(&session, 0, "07");
    let old = unparse(&exported(&session));
    correct(&session, 0, "Dairy");
    correct(&session, 2, "Dairy");
    train(&session);
    let (before, read) = (outcomes(&session), read_back(&session, old));
    assert_eq!((read.corrections, outcomes(&session)), (0, before));
    assert!(read.problems[0].reason.contains("changed since"));
}

#[test]
fn rows_without_usable_ids_go_by_number_and_must_keep_their_text() {
    let session = trained(TRAINING, "id,title\n1,dry wine\n01,night sky\n2,wine\n");
    let mut rows = exported(&session);
    assert_eq!(rows[2][place(&rows, "row_number")], "2");
    edit(&mut rows, 2, "final_label", "03");
    edit(&mut rows, 3, "final_label", "07");
    edit(&mut rows, 3, "title", "from another file");
    let read = read_back(&session, unparse(&rows));
    assert_eq!((read.corrections, read.refused), (1, 1));
    assert_eq!(outcomes(&session), ["03 predicted", "03 corrected", "03 predicted"]);
    let refusal = block_on(session.read_corrections("name,final_label\na,03\n".into(), true, &|_| {}));
    assert!(refusal.unwrap_err().to_string().contains("no column \"row_number\""));
}

#[test]
fn a_plain_table_of_ids_is_read_and_rows_that_disagree_are_not() {
    let session = trained(TRAINING, INPUT);
    let read = read_back(&session, "id,verdict\n001,07\n002,03\n002,07\n003,\n".into());
    assert_eq!((read.corrections, read.refused, read.label_column.as_str()), (1, 1, "verdict"));
}

#[test]
fn corrections_follow_a_merge_and_excluded_rows_keep_their_place() {
    let session =
        open("code,title\nA,red wine\nA,red wine\nB,blue sky\nC,goat cheese\n,grey sky\n,soft cheese\n");
    let amend = |amend| block_on(session.amend(amend, &|_| {})).unwrap();
    train(&session);
    correct(&session, 4, "C");
    let mut before = exported(&session);
    amend(Amend::Merge(Group::Class(ClassId(2)), "A".into()));
    amend(Amend::Exclude(Group::Flawed(Flaw::Duplicates)));
    assert_eq!(train(&session).classes, ["A", "B"]);
    assert_eq!(
        outcomes(&session),
        ["A given", " excluded", "B given", "A given", "A corrected", "A predicted"]
    );
    edit(&mut before, 6, "final_label", "B");
    assert_eq!(read_back(&session, unparse(&before)).corrections, 1);
    amend(Amend::Undo(0));
    assert_eq!(outcomes(&session)[3..], ["C given", "C corrected", "B corrected"]);
}

#[test]
fn a_workbook_holds_the_same_cells_and_its_edits_come_back() {
    let input = "id,title,note,count,share\n001,dry wine,=1+1,7,1.10\n002,night sky,\"<é> & _x0041_\n\u{1}\",-2.5,-0\n003, wine ,,,1e3\n";
    let session = trained(TRAINING, input);
    correct(&session, 0, "07");
    let workbook = block_on(session.export_workbook(true, WhichRows::All)).unwrap();
    let verbatim = CsvOptions { verbatim: true, ..CsvOptions::default() };
    let without_confidence = |csv: Vec<u8>| {
        let mut rows = parse(&csv);
        let column = place(&rows, "confidence");
        let confidences: Vec<_> = rows.iter_mut().map(|row| row.remove(column).parse::<f64>().ok()).collect();
        (rows, confidences)
    };
    assert_eq!(
        without_confidence(table_csv(&collection(&workbook).sources[0].file.table, verbatim)),
        without_confidence(session.export_labels(true, WhichRows::All, verbatim).unwrap())
    );
    let later = trained(TRAINING, input);
    assert_eq!(block_on(later.read_corrections(workbook, true, &|_| {})).unwrap().corrections, 1);

    let long = trained(TRAINING, &format!("id,title\n1,{}\n", "wine ".repeat(7000)));
    let refusal = block_on(long.export_workbook(true, WhichRows::All)).unwrap_err().to_string();
    assert!(refusal.contains("a cell in “title” is over the limit of 32767"), "{refusal}");
}

#[test]
fn lists_of_labels_are_told_from_names_with_commas() {
    let names = ["03", "07", "Health", "Law", "Law, Crime and Family", "Health Law"].map(String::from);
    let classes = ClassNames::new(&names);
    for label in
        ["03;07", "03 07", "Health, law", "Law|Other", "['Health', 'Law']", "Law, Crime and Family; Health"]
    {
        assert!(classes.seems_several(label), "{label}");
    }
    for label in ["Law, Crime and Family", "Health Law", "03", "R&D", "Health;"] {
        assert!(!classes.seems_several(label), "{label}");
    }
    let session = open(format!("{TRAINING}t6,2003,03/07,wine sky\nt7,2003,,sky\n"));
    assert_eq!(act(&session, ReviewAction::Look).several, [ClassId(1)]);
}

#[test]
fn an_audit_is_blind_is_never_learned_and_finds_the_true_figures() {
    let (old, new, labels) = old_and_new(600);
    let session = trained(&old, &new);
    let audit = |action| session.review(true, Queue::Audit, action).unwrap();
    let mut report = audit(ReviewAction::Audit { size: 200, seed: 1 });
    while let Some(card) = report.card {
        assert!(report.audit.is_none() && card.document.label.is_none());
        report = audit(ReviewAction::Decide(card.row, labels[card.document.document as usize].clone()));
    }
    let (found, rows) = (report.audit.unwrap(), exported(&session));
    let right =
        rows[1..].iter().zip(&labels).filter(|(row, label)| row[place(&rows, "predicted_label")] == **label);
    let holds =
        |estimate: Estimate, count: usize| (estimate.low..=estimate.high).contains(&(count as f64 / 600.0));
    assert!(holds(found.agreement.accuracy, right.count()), "{:?}", found.agreement);
    for shares in &found.shares {
        let count = labels.iter().filter(|&label| *label == report.classes[shares.class.index()]).count();
        assert!(holds(shares.overall.corrected, count), "{shares:?} against {count}");
    }
    assert_eq!((found.agreement.documents, found.population, found.eras.len() > 1), (200, 600, true));
    assert!(session.methods(true).unwrap().contains("a random sample of 200 of the 600"));

    assert_eq!(read_back(&session, unparse(&rows)).corrections, 0);
    train(&session);
    assert_eq!(exported(&session), rows);
    assert!(audit(ReviewAction::Undo).audit.is_none());
}

#[test]
fn agreement_has_the_textbook_figures() {
    let cells = [(0, 0, 20), (0, 1, 5), (1, 0, 10), (1, 1, 15)];
    let pairs: Vec<_> =
        cells.iter().flat_map(|&(one, other, times)| vec![(ClassId(one), ClassId(other)); times]).collect();
    let Agreement { accuracy, kappa, .. } = Agreement::new(&pairs).unwrap();
    assert_close(
        &[accuracy.value, accuracy.low, accuracy.high, kappa.unwrap().value],
        &[0.7, 0.5625, 0.8090, 0.4],
        1e-4,
    );
    let same = Agreement::new(&pairs[..20]).unwrap();
    assert!(same.kappa.is_none() && same.accuracy.low < 0.85 && Agreement::new(&[]).is_none());
}

#[test]
fn the_intervals_cover_the_truth_19_times_in_20() {
    const TRIALS: usize = 1000;
    let mut random = Random::new(1);
    let mut documents: Vec<(ClassId, ClassId)> = (0..3000)
        .map(|_| {
            let truth = random.weighted(&[0.6, 0.3, 0.1]) as u32;
            (ClassId(truth), ClassId(if random.chance(0.3) { random.below(2) as u32 } else { truth }))
        })
        .collect();
    let rare = |pairs: &[(ClassId, ClassId)], truth: bool, label: bool| {
        pairs.iter().filter(|pair| (pair.0.0 == 2, pair.1.0 == 2) == (truth, label)).count()
    };
    let whole = Agreement::new(&documents).unwrap();
    let labelled = rare(&documents, true, true);
    let truths = [
        whole.accuracy.value,
        whole.kappa.unwrap().value,
        (labelled + rare(&documents, true, false)) as f64 / 3000.0,
    ];
    let (mut covered, mut mean_share) = ([0; 3], 0.0);
    for _ in 0..TRIALS {
        random.shuffle(&mut documents);
        let sample = &documents[..100];
        let (missed, intruding) = (rare(sample, true, false), rare(sample, false, true));
        let share =
            ShareEvidence { documents: 3000, unreviewed: 3000, sampled: 100, labelled, missed, intruding }
                .corrected();
        let agreement = Agreement::new(sample).unwrap();
        for (place, estimate) in [agreement.accuracy, agreement.kappa.unwrap(), share].into_iter().enumerate()
        {
            covered[place] += usize::from((estimate.low..=estimate.high).contains(&truths[place]));
        }
        mean_share += share.value / TRIALS as f64;
    }
    assert!(covered.iter().all(|covered| (925..995).contains(covered)), "{covered:?}");
    assert_close(&[mean_share], &truths[2..], 0.002);
}

#[test]
fn the_command_line_reads_corrections_and_an_audit() {
    let (old, new, labels) = old_and_new(200);
    let folder = folder_with(&[("old.csv", &old), ("new.csv", &new)]);
    let (path, label) = (folder.path(), "label --train old.csv --input new.csv --method svm");
    let write = |name: &str, rows: &Rows| std::fs::write(path.join(name), unparse(rows)).unwrap();
    let mut rows = parse(printed(path, label).as_bytes());
    edit(&mut rows, 1, "predicted_label", "Obituary");
    write("edited.csv", &rows);
    let label = format!("{label} --corrections edited.csv");
    let mended = parse(printed(path, &label).as_bytes());
    assert_eq!(mended[1][place(&mended, "final_label")..], ["Obituary", "corrected"]);

    let mut sample = parse(printed(path, &format!("{label} --draw-audit 50")).as_bytes());
    assert_eq!((sample.len(), sample[0].join(",")), (51, "id,date,text,final_label".into()));
    for row in &mut sample[1..] {
        row[3] = labels[rows.iter().position(|other| other[0] == row[0]).unwrap() - 1].clone();
    }
    write("sample.csv", &sample);
    let audit = json_of(path, &format!("{label} --audit sample.csv --methods methods.txt"));
    assert_eq!((&audit["sample"], &audit["population"]), (&50.into(), &199.into()));
    assert!(std::fs::read_to_string(path.join("methods.txt")).unwrap().contains("Cohen's kappa"));
    let other_seed = run(path, &format!("{label} --audit sample.csv --seed 2"));
    assert!(
        !other_seed.status.success() && String::from_utf8_lossy(&other_seed.stderr).contains("have no label")
    );
}

proptest! {
    #![proptest_config(seeded(30))]

    #[test]
    fn any_corrections_travel_through_an_export_into_a_new_session(
        corrections in prop::collection::vec((0..5u32, "03|07|[=+@-]x|[A-Zé]{1,3}"), 0..8),
    ) {
        let (first, second) = (trained(TRAINING, INPUT), trained(TRAINING, INPUT));
        for (document, label) in &corrections {
            correct(&first, *document, label);
        }
        prop_assert_eq!(read_back(&second, unparse(&exported(&first))).refused, 0);
        prop_assert_eq!(outcomes(&first), outcomes(&second));
        prop_assert_eq!(read_back(&first, unparse(&exported(&second))).corrections, 0);
    }
}
