//! Odd and very long input.

use std::time::{Duration, Instant};

use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::RngSeed;
use tidemark::extract::{EventOptions, event_time, extract};
use tidemark::text::Language;

use crate::{PUBLISHED, context, date, in_english};

const PIECES: &str = "0 1 5 12 29 31 99 480 1999 9999 4294967296 - / . , : ' th s BC a.m. T Z W May February Friday \
    last next ago later since from to and of the in year years weeks century quarter winter Easter thousand half \
    de hace mañana siglo XX años el al há ano dia feira h é ß İ \u{301} 东 😀 \n\n";

fn texts() -> impl Strategy<Value = String> {
    let piece = (select(PIECES.split(' ').collect::<Vec<_>>()), select(&["", " ", " "][..]));
    let temporal = prop::collection::vec(piece, 0..40)
        .prop_map(|pieces| pieces.into_iter().flat_map(<[_; 2]>::from).collect());
    prop_oneof![4 => temporal, 1 => any::<String>()]
}

proptest! {
    #![proptest_config(ProptestConfig { cases: 3000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn any_text_gives_ordered_whole_characters_and_consistent_values(
        text in texts(),
        language in select(&[Language::English, Language::Spanish, Language::Portuguese, Language::Other][..]),
        published in select(&["", "1999", "2024-02-29", "0001-01-01", "9999-12-31"][..]),
    ) {
        let found = extract(&text, context(language, published));
        prop_assert!(found.is_sorted_by(|one, next| one.span.end <= next.span.start));
        for timex in &found {
            prop_assert!(text.get(timex.span.clone()).is_some_and(|words| !words.is_empty()));
            prop_assert!(timex.unresolved.is_none() || timex.period().is_none(), "{timex:?}");
            if let Some(period) = timex.period() {
                prop_assert_eq!(timex.corrected(&timex.value).and_then(|same| same.period()), Some(period), "{:?}", timex);
            }
        }
        let time = event_time(&found, date(published), EventOptions::default());
        prop_assert!(time.map_or(published.is_empty(), |time| time.period.first <= time.period.last));
    }

    #[test]
    fn a_correction_is_refused_or_stands(typed in "(BC|P|PT|y)?[0-9]{0,5}([-/TWQé:.][0-9DHM]{0,3}){0,4}") {
        if let Some(corrected) = in_english("today", "")[0].corrected(&typed) {
            prop_assert_eq!(corrected.corrected(&corrected.value).map(|again| again.period()), Some(corrected.period()));
        }
    }
}

#[test]
fn a_long_text_is_read_like_its_sentences() {
    // Repeating it brings the expressions to the edge of the tagger's window in turn.
    let sentence = "It rained from 3 to 5 May 2023 and at 9:30 p.m. on Friday, for just two days. ";
    let values =
        |text: &str| in_english(text, PUBLISHED).into_iter().map(|timex| timex.value).collect::<Vec<_>>();
    let once = values(sentence);
    assert_eq!(once, ["2023-05-03", "2023-05-05", "2024-03-08T21:30", "P2D"]);
    assert!(values(&sentence.repeat(2000)).chunks(once.len()).eq([&once; 2000]));
}

#[test]
fn long_runs_do_not_hang() {
    let started = Instant::now();
    let runs = [
        ("7", 0),
        ("1/", 0),
        ("1, ", 0),
        ("é", 0),
        ("the ", 0),
        ("\n", 0),
        ("June ", 100_000),
        ("in 1999, ", 100_000),
    ];
    for (piece, expressions) in runs {
        assert_eq!(in_english(&piece.repeat(100_000), PUBLISHED).len(), expressions, "{piece}");
    }
    assert!(started.elapsed() < Duration::from_secs(120));
}
