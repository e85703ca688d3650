use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::Session;
use tidemark::project::{Relation, Search, SearchPage, TimeUse};
use tidemark::search::{Placement, snippet};
use tidemark::similarity::{Measure, Similarity};
use tidemark::time::{Date, Period, Unit};

use crate::command_line::{folder_with, printed, run};
use crate::events::INCIDENTS;
use crate::support::{Inline, assert_close, open, open_verbatim, seeded, town};

fn asking(text: &str) -> Search {
    Search { text: text.into(), ..Search::default() }
}

fn page(session: &Session<Inline>, search: &Search) -> SearchPage {
    block_on(session.search(search, 0, 50, &|_| {})).unwrap()
}

fn names(session: &Session<Inline>, search: Search) -> Vec<String> {
    page(session, &search).hits.into_iter().map(|hit| hit.view.name).collect()
}

#[test]
fn words_are_scored_by_bm25() {
    let hits = page(&open_verbatim("text\nfox fox den\nfox\nowl owl\n"), &asking("Fox")).hits;
    // ln(1 + 1.5 / 2.5), with lengths 1 and 3 against a mean of 2.
    let rarity = 1.6f64.ln();
    let scores: Vec<f32> = hits.iter().map(|hit| hit.score).collect();
    assert_close(&scores, &[rarity * 2.2 / (1.0 + 0.75), rarity * 4.4 / (2.0 + 1.65)], 1e-6);
}

#[test]
fn time_is_read_in_plain_language() {
    let session = open(INCIDENTS);
    for (query, time) in [
        ("strike in March 1987", "during March 1987"),
        ("STRIKE march 1987", "during March 1987"),
        ("1987-03 strike", "during March 1987"),
        ("strike 2005-03", "during March 2005"),
        ("strike on 2021-03-15", "during 15 March 2021"),
        ("strike entre 1994 y 1996", "during 1994 to 1996"),
        ("strike from 1994 to 1996", "during 1994 to 1996"),
        ("strike desde 1994 hasta 1996", "during 1994 to 1996"),
        ("strike in the 1990s", "during 1990 to 1999"),
        ("strike in 1987 or 1991", "during 1987 or 1991"),
        ("strike prior to 1990", "before 1990"),
        ("strike after 1990 and before 1995", "after 1990 and before 1995"),
        ("strike since 2003", "since 2003"),
        ("strike después de marzo de 1987", "after March 1987"),
        ("strike até março de 1987", "until March 1987"),
        ("strike last year", "during 2022, counted from the latest date, 4 September 2023"),
    ] {
        let reading = page(&session, &asking(query)).outline.reading;
        assert_eq!(
            (reading.time_in_words().as_deref(), &reading.words[..], &reading.unknown[..]),
            (Some(time), &["strike".to_owned()][..], &[][..]),
            "{query}"
        );
    }
    assert_eq!(page(&session, &asking("march on the daily mill")).outline.reading.time_in_words(), None);
}

#[test]
fn time_matches_the_date_the_event_or_a_mention() {
    let session = open(INCIDENTS);
    let on = |text, relation| {
        let mut found = names(&session, Search { relation, ..asking(text) });
        found.sort();
        found
    };
    assert_eq!(names(&session, asking("strike in March 2021"))[2], "strike-3", "a mention ranks last");
    assert_eq!(on("strike in March 2021", Some(Relation::Written)), ["strike-1", "strike-2"]);
    assert_eq!(on("March 1987", Some(Relation::Mentions)), ["chess-1"]);
    assert_eq!(on("ferry on 1 March 2021", Some(Relation::Reports)), ["ferry-1", "ferry-2"]);
    assert_eq!(on("ferry on 1 March 2021", None), ["ferry-1", "ferry-2", "ferry-3"]);
    assert_eq!(on("strike after 2021", None), ["strike-3"]);
    assert_eq!(on("strike before 16 March 2021", Some(Relation::Written)), ["strike-1"]);
    assert_eq!(on("roses", None), ["loose"], "an undated document is found by its words");
    let overlapping = Search { placement: Some(Placement::Overlaps), ..asking("chess on 5 March 1987") };
    assert_eq!(names(&session, overlapping), ["chess-1"]);
    assert_eq!(
        names(&open("id,date,text\na,1987,strike\nb,1988,strike\n"), asking("strike in March 1987")),
        ["a"]
    );
}

