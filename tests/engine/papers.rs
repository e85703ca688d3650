//! The papers' definitions, tables and figures that no other file checks. `docs/papers.md` lists them all.

use pollster::block_on;
use tidemark::classify::Method;
use tidemark::drift::{FactorForm, FactorOptions, Popularity};
use tidemark::evaluate::Protocol;
use tidemark::events::EventSettings;
use tidemark::export::paper_tables;
use tidemark::extract::EventOptions;
use tidemark::project::{Plan, Search, Settings, worked_event_time};
use tidemark::similarity::{Measure, Similarity};
use tidemark::text::Weighting;
use tidemark::time::{Point, Unit};

use crate::events::INCIDENTS;
use crate::support::*;

/// Seen from the middle year, in the published form.
fn popularity(rows: &str) -> Popularity {
    let factor = FactorOptions { form: FactorForm::Published, alpha: 0.5 };
    let settings = Settings { unit: Some(Unit::Year), factor, ..Settings::default() };
    block_on(open_verbatim(&format!("{HEADER}{rows}")).drift(settings, None)).unwrap().popularity
}

fn point(text: &str) -> Option<Point> {
    text.parse().ok()
}

#[test]
fn section_3_s_period_of_1980_to_1982_reaches_a_year_each_way() {
    let popularity = popularity("1979,B,x\n1980,A,x\n1981,A,x\n1982,A,x\n1983,B,x\n");
    let period = &popularity.examples[0];
    assert_eq!(
        [period.first, popularity.reference, period.last].map(|year| year.to_string()),
        ["1980", "1981", "1982"]
    );
    assert_eq!(popularity.curves[0].counts, [0, 1, 1, 1, 0]);
}

#[test]
fn figures_1_and_2_have_a_curve_for_each_of_the_three_dominances() {
    // In 2000 and 2001, A has 3/5 of x, 3/4 of y and all of z. In 2002 it keeps only z.
    let year = |year| format!("{year},A,x y z\n").repeat(3) + &format!("{year},B,x y\n{year},B,x\n");
    let popularity = popularity(&format!("{}{}2002,A,z\n2002,B,x y\n", year(2000), year(2001)));
    let curves: Vec<_> = popularity.curves.into_iter().map(|curve| (curve.alpha, curve.counts)).collect();
    assert_eq!(curves, [(0.5, vec![3, 3, 1]), (0.7, vec![2, 2, 1]), (0.8, vec![1, 1, 1])]);
}

#[test]
fn tables_i_to_iii_give_gains_relative_to_their_first_row() {
    use Method::*;
    let methods = Method::classifiers().filter(|method| !method.is_rich()).collect();
    let plan = Plan { methods, ..plan(Protocol::Folds) };
    let evaluation = block_on(open(town(600)).evaluate(plan, &|_| {})).unwrap();
    let tables = paper_tables(&evaluation);
    let methods: Vec<Vec<Method>> =
        tables.iter().map(|table| table.rows.iter().map(|row| row.report.method).collect()).collect();
    assert_eq!(
        methods,
        [
            vec![Rocchio, RocchioScores, RocchioDocuments],
            vec![Knn, KnnScores, KnnDocuments],
            vec![Svm, KnnScores]
        ]
    );
    assert_eq!(evaluation.splits.len(), 10);
    for table in &tables {
        let baseline = table.rows[0].report;
        for row in &table.rows[1..] {
            let (gain, report) = (row.gain.unwrap(), row.report);
            let ratios = [report.macro_f1 / baseline.macro_f1, report.accuracy / baseline.accuracy];
            assert_close(
                &[gain.macro_f1, gain.accuracy].map(|gain| gain.percent.unwrap()),
                &ratios.map(|ratio| 100.0 * (ratio - 1.0)),
                1e-9,
            );
        }
    }
}

#[test]
fn each_relative_granularity_has_the_domain_of_equation_1() {
    let domains = [
        ("s20z", 10),
        ("y1999e", 2),
        ("y1999c", 3),
        ("y1999t", 4),
        ("y1999m", 12),
        ("y1999m1d", 31),
        ("y1999m2d", 28),
        ("y1999m1w", 5),
        ("y1999m2w", 4),
        ("y1999m1w1x", 7),
    ];
    for (within, last) in domains {
        let exists = [0, 1, last, last + 1].map(|label| point(&format!("{within}{label}")).is_some());
        assert_eq!(exists, [false, true, true, false], "{within}");
    }
}

#[test]
fn points_are_ordered_by_time_and_not_label_by_label() {
    assert!(["y1999m3", "y1999m12", "y2000m1"].map(|text| point(text).unwrap()).is_sorted());
}

#[test]
fn the_walkthrough_applies_each_operator_of_table_1() {
    let tables =
        worked_event_time("It fell on 1 January 1999.", "2021-06-01", EventOptions::default()).unwrap();
    let cells: Vec<&str> = tables[2].rows[0].iter().map(|cell| cell.0.as_str()).collect();
    assert_eq!(
        cells,
        [
            "y1999m1d1",
            "y1999m1w1x5",
            "y1999m11d1",
            "y1999m1",
            "[y1999m1w1,y1999m1w5]",
            "y1999m1w1",
            "y1999m1w5"
        ]
    );
}

#[test]
fn equation_2_is_the_cosine_of_raw_counts() {
    let session = open_verbatim(&format!("{HEADER}2000,A,x x y\n2000,A,x y y z\n2000,B,w\n"));
    let measure = Measure { weighting: Weighting::Tf, ..Measure::default() };
    let search = Search { like: Some((0, Similarity::Terms, measure)), ..Search::default() };
    let (_, hits) = block_on(session.ranking(&search, 10, &|_| {})).unwrap();
    // 2 × 1 + 1 × 2, over √5 × √6.
    assert_close(&hits.iter().map(|hit| hit.score).collect::<Vec<_>>(), &[4.0 / 30f64.sqrt()], 1e-6);
}

#[test]
fn each_point_of_figure_1_is_the_f1_of_single_pass_at_its_threshold() {
    let (session, defaults) = (open(INCIDENTS), EventSettings::default());
    for point in block_on(session.threshold_curve(defaults, &|_| {})).unwrap() {
        let measure = Measure { term_threshold: point.threshold as f32 / 100.0, ..defaults.measure };
        let settings = EventSettings { similarity: Some(point.similarity), measure, ..defaults };
        let [found, _] = block_on(session.find_events(settings, &|_| {})).unwrap().agreement.unwrap();
        assert_close(&[found.f1], &[point.agreement.f1], 1e-12);
    }
}
