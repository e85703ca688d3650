//! What an expression carries besides its TIMEX3 value.

use serde_json::Value;
use tidemark::extract::{Anchor, Context, Kind, Reason, Timex, extract, order_evidence, supports};
use tidemark::text::Language;

use crate::{PUBLISHED, check, context, in_english};

fn only(text: &str, published: &str) -> Timex {
    let [timex] = in_english(text, published).try_into().unwrap();
    timex
}

#[test]
fn the_papers_examples() {
    let examples = [
        ("yesterday", "0#-1d", "y1999m05d31"),
        ("from two weeks ago", "[0#-2w,0]", "[y1999m5w3,19990531]"),
        ("first of June", "m6#d1", "y1999m6d1"),
        ("34 years", "34yp", "34yp"),
        ("from 1992", "[y1992,0]", "[y1992,y1999]"),
    ];
    for (text, code, value) in examples {
        let timex = only(text, "1999-06-01");
        assert_eq!((timex.code.to_string(), timex.entity), (code.to_owned(), Some(value.parse().unwrap())));
    }
}

#[test]
fn every_pitfall_comes_out_right() {
    let pitfalls = include_str!("../data/pitfalls.jsonl").lines();
    for pitfall in pitfalls.map(|line| serde_json::from_str::<Value>(line).unwrap()) {
        let text = pitfall["text"].as_str().unwrap();
        let language = if pitfall["lang"] == "es" { Language::Spanish } else { Language::English };
        let found = extract(text, context(language, pitfall["date"].as_str().unwrap()));
        let wanted = pitfall["timexes"].as_array().unwrap();
        assert_eq!(found.len(), wanted.len(), "{text}");
        for (found, wanted) in found.iter().zip(wanted) {
            assert!(wanted["text"].as_str().unwrap().ends_with(&text[found.span.clone()]), "{text}");
            assert!(wanted["type"] == found.kind.to_string() && wanted["value"] == found.value, "{text}");
        }
    }
}

#[test]
fn precision_is_never_invented() {
    let cases = [
        ("yesterday", "", "XXXX-XX-XX", Reason::NoPublicationDate),
        ("yesterday", "1999", "XXXX-XX-XX", Reason::CoarsePublicationDate),
        ("on Friday", "1999-06", "XXXX-WXX-5", Reason::CoarsePublicationDate),
        ("on March 4", "", "XXXX-03-04", Reason::NoPublicationDate),
        ("on March 4", "1999", "XXXX-03-04", Reason::CoarsePublicationDate),
        ("at 3 p.m.", "", "XXXX-XX-XXT15:00", Reason::NoPublicationDate),
        ("the next day", "", "XXXX-XX-XX", Reason::NoEarlierDate),
        ("two days after the vote", PUBLISHED, "P2D", Reason::RelativeToEvent),
        ("recently", PUBLISHED, "PAST_REF", Reason::Vague),
        ("February 30, 2020", PUBLISHED, "2020-02-30", Reason::NoSuchDate),
        ("999999 decades ago", PUBLISHED, "XXX", Reason::NoSuchDate),
    ];
    for (text, published, value, reason) in cases {
        let timex = only(text, published);
        assert_eq!((timex.value.as_str(), timex.unresolved), (value, Some(reason)), "{text}");
        assert_eq!((timex.entity, timex.period()), (None, None), "{text}");
    }
}

#[test]
fn a_coarse_or_missing_publication_date_resolves_what_it_can() {
    check(Language::English, "1999", "It was built [last year=1998].");
    check(Language::English, "1999-06", "It was built [last month=1999-05], not on [March 4=1999-03-04].");
    check(Language::English, "", "It left on [3 May 2020=2020-05-03] and sank on [June 9=2020-06-09].");
}

