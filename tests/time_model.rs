//! The time model of Llidó et al.: the paper's worked examples, then laws that hold for any day.

use chrono::{Datelike, NaiveDate};
use proptest::prelude::*;
use proptest::test_runner::RngSeed;
use strum::VariantArray;
use tidemark::time::Granularity::{self, *};
use tidemark::time::{Entity, Interval, Pattern, Point, Sign, Span};

fn point(text: &str) -> Point {
    text.parse().unwrap()
}

fn interval(text: &str) -> Interval {
    text.parse().unwrap()
}

fn shifted(start: &str, span: &str) -> Option<String> {
    point(start).shift(span.parse().unwrap()).map(|point| point.to_string())
}

#[test]
fn the_papers_examples_of_format() {
    assert_eq!(point("y1999m1d1").format("ymwx".parse().unwrap()), Some(point("y1999m1w1x5")));
    assert_eq!(point("y1999d1").format("ymd".parse().unwrap()), Some(point("y1999m1d1")));
}

#[test]
fn the_papers_examples_of_refine() {
    assert_eq!(point("y1999").refine(Month), Some(interval("[y1999m1, y1999m12]")));
    assert_eq!(point("y2000m3").refine(Week), Some(interval("[y2000m3w1, y2000m3w5]")));
    assert_eq!(interval("[y2000, y2001]").refine(Month), Some(interval("[y2000m1,y2001m12]")));
}

#[test]
fn the_papers_examples_of_shift() {
    assert_eq!(shifted("y1999m3", "+10m").unwrap(), "y2000m1");
    assert_eq!(shifted("y1998m2w2", "-3w").unwrap(), "y1998m1w4");
}

#[test]
fn an_interval_has_a_start_and_an_end_that_may_differ_in_granularity() {
    let open = interval("[y1999m5w3,19990531]");
    assert_eq!((open.start(), open.end()), (point("y1999m05w3"), point("y1999m5d31")));
    assert_eq!(open.period().to_string(), "1999-05-15/1999-05-31");
}

#[test]
fn abstraction_reaches_every_coarser_granularity() {
    let coarser = [Week, Month, Quarter, FourMonth, Semester, Year, Decade, Century, Millennium];
    let abstracted =
        coarser.map(|granularity| point("y1999m8d31").abstract_to(granularity).unwrap().to_string());
    assert_eq!(
        abstracted,
        ["y1999m8w5", "y1999m8", "y1999t3", "y1999q2", "y1999e2", "y1999", "s20z10", "s20", "l2"]
    );
    assert_eq!(point("y1999c2"), point("y1999q2"));
    assert_eq!(point("y1m1d1").abstract_to(Day), Some(point("i1")));
}

#[test]
fn operators_refuse_to_invent_precision() {
    assert_eq!(point("y1999").format("ymd".parse().unwrap()), None);
    assert_eq!(point("y1999").abstract_to(Month), None);
    assert_eq!(point("y1999t2").abstract_to(FourMonth), None);
    assert_eq!(point("y1999m2").refine(Year), None);
    assert_eq!(shifted("y1999", "+1m"), None);
}

#[test]
fn shifts_keep_to_month_ends_and_to_the_calendar() {
    assert_eq!(shifted("y2000m1d31", "+1m").unwrap(), "y2000m2d29");
    assert_eq!(shifted("y2000m2d29", "+1s").unwrap(), "y2100m2d28");
    assert_eq!(shifted("y1999m2w4", "+1w").unwrap(), "y1999m3w1");
    assert_eq!(shifted("y2000m2w4", "+1w").unwrap(), "y2000m2w5");
    for span in ["+4294967295l", "-4294967295d", "+4294967295w", "+9000y"] {
        assert_eq!(shifted("y1999m1d1", span), None, "{span}");
    }
    assert_eq!(shifted("y1999m1w1", "-4294967295w"), None);
}

