//! Does time help here, and which classifier is best?

mod charts;
mod confusion;
mod controls;
mod tables;

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::evaluate::{Evaluation, Protocol};

use crate::format::counted;
use crate::state::app;
use crate::widgets::{Fold, JobStatus, ModelSettings, Results, SimulatorFold, notes};
use charts::{AccuracyOverTime, Sweep};
use confusion::Mistakes;
use controls::{PlanSettings, ProtocolSwitch};
use tables::{GainSteps, Overview, PaperTables};

#[component]
pub fn EvaluateScreen() -> impl IntoView {
    let query = app().evaluation;
    let evaluation = move || {
        query
            .value
            .get()
            .filter(|evaluation| !(evaluation.methods.is_empty() && evaluation.estimates.is_empty()))
    };
    // The charts and the matrix cost more to draw, so they wait until the figures stand still.
    let settled = move || {
        evaluation().filter(|evaluation| {
            evaluation.complete || !(query.job.is_running() || evaluation.methods.is_empty())
        })
    };
    view! {
        <Results is_outdated=query.is_outdated>
            <h1>{move || evaluation().filter(|evaluation| evaluation.complete).map_or("Does time help here?".into(), |evaluation| headline(&evaluation))}</h1>
            <p class="lede">{move || evaluation().map(|evaluation| lede(&evaluation))}</p>
        </Results>
        <ProtocolSwitch />
        <SimulatorFold />
        <Fold title="Settings"><ModelSettings /><PlanSettings /></Fold>
        <JobStatus job=query.job resumable=true />
        {crate::project::pinned_runs()}
        <Results is_outdated=query.is_outdated>
            {move || evaluation().map(|evaluation| view! {
                {notes(evaluation.notes.clone())}
                <Overview evaluation={evaluation.clone()} />
                <GainSteps evaluation={evaluation.clone()} />
                <PaperTables evaluation />
            })}
            {move || settled().map(|evaluation| view! {
                <AccuracyOverTime evaluation={evaluation.clone()} />
                <Sweep evaluation={evaluation.clone()} />
                <Mistakes evaluation />
            })}
        </Results>
    }
}

fn headline(evaluation: &Evaluation) -> String {
    let best = || {
        let best = evaluation.best()?;
        Some(format!("{} reaches a macro-F1 of {:.1}.", best.method.title(), best.macro_f1))
    };
    evaluation.verdict_on_time().or_else(best).unwrap_or_default()
}

fn lede(evaluation: &Evaluation) -> String {
    let splits = counted(
        evaluation.splits.len(),
        if evaluation.protocol == Protocol::Folds { "fold" } else { "cut point" },
    );
    if !evaluation.complete {
        let finished = evaluation.methods.iter().map(|report| report.chosen.len()).max().unwrap_or(0);
        if finished == 0 {
            return "These figures are estimates from a sample of the test documents.".into();
        }
        return format!("These figures are partial: they cover up to {finished} of {splits}.");
    }
    let Some(best) = evaluation.best() else { return String::new() };
    let tested = counted(evaluation.splits.iter().map(|split| split.test).sum::<usize>(), "document");
    format!(
        "The top score is that of {}: a macro-F1 of {:.1}, with {:.1}% accuracy. Tested on {tested} over {splits}.",
        best.method.title(),
        best.macro_f1,
        best.accuracy
    )
}

/// This screen's part of a report.
pub fn report(evaluation: Arc<Evaluation>) -> AnyView {
    view! {
        <p>{headline(&evaluation)}" "{lede(&evaluation)}</p>
        {notes(evaluation.notes.clone())}
        <Overview evaluation={evaluation.clone()} />
        <PaperTables evaluation={evaluation.clone()} />
        <AccuracyOverTime evaluation={evaluation.clone()} />
        <Sweep evaluation />
    }
    .into_any()
}
