use std::collections::{BTreeMap, BTreeSet};

use pollster::block_on;
use proptest::prelude::*;
use strum::VariantArray;
use tidemark::api::Session;
use tidemark::error::Error;
use tidemark::events::{EventSettings, SinglePass, Stories};
use tidemark::export::{CsvOptions, EventFormat};
use tidemark::project::{Amend, Dating, EventAction, EventFilter, Group};
use tidemark::random::Random;
use tidemark::similarity::{Combination, Days, Entities, Measure, Similarity, Times, date_order};
use tidemark::text::{TextOptions, Weigher};

use crate::command_line::{folder_with, json_of, printed, run};
use crate::support::{Inline, open, open_verbatim, open_with, seeded, town};

pub const INCIDENTS: &str = include_str!("../data/incidents.csv");

fn find(session: &Session<Inline>, settings: EventSettings) -> Vec<u32> {
    block_on(session.find_events(settings, &|_| {})).unwrap();
    events(session)
}

fn events(session: &Session<Inline>) -> Vec<u32> {
    session.events().unwrap().partition.event_of.clone()
}

fn titles(session: &Session<Inline>, words: &str) -> Vec<String> {
    let filter = EventFilter { words: words.into(), ..EventFilter::default() };
    let list = session.events().unwrap().list(&session.collection().unwrap(), &filter, 0, 99);
    list.cards.into_iter().map(|card| card.title).collect()
}

fn tight(tightness: f32) -> EventSettings {
    EventSettings { tightness, ..EventSettings::default() }
}

#[test]
fn auto_joins_reports_and_a_late_follow_up_and_places_every_document() {
    let session = open(INCIDENTS);
    assert_eq!(find(&session, EventSettings::default()), [0, 1, 0, 1, 3, 3, 0, 4, 5, 2, 6]);
    let (found, collection) = (session.events().unwrap(), session.collection().unwrap());
    let ferry = found.detail(&collection, 0, 0, 9);
    assert_eq!(ferry.card.period.unwrap().in_words(), "1 March 2021 to 20 June 2021");
    assert!(ferry.card.key_terms.contains(&"marisol".into()));
    assert!(
        ferry.members[1].1.contains("same event as ferry-1, a day apart. Shares:"),
        "{}",
        ferry.members[1].1
    );
    assert_eq!(found.detail(&collection, 2, 0, 9).members[0].1, "It has no word to compare.");
    assert_eq!(found.detail(&collection, 6, 0, 9).card.period, None);
}

#[test]
fn labels_other_columns_row_order_and_workers_do_not_change_the_events() {
    let groups = |file: &str, workers| -> BTreeSet<BTreeSet<String>> {
        let session = open_with(file, TextOptions::default(), workers).unwrap();
        let mut groups: BTreeMap<u32, BTreeSet<String>> = BTreeMap::new();
        for (event, row) in find(&session, EventSettings::default()).into_iter().zip(file.lines().skip(1)) {
            groups.entry(event).or_default().insert(row.split(',').next().unwrap().into());
        }
        groups.into_values().collect()
    };
    let mut rows: Vec<&str> = INCIDENTS.lines().collect();
    rows[1..].reverse();
    assert_eq!(groups(&rows.join("\n").replacen("label", "colour", 1), 5), groups(INCIDENTS, 1));
}

#[test]
fn events_are_found_with_no_dates_and_with_no_capitals() {
    for file in [INCIDENTS.replacen("id,date", "id,shelf", 1).replace("2021-", "x"), INCIDENTS.to_lowercase()]
    {
        let events = find(&open(file), EventSettings::default());
        assert!(events[0] == events[2] && events[1] == events[3] && events[4] == events[5], "{events:?}");
        assert_eq!(BTreeSet::from([events[0], events[1], events[4], events[7]]).len(), 4);
    }
}

#[test]
fn a_burst_far_larger_than_a_documents_candidates_is_one_event() {
    let mut random = Random::new(1);
    let mut file = String::from("date,text\n");
    for (date, subject) in [
        ("2020-05-01", "Quake hits Valdoria near Lake Orsk"),
        ("2020-05-02", "Senator Quill resigns from Harbour Party"),
    ] {
        for _ in 0..150 {
            let filler: Vec<String> = (0..6).map(|_| format!("word{}", random.below(200))).collect();
            file += &format!("{date},{subject} {}\n", filler.join(" "));
        }
    }
    file += &"2020-08-01,The very same notice\n".repeat(200);
    let events = find(&open(file), EventSettings::default());
    assert_eq!(events, [vec![0; 150], vec![1; 150], vec![2; 200]].concat());
}

