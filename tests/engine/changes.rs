//! The temporal effects, the ageing of models, and single words.

use pollster::block_on;
use proptest::prelude::*;
use tidemark::api::Session;
use tidemark::collection::ClassId;
use tidemark::drift::{Effects, Eras, FactorForm, FactorOptions, Fates, Mover, trend};
use tidemark::error::Error;
use tidemark::evaluate::AgeingPlan;
use tidemark::project::{Quote, Scope, Selection, Settings};
use tidemark::simulate::Simulation;
use tidemark::time::Unit;

use crate::support::*;

fn still() -> Simulation {
    Simulation {
        documents: 4000,
        class_drift: 0.0,
        term_drift: 0.0,
        similarity_drift: 0.0,
        ..Simulation::default()
    }
}

fn effects(session: &Session<Inline>) -> Effects {
    block_on(session.effects(Settings::default())).unwrap()
}

fn words(movers: &[Mover]) -> Vec<&str> {
    movers.iter().map(|mover| mover.spelling.as_str()).collect()
}

/// Each row so many times, with a word of its own so that none is a copy.
fn repeated(rows: &[(usize, &str)]) -> String {
    let rows = rows.iter().flat_map(|&(times, row)| std::iter::repeat_n(row, times));
    rows.enumerate().fold(HEADER.into(), |file, (number, row)| format!("{file}{row} n{number}\n"))
}

#[test]
fn each_kind_of_drift_shows_in_its_own_effect() {
    let measure = |simulation| {
        let effects = effects(&open(simulated(simulation)));
        let (ends, fates) = (effects.shares[0].ends, effects.fates[effects.fates.len() - 1]);
        let moved = f64::from(fates.moved) / f64::from(fates.terms());
        [(ends[1] - ends[0]).abs(), moved, trend(&effects.likeness.pairs[0].2).into()]
    };
    let calm = measure(still());
    assert!(calm.iter().all(|effect| effect.abs() < 0.05), "{calm:?}");
    let drifting = [
        Simulation { class_drift: 1.0, ..still() },
        Simulation { term_drift: 1.0, ..still() },
        Simulation { similarity_drift: 1.0, ..still() },
    ];
    for (effect, simulation) in drifting.into_iter().enumerate() {
        let measured = measure(simulation);
        assert!(
            measured[effect] > 0.05 && measured[effect] > 2.0 * calm[effect].abs(),
            "effect {effect} of {measured:?}"
        );
    }
}

#[test]
fn without_drift_no_word_moves_and_small_classes_stay_like_their_past() {
    let effects = effects(&open(simulated(still())));
    let movers = &effects.movers;
    assert!(movers.rose.len() + movers.fell.len() + movers.changed_class.len() == 0, "{movers:?}");
    let cosines: Vec<f32> =
        effects.likeness.to_own_past.iter().flat_map(|class| class.1.clone()).flatten().collect();
    assert!(cosines.len() > 50 && cosines.iter().all(|&cosine| cosine > 0.9), "{cosines:?}");
}

#[test]
fn movers_need_support_and_copies_give_none() {
    let file = repeated(&[
        (60, "2000,A,apple fax"),
        (60, "2000,B,pear"),
        (3, "2000,A,rare"),
        (60, "2001,A,plum web"),
        (60, "2001,B,pear apple"),
        (3, "2001,B,rare novel"),
    ]) + &"2001,A,spam\n".repeat(80);
    let session = open_verbatim(&file);
    let effects = effects(&session);
    let movers = &effects.movers;
    assert_eq!(
        (words(&movers.rose), words(&movers.fell), words(&movers.changed_class)),
        (vec!["plum", "web"], vec!["fax"], vec!["apple"])
    );
    assert_eq!(
        movers.changed_class[0].ends.map(|end| end.leader),
        [Some((ClassId(0), 1.0)), Some((ClassId(1), 1.0))]
    );
    assert_eq!(effects.fates[1], Fates { kept: 1, loosened: 0, moved: 1 });
    assert_close(
        &effects.shares.iter().find(|shares| shares.class == ClassId(1)).unwrap().by_moment,
        &[60.0 / 123.0, 63.0 / 203.0],
        1e-12,
    );
    let late = Selection::of(Scope::WithTerm(movers.rose[0].term)).during(movers.ends[1]);
    assert_eq!(session.documents(&late, 0, 1).unwrap().total, 60);
}