#[test]
fn what_the_calendar_lacks_is_refused() {
    let refused = [
        "",
        "1999",
        "m3",
        "y1999m13",
        "y1999m2d29",
        "y1999m2w5",
        "y1999m1w5x1",
        "y1999d1m1",
        "y1999q1t1",
        "y1999x1",
        "y2147483647",
        "[y2001,y2000]",
        "34y",
        "+y",
        "é1",
    ];
    for text in refused {
        assert!(text.parse::<Entity>().is_err(), "{text}");
    }
}

fn days() -> impl Strategy<Value = NaiveDate> {
    let month_ends =
        (1..3000, 1..=12_u32).prop_map(|(year, month)| NaiveDate::from_ymd_opt(year, month, 1)?.pred_opt());
    prop_oneof![(-400_000..1_200_000).prop_map(NaiveDate::from_num_days_from_ce_opt), month_ends]
        .prop_map(Option::unwrap)
}

fn granularities() -> impl Strategy<Value = Granularity> {
    proptest::sample::select(Granularity::VARIANTS)
}

fn holding(day: NaiveDate, granularity: Granularity) -> Point {
    Point::containing(day, Pattern::ending_in(granularity)).unwrap()
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Default::default() })]

    #[test]
    fn a_point_holds_its_day_and_survives_printing(day in days(), granularity in granularities()) {
        let point = holding(day, granularity);
        prop_assert!(point.period().contains(day));
        prop_assert_eq!(point.to_string().parse(), Ok(Entity::Point(point)));
    }

    #[test]
    fn a_day_survives_every_format(day in days()) {
        for pattern in ["i", "yd", "ymwx", "ywx", "lszyetmd", "yqd"] {
            let other = point(&holding(day, MonthDay).format(pattern.parse().unwrap()).unwrap().to_string());
            prop_assert_eq!(other.format(Pattern::ending_in(MonthDay)), Some(holding(day, MonthDay)));
        }
    }

    #[test]
    fn refining_to_days_covers_the_same_period(day in days(), granularity in granularities()) {
        let point = holding(day, granularity);
        let refined = point.refine(MonthDay).unwrap();
        prop_assert_eq!(refined.period(), point.period());
        prop_assert_eq!(refined.abstract_to(granularity), Interval::new(point, point));
        prop_assert_eq!(refined.to_string().parse(), Ok(refined));
    }

    #[test]
    fn a_shift_is_undone_by_its_opposite(day in days(), granularity in granularities(), count in 0..5_u32) {
        let point = holding(day, granularity);
        let span = |sign| Span { sign: Some(sign), count, granularity };
        prop_assert_eq!(point.shift(span(Sign::Future)).unwrap().shift(span(Sign::Past)), Some(point));
        prop_assert_eq!(span(Sign::Past).to_string().parse(), Ok(span(Sign::Past)));
    }

    #[test]
    fn a_month_on_is_the_same_day_or_that_months_last(day in days()) {
        let later = holding(day, MonthDay).shift("+1m".parse().unwrap()).unwrap().period().first;
        prop_assert_eq!(later.month(), day.month() % 12 + 1);
        prop_assert_eq!(later.day(), day.day().min(holding(later, Month).period().last.day()));
    }

    #[test]
    fn only_leap_years_have_a_29_february(year in prop_oneof![1..9999, (1..99).prop_map(|century| century * 100)]) {
        let is_leap = year % 4 == 0 && (year % 100 != 0 || year % 400 == 0);
        prop_assert_eq!(format!("y{year}m2d29").parse::<Point>().is_ok(), is_leap);
        prop_assert_eq!(format!("y{year}m2w5").parse::<Point>().is_ok(), is_leap);
    }

    #[test]
    fn whatever_parses_prints_as_itself(text in "[\\[+-]?([ymwxdtszlié]-?[0-9]{0,11}){1,3}[,p\\]]?") {
        if let Ok(entity) = text.parse::<Entity>() {
            prop_assert_eq!(entity.to_string().parse(), Ok(entity));
        }
    }
}
