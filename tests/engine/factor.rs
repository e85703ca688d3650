use std::collections::BTreeMap;

use pollster::block_on;
use proptest::prelude::*;
use tidemark::drift::{DriftReport, FactorForm, FactorOptions};
use tidemark::error::Error;
use tidemark::project::Settings;
use tidemark::simulate::Simulation;
use tidemark::time::{Distance, Unit};

use crate::support::*;

fn drift(rows: &str, form: FactorForm, alpha: f64) -> Result<DriftReport, Error> {
    let settings =
        Settings { unit: Some(Unit::Year), factor: FactorOptions { form, alpha }, ..Settings::default() };
    block_on(open_verbatim(&format!("{HEADER}{rows}")).drift(settings, None))
}

#[test]
fn the_published_factor_matches_the_worked_case() {
    // F from 2000 is 4/4, 2/4, 1/4; from 2001, 2/3, 2/3, 1/3; from 2002, 1/4, 1/4, 4/4.
    let drift = drift(WORKED, FactorForm::Published, 0.5).unwrap();
    let points = &drift.published.points;
    assert_eq!(
        points.iter().map(|point| (point.distance.0, point.references)).collect::<Vec<_>>(),
        [(-2, 1), (-1, 2), (0, 3), (1, 2), (2, 1)]
    );
    assert_close(
        &points.iter().map(|point| point.average).collect::<Vec<_>>(),
        &[1. / 4., 11. / 24., 8. / 9., 5. / 12., 1. / 4.],
        1e-12,
    );
    assert_close(
        &points.iter().map(|point| point.factor).collect::<Vec<_>>(),
        &[9. / 32., 33. / 64., 1., 15. / 32., 9. / 32.],
        1e-12,
    );
    assert_eq!((drift.popularity.terms, &drift.popularity.curves[0].counts), (3, &vec![2, 2, 1]));
}

#[test]
fn the_mended_factor_bridges_absence_and_needs_five_documents() {
    // The period of w now covers all three years.
    let points = drift(&WORKED.repeat(5), FactorForm::Mended, 0.5).unwrap().mended.points;
    assert_close(
        &points.iter().map(|point| point.average).collect::<Vec<_>>(),
        &[1. / 2., 7. / 12., 8. / 9., 13. / 24., 1. / 2.],
        1e-12,
    );

    let sparse = drift(WORKED, FactorForm::Mended, 0.5).unwrap();
    assert_eq!(sparse.mended.at(Distance(-1)), 1.0);
    assert!(sparse.caveat().unwrap().contains("flat"));
}

#[test]
fn dominance_must_be_strictly_above_alpha() {
    let rows = "2000,A,x\n".repeat(7) + &"2000,B,x\n".repeat(3);
    let stable = |alpha| drift(&rows, FactorForm::Published, alpha).unwrap().popularity.curves[0].counts[0];
    assert_eq!((stable(0.69), stable(0.7)), (1, 0));
}

#[test]
fn what_cannot_be_measured_is_named() {
    assert_eq!(drift(",A,x\n,B,y\n", FactorForm::Mended, 0.5), Err(Error::NoDates));
    assert_eq!(drift("2000,A,x\n2001,A,y\n", FactorForm::Mended, 0.5), Err(Error::OneClass("A".into())));
    assert!(
        drift("2000,A,x\n2000,B,y\n", FactorForm::Mended, 0.5)
            .unwrap()
            .caveat()
            .unwrap()
            .contains("one year")
    );
    assert!(matches!(drift(WORKED, FactorForm::Mended, f64::NAN), Err(Error::BadSetting { .. })));
}

#[test]
fn the_factor_narrows_as_simulated_terms_drift_faster() {
    let at_five_years = |term_drift| {
        let session = open(simulated(Simulation { term_drift, ..Simulation::default() }));
        block_on(session.drift(Settings::default(), None)).unwrap().mended.at(Distance(-5))
    };
    let (still, moving) = (at_five_years(0.0), at_five_years(1.0));
    assert!(moving < 0.6 * still, "{moving} against {still}");
}

type Document = (i32, u8, [bool; 3]);

/// FAvg straight from its definition.
fn slow_averages(documents: &[Document], mended: bool, alpha: f64) -> BTreeMap<i32, f64> {
    let mut years: Vec<i32> = documents.iter().map(|document| document.0).collect();
    years.sort_unstable();
    years.dedup();
    let uses =
        |term: usize, year| documents.iter().filter(move |document| document.0 == year && document.2[term]);
    let dominates = |class, term, year| {
        uses(term, year).filter(|document| document.1 == class).count() as f64
            / uses(term, year).count() as f64
            > alpha
    };
    let mut shares: BTreeMap<i32, Vec<f64>> = BTreeMap::new();
    for &reference in &years {
        let terms: Vec<usize> =
            (0..3).filter(|&term| uses(term, reference).count() >= if mended { 5 } else { 1 }).collect();
        for &year in years.iter().filter(|_| !terms.is_empty()) {
            let between =
                years.iter().filter(|&&other| (year.min(reference)..=year.max(reference)).contains(&other));
            let holds = |term, class| {
                between
                    .clone()
                    .all(|&other| dominates(class, term, other) || (mended && uses(term, other).count() == 0))
            };
            let stable = terms.iter().filter(|&&term| (0..3).any(|class| holds(term, class))).count();
            shares.entry(year - reference).or_default().push(stable as f64 / terms.len() as f64);
        }
    }
    shares
        .into_iter()
        .map(|(distance, shares)| (distance, shares.iter().sum::<f64>() / shares.len() as f64))
        .collect()
}

proptest! {
    #![proptest_config(seeded(150))]

    #[test]
    fn the_factor_agrees_with_its_definition(
        drawn in prop::collection::vec(((2000..2008, 0..3u8, any::<[bool; 3]>()), 1..6usize), 1..25),
        mended in any::<bool>(),
        alpha in prop::sample::select(vec![0.5, 0.6, 0.8]),
    ) {
        let mut documents: Vec<Document> = vec![(2003, 0, [true; 3]), (2003, 1, [true; 3])];
        documents.extend(drawn.into_iter().filter(|(document, _)| document.2 != [false; 3]).flat_map(|(document, copies)| vec![document; copies]));
        let text = |has: [bool; 3]| ["x ", "y ", "z "].iter().zip(has).filter(|pair| pair.1).map(|pair| *pair.0).collect::<String>();
        let rows: String = documents.iter().map(|&(year, class, has)| format!("{year},c{class},{}\n", text(has))).collect();
        let form = if mended { FactorForm::Mended } else { FactorForm::Published };
        let drift = drift(&rows, form, alpha).unwrap();
        let mut expected = slow_averages(&documents, mended, alpha);
        if expected.values().all(|&average| average == 0.0) {
            expected.clear();
        }
        let points = &drift.factor(form).points;
        prop_assert!(points.iter().map(|point| point.distance.0).eq(expected.keys().copied()));
        assert_close(&points.iter().map(|point| point.average).collect::<Vec<_>>(), &expected.into_values().collect::<Vec<_>>(), 1e-12);
    }
}
