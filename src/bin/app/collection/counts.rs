//! What the collection holds. Every count opens its documents.

use std::collections::BTreeMap;
use std::sync::Arc;

use leptos::prelude::*;
use tidemark::collection::ClassId;
use tidemark::project::{DateSource, Scope, Selection, Summary};
use tidemark::time::{Date, Moment};

use super::amending::RARE_BELOW;
use super::particulars::dated_by;
use crate::charts::{Chart, ChartSpec, Colour, Series, Shape};
use crate::format::{counted, grouped};
use crate::state::app;
use crate::widgets::{count_link, notes};

const MERGED_NAMED: usize = 20;

#[component]
pub fn Tallies(summary: Arc<Summary>, shows_skipped: RwSignal<bool>) -> impl IntoView {
    let counts = [
        (summary.documents, "documents", "All documents", Scope::All),
        (summary.undated, "undated", "Undated documents", Scope::Undated),
        (summary.unlabelled, "unlabelled", "Unlabelled documents", Scope::Unlabelled),
        (summary.empty, "with no words", "Documents with no words", Scope::Empty),
        (summary.duplicates, "duplicates", "Documents that repeat an earlier text", Scope::Duplicates),
        (
            summary.unreadable_dates,
            "unread dates",
            "Documents whose date could not be read",
            Scope::UnreadableDates,
        ),
    ];
    let rarer = [
        (summary.excluded, "excluded", "Excluded documents", Scope::Amended(None)),
        (summary.dated_from_text, "dated from text", "Documents dated from their text", Scope::DatedFromText),
    ];
    let counts = counts.into_iter().chain(rarer.into_iter().filter(|&(count, ..)| count > 0));
    let tallies = counts.map(|(count, name, title, scope)| {
        let figure = if count == 0 {
            "0".into_any()
        } else {
            count_link(grouped(count), title.into(), Selection::of(scope))
        };
        view! { <div><dt>{name}</dt><dd>{figure}</dd></div> }
    });
    let mut remarks = Vec::new();
    if summary.coarse_dates > 0 {
        remarks.push(format!(
            "Dates less precise than a {}, each placed in the middle of its period: {}.",
            summary.unit,
            grouped(summary.coarse_dates)
        ));
    }
    let merged: Vec<&str> = summary
        .classes
        .iter()
        .filter(|class| class.merged)
        .map(|class| class.name.as_str())
        .take(MERGED_NAMED)
        .collect();
    if !merged.is_empty() {
        remarks.push(format!(
            "Labels that differ only in case or spacing were merged into: {}.",
            merged.join(", ")
        ));
    }
    let rare = summary.classes.iter().filter(|class| class.documents < RARE_BELOW).count();
    if rare > 0 {
        remarks.push(format!("Classes with fewer than {RARE_BELOW} documents, which are hard to learn: {}. They can be merged or excluded below.", grouped(rare)));
    }
    let skipped = match summary.skipped {
        0 => "0".into_any(),
        count => {
            let toggle = move |_| shows_skipped.update(|shows| *shows = !*shows);
            view! { <button class="link" title="Show: Skipped files and records" aria-expanded=move || shows_skipped.get().to_string() on:click=toggle>{grouped(count)}</button> }.into_any()
        }
    };
    let app = app();
    let is_settled = summary.sources.iter().all(|source| source.date_doubt.is_none());
    let offer = (summary.undated > 0 && is_settled && summary.dating.source == DateSource::Published).then(|| {
        let accept = move |_| app.redate(|dating| dating.source = DateSource::PublishedOrText);
        view! { <p class="caption"><button class="link" on:click=accept>"Date the undated documents from their text"</button></p> }
    });
    view! { <dl class="tallies">{tallies.collect_view()}<div><dt>"skipped"</dt><dd>{skipped}</dd></div></dl>{origins(&summary)}{offer}{notes(remarks)} }
}

/// Where the dates were found, for documents that have no column of them.
fn origins(summary: &Summary) -> Option<AnyView> {
    let parts = summary.date_origins.iter().enumerate().map(|(place, &(origin, count))| {
        let title = format!("Documents dated {}", dated_by(origin));
        let figure = count_link(grouped(count), title, Selection::of(Scope::DatedBy(origin)));
        view! { {if place == 0 { "Dated: " } else { ", " }}{figure}{format!(" {}", dated_by(origin))} }
    });
    (parts.len() > 0).then(|| view! { <p class="caption">{parts.collect_view()}"."</p> }.into_any())
}

#[component]
pub fn Timeline(summary: Arc<Summary>) -> impl IntoView {
    let app = app();
    let unit = summary.count_unit;
    let coloured = app.coloured.get_untracked();
    let mut groups: Vec<(String, Colour, Selection)> = coloured
        .iter()
        .map(|&class| {
            (app.class_name(class), app.class_colour(class), Selection::of_class(Scope::All, class))
        })
        .collect();
    let others: Vec<ClassId> =
        (0..summary.classes.len() as u32).map(ClassId).filter(|class| !coloured.contains(class)).collect();
    groups.push((
        counted(others.len(), "smaller class"),
        Colour::Muted,
        Selection { classes: others, ..Selection::default() },
    ));
    groups.push(("Unlabelled".into(), Colour::Faint, Selection::of(Scope::Unlabelled)));

    let mut points = vec![BTreeMap::<i32, f64>::new(); groups.len()];
    for &(moment, class, count) in &summary.counts {
        let group = class.map_or(coloured.len() + 1, |class| {
            coloured.iter().position(|&other| other == class).unwrap_or(coloured.len())
        });
        *points[group].entry(moment.0).or_default() += f64::from(count);
    }
    let filled = groups.into_iter().zip(points).filter(|(_, points)| !points.is_empty());
    let (series, selections): (Vec<_>, Vec<_>) = filled
        .map(|((name, colour, selection), points)| {
            (Series { name: name.clone(), colour, points: points.into_iter().collect() }, (name, selection))
        })
        .unzip();
    let spec = ChartSpec {
        title: "Documents over time".into(),
        file_stem: "documents-over-time",
        shape: Shape::StackedBars,
        y_title: "Documents",
        y_label: |count| grouped(count as u32),
        ..ChartSpec::over_time(unit, series)
    };
    let pick = move |series: usize, x| {
        let (period, (name, selection)) = (Date::new(unit, Moment(x)), &selections[series]);
        app.show(format!("{name}, {period}"), Selection { period: Some(period), ..selection.clone() });
    };
    (!summary.counts.is_empty())
        .then(|| view! { <Chart spec caption=format!("By {unit} and class.") on_pick=pick /> })
}
