//! The three temporal effects.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::drift::{CLASSES_FOLLOWED, Cosines, Effects, Era, FEWEST_TEXTS, Fates, MIN_SUPPORT, trend};
use tidemark::project::{Scope, Selection};
use tidemark::time::{Date, Moment};

use crate::charts::{Chart, ChartSpec, Colour, Series, Shape};
use crate::format::{counted, percent, two_decimals};
use crate::state::app;
use crate::widgets::Choice;

/// More lines than this cannot be followed by eye. The others start switched off.
const LINES_SHOWN: usize = 5;

pub fn effect_charts(effects: Arc<Effects>) -> AnyView {
    vec![shares(&effects), fates(&effects), own_past(&effects), pairs(effects)].into_any()
}

fn class_series(class: ClassId, points: Vec<(i32, f64)>) -> Series {
    Series { name: app().class_name(class), colour: app().class_colour(class), points }
}

fn points(cosines: &Cosines) -> Vec<(i32, f64)> {
    (0..).zip(cosines).filter_map(|(era, cosine)| Some((era, f64::from((*cosine)?)))).collect()
}

/// All but the first few series, and any grey one after the first, which could not be told from it.
fn switched_off(series: &[Series]) -> Vec<usize> {
    let mut shown: Vec<Colour> = Vec::new();
    let mut is_off = |colour: Colour| {
        let is_off = shown.len() == LINES_SHOWN || shown.contains(&colour);
        shown.extend((!is_off).then_some(colour));
        is_off
    };
    (0..series.len()).filter(|&place| is_off(series[place].colour)).collect()
}

fn shares(effects: &Effects) -> AnyView {
    let (app, unit) = (app(), effects.moments[0].precision);
    let series = effects.shares.iter().map(|shares| {
        let moments = effects.moments.iter().map(|date| date.moment.0);
        class_series(shares.class, moments.zip(shares.by_moment.iter().copied()).collect())
    });
    let series: Vec<Series> = series.collect();
    let ([early, late], most) = (effects.movers.ends, &effects.shares[0]);
    let is_cut = app.summary.get_untracked().is_some_and(|summary| summary.classes.len() > CLASSES_FOLLOWED);
    let caption = format!(
        "“{}” moved most: from {} of the labelled documents in {early} to {} in {late}.{}",
        series[0].name,
        percent(most.ends[0]),
        percent(most.ends[1]),
        if is_cut {
            format!(" Only the {CLASSES_FOLLOWED} largest classes are followed.")
        } else {
            String::new()
        }
    );
    let spec = ChartSpec {
        title: "How the classes’ shares changed".into(),
        file_stem: "class-shares",
        y_title: "Share of documents",
        y_label: percent,
        hidden: switched_off(&series),
        ..ChartSpec::over_time(unit, series)
    };
    let classes: Vec<ClassId> = effects.shares.iter().map(|shares| shares.class).collect();
    let pick = move |series: usize, x| {
        let (class, period) = (classes[series], Date::new(unit, Moment(x)));
        let selection = Selection { period: Some(period), ..Selection::of_class(Scope::All, class) };
        app.show(format!("{}, {period}", app.class_name(class)), selection);
    };
    view! { <Chart spec caption on_pick=pick /> }.into_any()
}

fn fates(effects: &Effects) -> AnyView {
    let (app, eras) = (app(), effects.eras.clone());
    let measured = || (0..).zip(&effects.fates).filter(|(_, fates)| fates.terms() > 0);
    let Some((last, &latest)) = measured().skip(1).last() else { return ().into_any() };
    let share = |count: u32, fates: Fates| f64::from(count) / f64::from(fates.terms());
    let series = |name: &str, colour, count: fn(Fates) -> u32| Series {
        name: name.into(),
        colour,
        points: measured().map(|(era, &fates)| (era, share(count(fates), fates))).collect(),
    };
    let series = vec![
        series("Tied to another class", Colour::Contrast, |fates| fates.moved),
        series("Tied to no class", Colour::Faint, |fates| fates.loosened),
        series("Tied to the same class", Colour::Accent, |fates| fates.kept),
    ];
    let caption = format!(
        "Of {} tied to one class in {} and still used in {}, {} had gone over to another class. A word counts where {MIN_SUPPORT} texts use it; some lose their tie by chance alone.",
        counted(latest.terms(), "word"),
        eras[0],
        eras[last as usize],
        percent(share(latest.moved, latest)),
    );
    let spec = ChartSpec {
        title: "How the words’ classes changed".into(),
        file_stem: "term-classes",
        shape: Shape::StackedBars,
        y_title: "Share of words",
        y_label: percent,
        ..ChartSpec::over_eras(&eras, series)
    };
    let pick = move |_, x: i32| {
        app.show(eras[x as usize].to_string(), Selection::default().during(eras[x as usize]))
    };
    view! { <Chart spec caption on_pick=pick /> }.into_any()
}