#[test]
fn a_model_ages_under_drift_and_not_without() {
    let loss = |term_drift| {
        let session = open(simulated(Simulation { term_drift, words: 15, ..still() }));
        let accuracy = block_on(session.ageing(Settings::default(), &|_| {})).unwrap().accuracy;
        let last = accuracy.len() - 1;
        (accuracy[0][0] + accuracy[last][last] - accuracy[0][last] - accuracy[last][0]) / 2.0
    };
    let (calm, drifting) = (loss(0.0), loss(1.0));
    assert!(calm.abs() < 0.06 && drifting > 0.15, "{calm} and {drifting}");
}

#[test]
fn ageing_trains_on_equal_samples_and_never_on_a_tested_text() {
    let town = town(1500);
    let dataset = collection(format!("{town}{}", town.split_once('\n').unwrap().1)).dataset.clone();
    let splits: Vec<_> = AgeingPlan::new(&dataset, Unit::Year, 1).unwrap().splits().collect();
    assert!(splits.len() > 2);
    for split in &splits {
        let texts: Vec<_> = split.test.iter().map(|&document| dataset.original(document)).collect();
        assert!(split.train.iter().all(|&document| !texts.contains(&dataset.original(document))));
        assert_eq!(split.train.len(), splits[0].train.len());
    }
}

#[test]
fn a_word_has_the_periods_worked_by_hand() {
    let session = open_verbatim(&format!("{HEADER}{WORKED}"));
    let factor = FactorOptions { form: FactorForm::Published, alpha: 0.5 };
    let periods = |word| -> Vec<(u32, String)> {
        let report = block_on(session.term(word, Settings { factor, ..Settings::default() })).unwrap();
        report.history.periods.iter().map(|(class, era)| (class.0, era.to_string())).collect()
    };
    assert_eq!(periods("X"), [(0, "2000–2001".into()), (1, "2002".into())]);
    assert_eq!(periods("y"), [(0, "2000".into()), (0, "2002".into())]);
}

#[test]
fn a_word_is_found_in_any_of_its_forms_and_quoted_in_place() {
    let long = "and then the river rose again ".repeat(6);
    let session = open(format!(
        "{HEADER}2001,A,{long}Über “Taxes” were raised {long}\n2000,B,The taxing of the wine\n,B,undated cheese\n"
    ));
    let term = |word| block_on(session.term(word, Settings::default()));
    let quotes = term(" taxed ").unwrap().quotes;
    let marked = |quote: &Quote| -> String {
        quote
            .snippet
            .iter()
            .map(|(text, is_hit)| if *is_hit { format!("[{text}]") } else { text.clone() })
            .collect()
    };
    assert_eq!(marked(&quotes[0]), "The [taxing] of the wine");
    assert!(marked(&quotes[1]).starts_with('…') && marked(&quotes[1]).contains("Über “[Taxes]” were"));
    for (word, reason) in [
        ("the", "not counted"),
        ("zebra", "in no document."),
        ("wine river", "more than one"),
        ("cheese", "a date"),
    ] {
        assert!(term(word).unwrap_err().to_string().contains(reason), "{word}");
    }
}

#[test]
fn one_moment_or_none_is_refused() {
    let refusal = |rows| block_on(open(format!("{HEADER}{rows}")).effects(Settings::default())).unwrap_err();
    assert_eq!(refusal("2000,A,wine\n2000,B,sky\n"), Error::OneMoment("year".into()));
    assert_eq!(refusal(",A,wine\n,B,sky\n"), Error::NoDates);
}

proptest! {
    #![proptest_config(seeded(40))]

    #[test]
    fn eras_hold_every_document_once_and_never_cut_a_moment(
        years in prop::collection::vec(1990..2010u32, 1..120),
        size in 1..40usize,
    ) {
        let session = open(years.iter().fold(HEADER.to_owned(), |file, year| format!("{file}{year},A,wine\n")));
        let dataset = &session.collection().unwrap().dataset;
        let eras = Eras::cut(dataset, &dataset.examples(), Unit::Year, size, 1);
        let listed = |era| session.documents(&Selection::default().during(era), 0, 1).unwrap().total;
        let sizes: Vec<usize> = (0..eras.count()).map(|era| eras.documents(era).len()).collect();
        prop_assert_eq!(&eras.all().into_iter().map(listed).collect::<Vec<_>>(), &sizes);
        prop_assert_eq!(sizes.iter().sum::<usize>(), years.len());
    }
}
