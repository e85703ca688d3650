//! Time expressions in a collection: their language, corrections, exports and use as moments.

use pollster::block_on;
use quick_xml::events::Event;
use serde_json::{Value, json};
use tidemark::api::{Session, annotate};
use tidemark::error::Error;
use tidemark::export::ExpressionFormat;
use tidemark::extract::EventOptions;
use tidemark::project::{Correction, DateSource, Dating, ExpressionKey, Origin, Relation, Scope, Selection};
use tidemark::time::{Date, Moment, Period, Unit};

use crate::command_line::{folder_with, json_of, printed};
use crate::support::*;

const NEWS: &str = "id,date,text
a,2021-06-01,😀 The bridge fell on 24 May and was cleared yesterday.
b,,The treaty was signed on 3 March 1920.
c,2021-06-02,Nothing to report.
";

fn export(session: &Session<Inline>, format: ExpressionFormat) -> String {
    String::from_utf8(block_on(session.export_expressions(format, &|_| {})).unwrap()).unwrap()
}

fn lines(session: &Session<Inline>) -> Vec<Value> {
    export(session, ExpressionFormat::Jsonl).lines().map(|line| serde_json::from_str(line).unwrap()).collect()
}

fn values(session: &Session<Inline>) -> Vec<String> {
    let of = |line: &Value| {
        line["timexes"]
            .as_array()
            .unwrap()
            .iter()
            .map(|timex| timex["value"].as_str().unwrap())
            .collect::<Vec<_>>()
            .join(" ")
    };
    lines(session).iter().map(of).collect()
}

fn dates(session: &Session<Inline>) -> Vec<Option<String>> {
    session.collection().unwrap().dataset.dates.iter().map(|date| date.map(Date::iso)).collect()
}

fn redate(session: &Session<Inline>, dating: Dating) {
    block_on(session.redate(dating, &|_| {})).unwrap();
}