#[test]
fn the_class_and_the_brush_narrow_the_hits_and_the_histogram_keeps_them_all() {
    let session = open(INCIDENTS);
    let class = session.collection().unwrap().class_named("Teachers");
    assert_eq!(names(&session, Search { class, ..asking("strike") }), ["strike-3"]);
    let brushed = Date::containing(Unit::Year, 2021, 1, 1).map(Period::from);
    let outline = page(&session, &Search { brushed, ..asking("strike") }).outline;
    assert_eq!((outline.total, outline.histogram.unwrap().counts.iter().sum::<u32>()), (2, 3));
}

#[test]
fn more_like_this_follows_each_similarity() {
    let session = open(INCIDENTS);
    let like = |similarity| {
        names(&session, Search { like: Some((0, similarity, Measure::default())), ..Search::default() })
    };
    for similarity in [Similarity::Terms, Similarity::TimeCosine] {
        assert!(like(similarity)[..2].iter().all(|name| name == "ferry-2" || name == "ferry-3"));
    }
    let near_in_time = like(Similarity::EventTime);
    assert!(near_in_time[0] == "ferry-2" && !near_in_time.contains(&"ferry-3".into()));
}

#[test]
fn a_search_with_no_hits_says_what_to_loosen() {
    let session = open(INCIDENTS);
    let outline = page(&session, &asking("ferry in 1950")).outline;
    assert_eq!((outline.advice[0].change.as_str(), outline.advice[0].hits), ("Leave the time out", 3));
    assert_eq!(outline.advice[0].search.time, TimeUse::Ignored);
    assert!(page(&session, &asking("zeppelin")).outline.shortfall().contains("“zeppelin”"));
    assert!(page(&session, &asking("the of")).outline.shortfall().contains("common words"));
}

#[test]
fn pages_add_up_to_the_whole_ranking() {
    let session = open(town(500));
    let search = asking("since 2005");
    let (outline, all) = block_on(session.ranking(&search, usize::MAX, &|_| {})).unwrap();
    let paged = (0..outline.total)
        .step_by(70)
        .flat_map(|offset| block_on(session.search(&search, offset, 70, &|_| {})).unwrap().hits);
    assert!(outline.total > 140 && paged.map(|hit| hit.view.document).eq(all.iter().map(|hit| hit.document)));
}

#[test]
fn a_snippet_marks_every_form_of_the_words_where_most_of_them_meet() {
    let filler = "and so on ".repeat(60);
    let session =
        open(format!("text\nA strike {filler} then the Dockers’ union was striking <b> {filler}\n"));
    let pieces = page(&session, &asking("docker strikes")).hits.remove(0).snippet;
    let marked: Vec<&str> = pieces.iter().filter(|piece| piece.1).map(|piece| piece.0.as_str()).collect();
    assert_eq!((marked, pieces[0].0.as_str()), (vec!["Dockers", "striking"], "… "));
}

#[test]
fn the_command_prints_ids_and_scores_best_first() {
    let folder = folder_with(&[("news.csv", INCIDENTS)]);
    let lines = printed(folder.path(), "search news.csv Marisol --limit 2");
    let hits: Vec<serde_json::Value> =
        lines.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert!(
        hits.len() == 2
            && hits[0]["id"] == "ferry-1"
            && hits[0]["score"].as_f64() >= hits[1]["score"].as_f64()
    );
    assert!(
        printed(folder.path(), "search news.csv --like fire-1 --similarity event-time")
            .starts_with(r#"{"id":"fire-2""#)
    );
    let none = run(folder.path(), "search news.csv zeppelin");
    assert!(
        none.status.success()
            && none.stdout.is_empty()
            && String::from_utf8_lossy(&none.stderr).contains("spelling")
    );
}

proptest! {
    #![proptest_config(seeded(256))]

    #[test]
    fn a_snippet_is_a_piece_of_its_text(text in "(é|东|x|xx| |\n|[a-c]{1,300}){0,80}") {
        let shown: String = snippet(&text, |word| word.contains('x').then_some(word.len() as u32)).into_iter().map(|piece| piece.0).collect();
        prop_assert!(text.contains(shown.trim_start_matches("… ").trim_end_matches(" …")));
    }

    #[test]
    fn no_query_fails(query in "((in|before|y|de|-|,|1987|03|March|last|ayer|9999|0001|é|ferry|BC) ?){0,7}") {
        let session = open("date,text\n2021-03-02,The ferry sank in 44 BC\n");
        prop_assert!(page(&session, &asking(&query)).outline.total <= 1);
    }
}
