use std::cell::Cell;

use pollster::block_on;
use tidemark::api::Update;
use tidemark::classify::Method;
use tidemark::drift::FactorOptions;
use tidemark::evaluate::Protocol;
use tidemark::project::{Plan, Settings};
use tidemark::time::Unit;

use crate::support::{open, town};

#[test]
fn a_new_setting_repeats_only_the_fits_that_it_bears_on() {
    let file = town(400);
    let plan = |settings| Plan {
        settings,
        protocol: Protocol::Folds,
        methods: vec![Method::Rocchio, Method::Knn, Method::KnnScores, Method::Svm],
    };
    let (session, usual) = (open(&file), Settings::default());
    let changes = [
        (usual, 30),
        (Settings { k: Some(50), ..usual }, 0),
        (Settings { k: Some(7), ..usual }, 10),
        (Settings { factor: FactorOptions { alpha: 0.9, ..usual.factor }, ..usual }, 10),
        (Settings { unit: Some(Unit::Quarter), ..usual }, 10),
        (usual, 0),
    ];
    for (settings, expected) in changes {
        let fits = Cell::new(0);
        let count = |update| fits.set(fits.get() + usize::from(matches!(update, Update::Progress(_))));
        let reused = block_on(session.evaluate(plan(settings), &count)).unwrap();
        assert_eq!(fits.get(), expected, "{settings:?}");
        assert_eq!(reused, block_on(open(&file).evaluate(plan(settings), &|_| {})).unwrap());
    }
}
