//! The vector of weighted time entities, and Algorithm 1.

use tidemark::extract::{EventOptions, Timex, entity_vector, event_time};

use crate::{PUBLISHED, date, in_english};

const OPTIONS: EventOptions = EventOptions { threshold: 1, gap: 1, max_distance: 14 };

fn vector(timexes: &[Timex]) -> Vec<String> {
    entity_vector(timexes).iter().map(|(entity, count)| format!("{entity}:{count}")).collect()
}

/// The period, in brackets if it is only the fallback.
fn event(text: &str, published: &str, options: EventOptions) -> String {
    match event_time(&in_english(text, published), date(published), options) {
        Some(time) if time.from_text => time.period.to_string(),
        Some(time) => format!("({})", time.period),
        None => "none".into(),
    }
}

#[test]
fn the_vector_counts_equal_dates_together_and_a_range_once() {
    let found = in_english(
        "It rained yesterday, on Tuesday, for 3 days in 1999 and between March 2 and March 4.",
        PUBLISHED,
    );
    assert_eq!(vector(&found), ["y1999:1", "[y2024m3d2,y2024m3d4]:1", "y2024m3d12:2"]);
}

#[test]
fn correcting_or_removing_an_end_changes_the_range() {
    let mut found = in_english("It ran from March 2 to March 4.", PUBLISHED);
    found[1] = found[1].corrected("2024-03-09").unwrap();
    assert_eq!(vector(&found), ["[y2024m3d2,y2024m3d9]:1"]);
    assert_eq!(vector(&found[..1]), ["y2024m3d2:1"]);
}

#[test]
fn the_heaviest_run_near_publication_wins() {
    let text = "It was seen on March 4, on March 5, on March 7, on March 12, and on January 9, on January 9, on January 9.";
    assert_eq!(event(text, PUBLISHED, OPTIONS), "2024-03-04/2024-03-05");
    assert_eq!(event(text, PUBLISHED, EventOptions { gap: 2, ..OPTIONS }), "2024-03-04/2024-03-07");
    assert_eq!(event(text, PUBLISHED, EventOptions { max_distance: 90, ..OPTIONS }), "2024-01-09");
    assert_eq!(event(text, PUBLISHED, EventOptions { threshold: 3, ..OPTIONS }), "(2024-03-12/2024-03-13)");
}

#[test]
fn ties_go_to_the_nearer_run_and_then_the_earlier() {
    assert_eq!(event("On March 5 and on March 16.", PUBLISHED, OPTIONS), "2024-03-16");
    assert_eq!(event("On March 16 and on March 10.", PUBLISHED, OPTIONS), "2024-03-10");
}

#[test]
fn a_short_interval_adds_its_days_a_long_one_its_ends_and_a_year_nothing() {
    assert_eq!(event("It ran from March 2 to March 6.", PUBLISHED, OPTIONS), "2024-03-02/2024-03-06");
    assert_eq!(event("It ran from January 2 to March 6.", PUBLISHED, OPTIONS), "2024-03-06");
    assert_eq!(event("It ran last week.", PUBLISHED, OPTIONS), "2024-03-04/2024-03-10");
    assert_eq!(event("It has run since Sunday.", PUBLISHED, OPTIONS), "2024-03-10/2024-03-12");
    assert_eq!(event("It will run this spring.", PUBLISHED, OPTIONS), "(2024-03-12/2024-03-13)");
    assert_eq!(event("It ran from 2019 to 2023.", "2024-01-02", OPTIONS), "(2024-01-01/2024-01-02)");
    assert_eq!(event("It ran in 2024.", "2024-01-02", OPTIONS), "(2024-01-01/2024-01-02)");
}

#[test]
fn a_coarse_publication_date_is_its_own_fallback_and_none_has_none() {
    assert_eq!(event("Nothing happened.", "2024-02", OPTIONS), "(2024-02-01/2024-02-29)");
    assert_eq!(event("It sank on 3 May 2020, yesterday.", "", OPTIONS), "2020-05-03");
    assert_eq!(event("It sank yesterday.", "", OPTIONS), "none");
}