#[test]
fn extract_follows_its_contract() {
    let folder = folder_with(&[("news.csv", NEWS)]);
    let lines: Vec<Value> = printed(folder.path(), "extract news.csv")
        .lines()
        .map(|line| serde_json::from_str(line).unwrap())
        .collect();
    let timex = &lines[0]["timexes"][0];
    assert_eq!(
        ["start", "end", "text", "type", "value"].map(|field| timex[field].clone()),
        [json!(21), json!(27), json!("24 May"), json!("DATE"), json!("2021-05-24")]
    );
    assert_eq!(
        lines[0]["event_time"],
        json!({ "start": "2021-05-31", "end": "2021-05-31", "source": "text" })
    );
    assert_eq!(
        lines[2]["event_time"],
        json!({ "start": "2021-06-01", "end": "2021-06-02", "source": "publication" })
    );
    assert_eq!(lines.iter().map(|line| &line["id"]).collect::<Vec<_>>(), ["a", "b", "c"]);
    assert!(
        printed(folder.path(), "extract news.csv --gap 7")
            .contains(r#""start":"2021-05-24","end":"2021-05-31""#)
    );
    assert_eq!(
        json_of(folder.path(), "inspect news.csv --dates-from published-or-text")["dated_from_text"],
        1
    );
}

#[test]
fn each_document_is_read_in_its_stated_or_evident_language() {
    let stated = open(
        "lang,date,text\nen-GB,2021-06-01,04/09/1999\nEspañol,2021-06-01,04/09/1999\n,2021-06-01,ontem\n",
    );
    assert_eq!(values(&stated), ["1999-04-09", "1999-09-04", "2021-05-31"]);

    let mixed = town(200)
        + "x,2021-06-01,,El puente se cayó ayer por la crecida de los ríos.\ny,2021-06-01,,De la Hoya wins title yesterday\n";
    assert_eq!(values(&open(mixed))[200..], ["2021-05-31", "2021-05-31"]);
}

#[test]
fn the_order_of_day_and_month_follows_the_collection_and_can_be_set() {
    let session = open("lang,text\nen,It opened on 04/09/1999.\nen,It closed on 25/12/1999.\n");
    assert_eq!(values(&session), ["1999-09-04", "1999-12-25"]);
    redate(&session, Dating { day_first: Some(false), ..Dating::default() });
    assert_eq!(values(&session)[0], "1999-04-09");
}

#[test]
fn a_moment_can_come_from_the_text_and_says_so() {
    let session = open(NEWS);
    let some = |dates: [&str; 3]| dates.map(|date| Some(date.to_owned()).filter(|date| !date.is_empty()));
    assert_eq!(dates(&session), some(["2021-06-01", "", "2021-06-02"]));
    redate(&session, Dating { source: DateSource::PublishedOrText, ..Dating::default() });
    assert_eq!(dates(&session), some(["2021-06-01", "1920-03-03", "2021-06-02"]));
    redate(&session, Dating { source: DateSource::EventTime, ..Dating::default() });
    assert_eq!(dates(&session), some(["2021-05-31", "1920-03-03", "2021-06-02"]));
    let views = session.documents(&Selection::default(), 0, 3).unwrap().documents;
    assert_eq!(views.iter().map(|view| view.is_dated_from_text).collect::<Vec<_>>(), [true, true, false]);

    block_on(session.open_input("text\nIt fell on 5 May 1999.\n".into(), None, &|_| {})).unwrap();
    assert_eq!(session.input().unwrap().unwrap().dataset.dates[0].unwrap().iso(), "1999-05-05");
    redate(
        &session,
        Dating {
            source: DateSource::EventTime,
            event: EventOptions { threshold: 2, ..EventOptions::default() },
            day_first: None,
        },
    );
    assert_eq!(dates(&session), some(["2021-06-01", "", "2021-06-02"]));
}

#[test]
fn a_correction_reaches_the_exports_and_the_moment_and_survives_a_new_reading() {
    let session = open(NEWS);
    redate(&session, Dating { source: DateSource::EventTime, ..Dating::default() });
    let correct = |correction| {
        block_on(session.correct(
            0,
            ExpressionKey { words: "yesterday".into(), occurrence: 0 },
            correction,
            &|_| {},
        ))
    };
    assert_eq!(correct(Some(Correction::Value("soon".into()))), Err(Error::NotAValue("soon".into())));
    assert_eq!(session.summary(None).unwrap().corrections, 0);

    correct(Some(Correction::Value("2021-05-29".into()))).unwrap();
    let mut mapping = session.collection().unwrap().sources[0].mapping.clone();
    mapping.text.insert(0, 0);
    block_on(session.reread(vec![mapping], Default::default(), &|_| {})).unwrap();
    assert_eq!(
        (values(&session)[0].as_str(), dates(&session)[0].as_deref()),
        ("2021-05-24 2021-05-29", Some("2021-05-29"))
    );

    correct(Some(Correction::Removed)).unwrap();
    assert_eq!(
        (values(&session)[0].as_str(), dates(&session)[0].as_deref()),
        ("2021-05-24", Some("2021-05-24"))
    );
    assert_eq!(block_on(session.annotated(0, 0)).unwrap().expressions[1].1.origin, Origin::Removed);
    correct(None).unwrap();
    assert_eq!(values(&session)[0], "2021-05-24 2021-05-31");
}

#[test]
fn markup_stays_text_in_xml_and_formulas_in_csv() {
    let session =
        open("id,date,text\n=a<b,1999-06-01,\"<i>R&D</i> \u{1} ended yesterday, after 34 years\"\n");
    let timex = export(&session, ExpressionFormat::Timex);
    assert!(
        timex.contains(
            "&lt;i&gt;R&amp;D&lt;/i&gt;   ended <TIMEX type=\"DATE\" Value=\"y1999m5d31\">yesterday</TIMEX>"
        ),
        "{timex}"
    );
    let time_ml = export(&session, ExpressionFormat::TimeMl);
    assert!(
        time_ml.contains("<TIMEX3 tid=\"t2\" type=\"DURATION\" value=\"P34Y\">34 years</TIMEX3>"),
        "{time_ml}"
    );
    let mut reader = quick_xml::Reader::from_str(&time_ml);
    let events =
        std::iter::from_fn(|| Some(reader.read_event().unwrap()).filter(|event| *event != Event::Eof));
    assert_eq!(events.filter(|event| matches!(event, Event::Start(_))).count(), 8, "none of the text's own");
    assert!(
        export(&session, ExpressionFormat::Csv)
            .lines()
            .nth(1)
            .unwrap()
            .starts_with("'=a<b,1999-06-01,1999-05-31,19,28,yesterday,DATE,1999-05-31,")
    );
}

#[test]
fn the_parts_of_a_long_text_add_up_to_it() {
    let text = "Été came on the 3rd of June 1999 and again two weeks later. ".repeat(700);
    let session = open(format!("id\ttext\n1\t{text}\n"));
    let mut whole = String::new();
    for part in 0..block_on(session.annotated(0, 0)).unwrap().parts {
        let annotated = block_on(session.annotated(0, part)).unwrap();
        whole.extend(
            annotated
                .expressions
                .iter()
                .flat_map(|(before, expression)| [before.as_str(), &expression.key.words]),
        );
        whole += &annotated.ending;
    }
    assert!(whole == text);
}

#[test]
fn each_count_of_the_timeline_opens_its_documents_at_any_zoom() {
    let session = open(town(400));
    for window in [None, Some(Period::from(Date::containing(Unit::Quarter, 2005, 1, 1).unwrap()))] {
        let view = block_on(session.chronicle(window, &|_| {})).unwrap().view.unwrap();
        assert_eq!(view.first.precision, if window.is_some() { Unit::Day } else { Unit::Quarter });
        for (relation, counts) in
            [Relation::Written, Relation::Mentions, Relation::Reports].into_iter().zip(view.counts)
        {
            let listed = (view.first.moment.0..=view.last.moment.0).map(|moment| {
                let date = Date::new(view.first.precision, Moment(moment));
                session.documents(&Selection::of(Scope::InTime(relation, date, date)), 0, 0).unwrap().total
                    as u32
            });
            assert!(counts.iter().sum::<u32>() > 0);
            assert_eq!(listed.collect::<Vec<_>>(), counts);
        }
    }
}

#[test]
fn a_typed_text_is_anchored_only_to_the_date_given() {
    let first = |published| {
        annotate("Llovió ayer.", published, None).map(|annotated| annotated.expressions[0].1.clone())
    };
    assert_eq!(first("1 June 1999").unwrap().value, "1999-05-31");
    assert!(first("").unwrap().unresolved.unwrap().contains("not known"));
    assert!(first("1999").unwrap().unresolved.unwrap().contains("precisely"));
    assert_eq!(first("01/06/1999"), Err(Error::NotADate("01/06/1999".into())));
}
