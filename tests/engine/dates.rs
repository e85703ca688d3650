use chrono::{NaiveDate, TimeDelta};
use proptest::prelude::*;
use strum::VariantArray;
use tidemark::import::{DateColumn, DateOrder, WrittenDate};
use tidemark::time::{Date, Unit, choose_unit};

use crate::support::seeded;

fn column(cells: &[&str], order: Option<DateOrder>) -> Result<Vec<String>, String> {
    let column =
        DateColumn::resolve(&cells.iter().map(|cell| WrittenDate::read(cell)).collect::<Vec<_>>(), order);
    column.doubt.map_or_else(
        || Ok(column.dates.iter().map(|date| date.map_or("none".into(), |date| date.to_string())).collect()),
        Err,
    )
}

#[test]
fn dates_are_read_as_people_write_them() {
    let cases = [
        ("1999", "1999; 1999.0; '1999"),
        ("2003 Q2", "2003 Q2; 2003-Q2; Q2 2003; 2003q2; T2 2003"),
        (
            "1975-03",
            "1975-03; 1975/3; 03/1975; 197503; March 1975; Mar-75; marzo de 1975; 1975 Mar; März 1975",
        ),
        (
            "2021-01-25",
            "2021-01-25; 2021/1/25; 20210125; 2021-01-25T23:30:00-08:00; 2021-01-25 00:10:00+09:00; 25/01/2021; 1/25/21 11:30 PM; \
             25.01.2021 10:00; 25 Jan 2021; January 25th, 2021; 25-JAN-21; 25 de enero de 2021; mar, 25 ene 2021; 25 de janeiro de 2021; \
             25 janv. 2021; 25. Januar 2021; Mon, 25 Jan 2021 23:30:00 -0800 (PST); Mon Jan 25 23:30:00 +0000 2021; 44221; 44221.75; \
             1611576000; 1611576000000; 20210125T101500Z; 2021年1月25日",
        ),
        (
            "none",
            "2021-02-30; 13/13/2021; soon; 12; Mar 15; 99999999999999999999; 0000; N/A; January February 2021; é; 2021-01-2é",
        ),
    ];
    for (expected, cells) in cases {
        for cell in cells.split("; ") {
            assert_eq!(column(&[cell], None), Ok(vec![expected.to_owned()]), "{cell}");
        }
    }
}

#[test]
fn a_column_has_one_order() {
    assert_eq!(column(&["01/02/2020", "13/02/2020"], None).unwrap(), ["2020-02-01", "2020-02-13"]);
    assert_eq!(column(&["01/02/2020", "02/13/2020"], None).unwrap(), ["2020-01-02", "2020-02-13"]);
    assert_eq!(column(&["99-12-31", "01-02-03"], None).unwrap(), ["1999-12-31", "2001-02-03"]);
    assert_eq!(
        column(&["01/02/2020", "13/02/2020"], Some(DateOrder::MonthFirst)).unwrap(),
        ["2020-01-02", "none"]
    );
}

#[test]
fn an_order_that_cannot_be_told_is_asked_for() {
    assert_eq!(
        column(&["01/01/2020", "01/02/2020"], None).unwrap_err(),
        "01/02/2020 could be 1 February 2020 or 2 January 2020"
    );
    assert_eq!(
        column(&["13/01/2020", "01/14/2020"], None).unwrap_err(),
        "13/01/2020 can only be day-first, but 01/14/2020 can only be month-first"
    );
    assert!(column(&["24-03-15"], None).is_err());
}

#[test]
fn the_unit_is_the_longest_that_gives_enough_moments() {
    let start = NaiveDate::from_ymd_opt(1990, 1, 1).unwrap();
    let unit = |precision: Unit, days: i64| {
        choose_unit(
            (0..days).map(|day| Date::new(precision, precision.moment_of(start + TimeDelta::days(day)))),
        )
    };
    let by_span = [5, 100, 300, 1000, 8000, 40_000].map(|days| unit(Unit::Day, days));
    assert_eq!(by_span, Unit::VARIANTS);
    assert_eq!(unit(Unit::Year, 1000), Unit::Year, "never finer than the dates");
}

proptest! {
    #![proptest_config(seeded(500))]

    #[test]
    fn a_period_holds_its_day_and_its_ends(days in 1..3_600_000, unit in prop::sample::select(Unit::VARIANTS)) {
        let day = NaiveDate::from_num_days_from_ce_opt(days).unwrap();
        let date = Date::new(unit, unit.moment_of(day));
        prop_assert!((date.first_day()..=date.last_day()).contains(&day));
        prop_assert_eq!([unit.moment_of(date.first_day()), unit.moment_of(date.last_day())], [date.moment; 2]);
    }

    #[test]
    fn a_day_survives_any_common_spelling(days in 700_000..740_000, form in prop::sample::select(vec!["%F", "%Y%m%d", "%-d %B %Y", "%a %b %-d, %Y", "%Y/%-m/%-d 10:00"])) {
        let day = NaiveDate::from_num_days_from_ce_opt(days).unwrap();
        prop_assert_eq!(column(&[&day.format(form).to_string()], None), Ok(vec![day.to_string()]));
    }

    #[test]
    fn whatever_is_read_is_a_real_date(cell in "[0-9]{0,14}|([0-9]{1,4}|[-/.:, TQé]|mar|de|\\PC){0,12}") {
        let written = [WrittenDate::read(&cell)];
        if let Some(date) = DateColumn::resolve(&written, Some(DateOrder::DayFirst)).dates[0] {
            prop_assert!(date.first_day() <= date.last_day());
        }
    }
}