/// `classes` has those behind each series.
fn likeness_chart(spec: ChartSpec, caption: String, eras: Vec<Era>, classes: Vec<Vec<ClassId>>) -> AnyView {
    let app = app();
    let spec = ChartSpec {
        y_title: "Similarity",
        y_label: two_decimals,
        hidden: switched_off(&spec.series),
        ..spec
    };
    let pick = move |series: usize, x: i32| {
        let (classes, era) = (classes[series].clone(), eras[x as usize]);
        let names: Vec<String> = classes.iter().map(|&class| app.class_name(class)).collect();
        app.show(
            format!("{}, {era}", names.join(" and ")),
            Selection { classes, ..Selection::default() }.during(era),
        );
    };
    view! { <Chart spec caption on_pick=pick /> }.into_any()
}

fn own_past(effects: &Effects) -> AnyView {
    let classes = &effects.likeness.to_own_past;
    let series: Vec<Series> =
        classes.iter().map(|(class, cosines)| class_series(*class, points(cosines))).collect();
    let Some((furthest, end)) = series.first().and_then(|series| Some((series, series.points.last()?)))
    else {
        return ().into_any();
    };
    let caption = format!(
        "“{}” ended furthest from its first period, at {}. A class whose words never change stays near 1. It is measured where it has {FEWEST_TEXTS} texts.",
        furthest.name,
        two_decimals(end.1)
    );
    let spec = ChartSpec {
        title: "How like its own past each class is".into(),
        file_stem: "self-similarity",
        ..ChartSpec::over_eras(&effects.eras, series)
    };
    likeness_chart(spec, caption, effects.eras.clone(), classes.iter().map(|class| vec![class.0]).collect())
}

fn pairs(effects: Arc<Effects>) -> AnyView {
    let app = app();
    let Some(first) = effects.likeness.pairs.first() else { return ().into_any() };
    let chosen = RwSignal::new(first.0);
    let is_paired =
        |class: &ClassId| effects.likeness.pairs.iter().any(|pair| [pair.0, pair.1].contains(class));
    let mut classes: Vec<ClassId> =
        effects.shares.iter().map(|shares| shares.class).filter(is_paired).collect();
    classes.sort_unstable();
    let options = classes.into_iter().map(|class| (class, app.class_name(class))).collect();
    let chart = move || {
        let class = chosen.get();
        let pairs = effects.likeness.pairs.iter().filter(|pair| [pair.0, pair.1].contains(&class));
        let others: Vec<(ClassId, &Cosines)> =
            pairs.map(|pair| (if pair.0 == class { pair.1 } else { pair.0 }, &pair.2)).collect();
        let (name, change) = (app.class_name(class), f64::from(trend(others[0].1)));
        let caption = format!(
            "The largest change: “{name}” and “{}” grew {}, by {} from the earlier periods to the later. At 1, two classes use the same words and cannot be told apart.",
            app.class_name(others[0].0),
            if change < 0.0 { "apart" } else { "more alike" },
            two_decimals(change.abs())
        );
        let series = others.iter().map(|&(other, cosines)| class_series(other, points(cosines)));
        let spec = ChartSpec {
            title: format!("How like “{name}” the other classes are"),
            file_stem: "class-similarity",
            ..ChartSpec::over_eras(&effects.eras, series.collect())
        };
        likeness_chart(
            spec,
            caption,
            effects.eras.clone(),
            others.iter().map(|other| vec![class, other.0]).collect(),
        )
    };
    view! {
        <div class="chart-control"><Choice label="Class to compare" options value=move || chosen.get() on_change=move |class| chosen.set(class) /></div>
        {chart}
    }
    .into_any()
}