#[test]
fn stories_of_months_chain_what_stories_of_days_keep_apart() {
    let mut file = String::from("date,text\n");
    for week in 0..40 {
        for (story, names) in
            ["Valdoria, Orsk, Marshal Teague", "Halden Trial, Judge Quill"].iter().enumerate()
        {
            let (date, topic) =
                (format!("2020-{:02}-{:02}", 1 + week / 4, 1 + week % 4 * 7), format!("s{story}w"));
            file += &format!(
                "{date},\"{names}: {topic}{week} {topic}{} {topic}x{week} {topic}y{week}\"\n",
                week + 1
            );
        }
    }
    let session = open(file);
    assert_eq!(
        find(&session, EventSettings { stories: Stories::Months, ..EventSettings::default() }),
        [0, 1].repeat(40)
    );
    assert!(find(&session, EventSettings::default()).into_iter().max() > Some(10));
}

#[test]
fn tighter_events_are_more() {
    let session = open(town(600));
    for stories in [Stories::Days, Stories::Months] {
        let counts = [0.0, 0.5, 1.0]
            .map(|tightness| find(&session, EventSettings { stories, ..tight(tightness) }).into_iter().max());
        assert!(counts.is_sorted() && counts[0] < counts[2], "{counts:?}");
    }
    assert!(matches!(block_on(session.find_events(tight(f32::NAN), &|_| {})), Err(Error::BadSetting { .. })));
}

#[test]
fn edits_survive_other_settings_and_another_reading_and_can_be_undone() {
    let session = open(INCIDENTS);
    let before = find(&session, EventSettings::default());
    let actions = [
        EventAction::Rename { event: 1, title: " Mill & <b>docks ".into() },
        EventAction::Merge { event: 1, into: 4 },
        EventAction::Move { documents: vec![6], into: None },
        EventAction::Move { documents: vec![10], into: Some(7) },
    ];
    actions.into_iter().for_each(|action| _ = session.edit_events(action).unwrap());
    let holds = |events: Vec<u32>| {
        assert!(
            [3, 4, 5].iter().all(|&other| events[other] == events[1]) && events[10] == events[7],
            "{events:?}"
        );
        assert_eq!(events.iter().filter(|&&event| event == events[6]).count(), 1);
        assert_eq!(titles(&session, "mill &"), ["Mill & <b>docks"]);
    };
    holds(events(&session));

    block_on(session.amend(Amend::Exclude(Group::Document(0)), &|_| {})).unwrap();
    find(&session, EventSettings::default());
    holds([u32::MAX].into_iter().chain(events(&session)).collect());
    block_on(session.amend(Amend::Undo(0), &|_| {})).unwrap();
    holds(find(&session, EventSettings { similarity: Some(Similarity::Terms), ..EventSettings::default() }));
    let mappings =
        session.collection().unwrap().sources.iter().map(|source| source.mapping.clone()).collect();
    block_on(session.reread(mappings, TextOptions { stem: false, ..TextOptions::default() }, &|_| {}))
        .unwrap();
    block_on(session.redate(Dating { day_first: Some(true), ..Dating::default() }, &|_| {})).unwrap();
    holds(find(&session, tight(1.0)));

    find(&session, EventSettings::default());
    let left: Vec<usize> = (0..5).map(|_| session.edit_events(EventAction::Undo).unwrap().edits).collect();
    assert_eq!((left, events(&session)), (vec![3, 2, 1, 0, 0], before));
    assert_eq!(session.edit_events(EventAction::Merge { event: 99, into: 0 }), Err(Error::StaleResults));
}

#[test]
fn a_chronology_cites_every_source_and_keeps_text_as_text() {
    let session = open("id,date,text\na,2021-03-02,=SUM(A1) <b>[x](y)\nb,1999,Older news\nc,,No date\n");
    find(&session, EventSettings::default());
    let export =
        |format| String::from_utf8(session.export_events(format, CsvOptions::default()).unwrap()).unwrap();
    let markdown = export(EventFormat::ChronologyMarkdown);
    let lines: Vec<&str> = markdown.lines().filter(|line| !line.is_empty()).collect();
    assert_eq!(
        lines[1..3],
        ["## 1999-01-01 to 1999-12-31: Older news", "- 1999: Older news (test.csv, line 3)"]
    );
    assert_eq!(lines[3], r"## 2021-03-02: =SUM(A1) \<b\>\[x\](y)");
    assert_eq!(lines[6], "- No date: No date (test.csv, line 4)");
    let csv = export(EventFormat::ChronologyCsv);
    assert!(csv.lines().nth(2).unwrap().starts_with("2,2021-03-02,2021-03-02,'=SUM"), "{csv}");
    assert!(csv.ends_with("\"test.csv, line 4\"\n"));
}