#[test]
fn each_value_names_its_anchor() {
    let found = in_english("On 3 May 2023, the next day, yesterday and a week before the vote.", PUBLISHED);
    let anchors: Vec<_> = found.iter().map(|timex| timex.anchor).collect();
    assert_eq!(anchors, [Anchor::None, Anchor::Earlier, Anchor::Publication, Anchor::Event]);
}

#[test]
fn numeric_order_follows_the_setting_then_the_text_then_the_language() {
    let first_value = |text, language, day_first| {
        extract(text, Context { day_first, ..context(language, PUBLISHED) })[0].value.clone()
    };
    assert_eq!(first_value("04/09/2023", Language::English, None), "2023-04-09");
    assert_eq!(first_value("04/09/2023", Language::Spanish, None), "2023-09-04");
    assert_eq!(first_value("04/09/2023 and 25/09/2023", Language::English, None), "2023-09-04");
    assert_eq!(first_value("04/09/2023 and 25/09/2023", Language::English, Some(false)), "2023-04-09");
    assert_eq!(first_value("25/09/2023", Language::English, Some(false)), "2023-09-25");
    assert_eq!(
        order_evidence("25/3/2020, 31.12.1999, 3/25/20, 4/9/2020, 2020-03-25, v13.1.2020, 21-3-19"),
        (2, 1)
    );
}

#[test]
fn a_language_without_tables_gives_numeric_dates() {
    assert!(supports(Language::Portuguese) && !supports(Language::German));
    check(Language::German, PUBLISHED, "Gestern, yesterday, am [4.9.2023=2023-09-04].");
    check(Language::Other, PUBLISHED, "会议于[2023-09-04=2023-09-04]举行");
}

#[test]
fn a_correction_is_read_in_either_notation() {
    let timex = only("yesterday", "");
    let cases = [
        ("1999", "1999", "1999-01-01/1999-12-31"),
        (" 2000-02 ", "2000-02", "2000-02-01/2000-02-29"),
        ("1999-03-04t10:30", "1999-03-04T10:30", "1999-03-04"),
        ("2020-W01", "2020-W01", "2019-12-30/2020-01-05"),
        ("2020-W01-WE", "2020-W01-WE", "2020-01-04/2020-01-05"),
        ("2000-WI", "2000-WI", "1999-12-01/2000-02-29"),
        ("199", "199", "1990-01-01/1999-12-31"),
        ("y1999t2", "1999-Q2", "1999-04-01/1999-06-30"),
        ("y1999m5w3", "1999-05-15/1999-05-21", "1999-05-15/1999-05-21"),
        ("[y1992,y1993m2]", "1992-01-01/1993-02-28", "1992-01-01/1993-02-28"),
        ("1992/1993-02", "1992-01-01/1993-02-28", "1992-01-01/1993-02-28"),
    ];
    for (typed, value, period) in cases {
        let corrected = timex.corrected(typed).unwrap();
        assert_eq!(
            (corrected.value.as_str(), corrected.period().unwrap().to_string().as_str()),
            (value, period)
        );
        assert_eq!((corrected.span, corrected.unresolved), (timex.span.clone(), None));
    }
    for typed in ["P3D", "3dp"] {
        let length = timex.corrected(typed).unwrap();
        assert_eq!(
            (length.kind, length.value.as_str(), length.entity),
            (Kind::Duration, "P3D", "3dp".parse().ok())
        );
    }
    for typed in
        ["", "soon", "1999-13", "1999-02-29", "1999-W54", "1999-03-04T25:00", "P", "P3", "PT", "2000/1999"]
    {
        assert_eq!(timex.corrected(typed), None, "{typed}");
    }
}

#[test]
fn expressions_survive_saving() {
    let found =
        in_english("Since Easter, every Monday at 9am, for 3 days, 4-6 May and last summer.", PUBLISHED);
    assert_eq!(found.len(), 6);
    assert_eq!(postcard::from_bytes::<Vec<Timex>>(&postcard::to_allocvec(&found).unwrap()).unwrap(), found);
}
