use std::cell::RefCell;

use pollster::block_on;
use tidemark::api::{Response, Update};
use tidemark::classify::Method;
use tidemark::evaluate::{Evaluation, Protocol};
use tidemark::project::{EvaluationRun, Fit, Plan, Settings};
use tidemark::select::run_trials;
use tidemark::simulate::Simulation;

use crate::support::{collection, open, plan, simulated};

fn hard_town(documents: usize, seed: u32) -> String {
    simulated(Simulation { documents, words: 8, seed, ..Simulation::default() })
}

#[test]
fn the_intervals_hold_the_exact_scores_and_narrow_to_nothing() {
    let (mut held, mut all) = (0, 0);
    for seed in 0..20 {
        let partial = RefCell::new(Vec::<Evaluation>::new());
        let listener = |update| {
            if let Update::Partial(response) = update
                && let Response::Evaluation(evaluation) = *response
            {
                partial.borrow_mut().push(evaluation);
            }
        };
        let plan = Plan { methods: vec![Method::Rocchio], ..plan(Protocol::Folds) };
        let exact = block_on(open(hard_town(1_500, seed)).evaluate(plan, &listener)).unwrap();
        assert_eq!(exact.estimates, []);
        let estimates: Vec<_> = partial.take().into_iter().flat_map(|so_far| so_far.estimates).collect();
        assert_eq!(estimates.len(), 9);
        assert!(estimates[8].margins.accuracy < estimates[0].margins.accuracy / 5.0);
        for estimate in estimates {
            held += usize::from(
                (estimate.scores.macro_f1 - exact.methods[0].macro_f1).abs() <= estimate.margins.macro_f1,
            );
            held += usize::from(
                (estimate.scores.accuracy - exact.methods[0].accuracy).abs() <= estimate.margins.accuracy,
            );
            all += 2;
        }
    }
    assert!((88..100).contains(&(100 * held / all)), "{held} of {all}");
}

#[test]
fn a_sample_gives_an_estimate_and_no_exact_figure() {
    let collection = collection(hard_town(6_000, 1));
    let settings = Settings { folds: 2, k: Some(30), ..Settings::default() };
    let plan = Plan { settings, protocol: Protocol::Folds, methods: vec![Method::Knn] };
    let mut run = EvaluationRun::new(&collection, plan, None).unwrap();
    let sample = Fit { split: 0, methods: vec![Method::Knn], is_sample: true };
    run.add(
        &sample,
        run_trials(&collection.dataset, &run.split_of(&sample), &sample.methods, run.options).unwrap(),
    );
    assert_eq!(
        (run.report.estimates[0].tested, run.report.methods.len(), run.report.complete),
        (2_000, 0, false)
    );
    assert_eq!(run.fits(&collection.dataset).0.len(), 2);
}