#[test]
fn the_command_prints_the_rows_with_their_event_and_figure_1() {
    let folder = folder_with(&[("news.csv", INCIDENTS), ("own.csv", "event,text\nx,a storm\n")]);
    for similarity in ["terms", "time-cosine", "event-time", "auto"] {
        let rows =
            printed(folder.path(), &format!("events news.csv --similarity {similarity} --stories days"));
        let events: Vec<&str> = rows.lines().map(|row| row.rsplit(',').next().unwrap()).collect();
        assert_eq!((events.len(), &events[..5]), (12, &["event", "1", "2", "1", "2"][..]), "{similarity}");
    }
    assert_eq!(printed(folder.path(), "events own.csv"), "input_event,text,event\nx,a storm,1\n");
    let curve = json_of(folder.path(), "events news.csv --curve");
    assert_eq!(curve.as_array().unwrap().len(), 36);
    assert!(curve[4]["f1"].as_f64() > curve[11]["f1"].as_f64());
    assert!(!run(folder.path(), "events news.csv --rho 2").status.success());
}

/// Single-Pass with dense centroids, comparing each document with every cluster.
fn slow_single_pass(
    vectors: &[Vec<f64>],
    times: &[Times],
    similarity: Similarity,
    measure: Measure,
    window: i32,
) -> Vec<u32> {
    let (mut clusters, mut found): (Vec<(Vec<f64>, Times, i32)>, _) = (Vec::new(), vec![0; times.len()]);
    for document in date_order(times).into_iter().map(|document| document as usize) {
        let (vector, day) = (&vectors[document], times[document].published.unwrap().first);
        let scores = clusters.iter().enumerate().filter(|(_, cluster)| day - cluster.2 <= window).filter_map(
            |(number, (sum, its_times, _))| {
                let product: f64 = sum.iter().zip(vector).map(|(one, other)| one * other).sum();
                let cosine = (product / sum.iter().map(|weight| weight * weight).sum::<f64>().sqrt()) as f32;
                let score = measure.score(similarity, cosine, &times[document], its_times)?;
                (product > 0.0 && measure.suffices(similarity, cosine, score)).then_some((number, score))
            },
        );
        let number =
            scores.rev().max_by(|one, other| one.1.total_cmp(&other.1)).map_or(clusters.len(), |best| best.0);
        if number == clusters.len() {
            clusters.push((vec![0.0; vector.len()], Times::default(), day));
        }
        let cluster = &mut clusters[number];
        cluster.0.iter_mut().zip(vector).for_each(|(sum, weight)| *sum += weight);
        cluster.1.absorb(&times[document]);
        (cluster.2, found[document]) = (day, number as u32);
    }
    found
}

proptest! {
    #![proptest_config(seeded(24))]

    #[test]
    fn single_pass_on_its_index_equals_the_slow_one(seed: u32, window in 0..80u32, threshold in 0.1..0.6f32, is_summed: bool) {
        let mut random = Random::new(seed);
        let mut text = || (0..12).map(|_| format!("w{}", random.below(9) * random.below(9))).collect::<Vec<_>>().join(" ");
        let file = format!("text\n{}", (0..60).map(|_| text() + "\n").collect::<String>());
        let dataset = open_verbatim(&file).collection().unwrap().dataset.clone();
        let mut day = || { let day = random.below(90) as i32; Days { first: day, last: day } };
        let times: Vec<Times> = (0..60).map(|_| Times { published: Some(day()), event: Some(day()), is_event_stated: true, entities: Entities::new(vec![(day(), 1), (day(), 2)]) }).collect();
        let combination = if is_summed { Combination::Sum } else { Combination::Thresholds };
        let measure = Measure { term_threshold: threshold, combination, ..Measure::default() };
        let vectors = Weigher::fit(measure.weighting, dataset.term_count, dataset.counts.rows()).vectors(dataset.counts.rows());
        let dense = vectors.rows().map(|row| {
            let mut dense = vec![0.0; dataset.term_count];
            row.iter().for_each(|(term, weight)| dense[term] = weight.into());
            dense
        });
        let dense: Vec<Vec<f64>> = dense.collect();
        for &similarity in Similarity::VARIANTS {
            let fast = SinglePass::new(&dataset, &times, &measure, window).cluster(similarity, &measure);
            prop_assert_eq!(fast.clusters, slow_single_pass(&dense, &times, similarity, measure, window as i32));
        }
    }
}
