//! The paper's Figure 3, and the factors that are made from it.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::{ModelRequest, Response};
use tidemark::drift::{DriftReport, FactorForm};
use tidemark::project::Selection;
use tidemark::select::FittedFactors;
use tidemark::time::{Date, Moment};

use crate::charts::{Chart, ChartSpec, Colour, Series};
use crate::engine::Request;
use crate::format::{counted, grouped, two_decimals};
use crate::job::Query;
use crate::state::app;
use crate::widgets::{DataTable, JobStatus, Results, cell, watched_fold};

#[component]
pub fn FactorChart(drift: Arc<DriftReport>) -> impl IntoView {
    let mut forms = [(FactorForm::Mended, "Mended"), (FactorForm::Published, "As published")];
    forms.sort_by_key(|&(form, _)| form != drift.options.form);
    let series = forms.iter().zip([(Colour::Accent, " (in use)"), (Colour::Muted, "")]).map(
        |(&(form, name), (colour, remark))| Series {
            name: format!("{name}{remark}"),
            colour,
            points: drift.factor(form).points.iter().map(|point| (point.distance.0, point.factor)).collect(),
        },
    );
    let spec = by_distance(&drift, "The factor by distance", "factor", series.collect());
    let pick = open_at_distance(&drift);
    let caption = "Older documents lie left of zero, and newer ones right; the far ends rest on few dates. “As published” is Figure 3 of Salles et al., and “mended” passes over rare words.";
    view! { <Chart spec caption on_pick=pick /> }
}

/// The paper's factor beside the fitted one and those of single terms. Fitting takes a validation,
/// so it waits until the fold is opened.
pub fn fitted_factors() -> AnyView {
    let (app, query, is_open) = (app(), Query::<FittedFactors>::new(), RwSignal::new(false));
    query.follow(
        move || is_open.get() && !app.loading.is_running(),
        move || {
            app.summary.track();
            Request::Model(ModelRequest::Factors(app.settings.get()))
        },
        Response::try_as_factors,
    );
    on_cleanup(move || query.job.cancel());
    let charts = move || Some(powers(&*app.drift.value.get()?, &*query.value.get()?));
    let body = view! {
        <JobStatus job=query.job resumable=true />
        <Results is_outdated=query.is_outdated>{charts}</Results>
    };
    watched_fold("The fitted factor, and a factor for each word", is_open, body.into_any())
}

fn powers(drift: &DriftReport, factors: &FittedFactors) -> AnyView {
    let raised = |name: String, colour, power: f32| {
        let points = drift.factor(drift.options.form).points.iter();
        Series {
            name,
            colour,
            points: points.map(|point| (point.distance.0, point.factor.powf(power.into()))).collect(),
        }
    };
    let measured = || raised("As measured".into(), Colour::Muted, 1.0);
    let mut by_power = factors.fitted.clone();
    by_power.sort_by(|one, other| one.power.total_cmp(&other.power));
    let fitted = by_power.chunk_by(|one, other| one.power == other.power).zip(0..).map(|(equals, rank)| {
        let methods: Vec<&str> = equals.iter().map(|fitted| fitted.method.title()).collect();
        let power = equals[0].power;
        raised(format!("Power {power}: {}", methods.join("; ")), Colour::Class(rank), power)
    });
    let fitted = by_distance(
        drift,
        "The fitted factor",
        "fitted-factor",
        [measured()].into_iter().chain(fitted).collect(),
    );
    let levels = factors.per_term.iter().zip(0..).map(|(level, rank)| match level.power {
        1.0 => measured(),
        power => raised(format!("Power {power}"), Colour::Class(rank), power),
    });
    let levels = by_distance(drift, "A factor for each word", "word-factors", levels.collect());
    let rows = factors.per_term.iter().map(|level| {
        vec![cell(level.power.to_string()), cell(level.examples.join(", ")), cell(grouped(level.terms))]
    });
    let rows = rows.collect();
    view! {
        <Chart spec=fitted on_pick=open_at_distance(drift) caption="The measured factor, raised to the power that does best for each classifier on held-out documents." />
        <Chart spec=levels on_pick=open_at_distance(drift) caption="A word that keeps its class for longer than most has a flatter factor, and one that changes sooner a sharper one." />
        <DataTable label="Words by their factor" header=vec!["Power", "The most used", "Words"] rows text_columns=2 />
        <p class="hint">"To classify with either, choose it under Settings on the Evaluate or the Label screen."</p>
    }
    .into_any()
}

fn by_distance(drift: &DriftReport, title: &str, file_stem: &'static str, series: Vec<Series>) -> ChartSpec {
    ChartSpec {
        title: title.into(),
        file_stem,
        y_title: "Weight",
        x_label: Arc::new(
            |distance| if distance > 0 { format!("+{distance}") } else { distance.to_string() },
        ),
        y_label: two_decimals,
        ..ChartSpec::lines(format!("Distance in {}s", drift.unit), series)
    }
}

fn open_at_distance(drift: &DriftReport) -> impl Fn(usize, i32) + Send + Sync + use<> {
    let app = app();
    let reference = drift.popularity.reference;
    let moments = drift.moments.clone();
    move |_, distance: i32| {
        // Seen from the reference moment, or from the nearest one that has documents at this distance.
        let is_held = |moment: i32| moments.binary_search_by_key(&moment, |date| date.moment.0).is_ok();
        let origins = moments.iter().filter(|origin| is_held(origin.moment.0 + distance));
        let Some(origin) = origins.min_by_key(|origin| (origin.moment - reference.moment).0.abs()) else {
            return;
        };
        let period = Date::new(origin.precision, Moment(origin.moment.0 + distance));
        let gap = counted(distance.abs(), &origin.precision.to_string());
        let title = if distance == 0 {
            period.to_string()
        } else {
            format!("{period}, {gap} {} {origin}", if distance < 0 { "before" } else { "after" })
        };
        app.show(title, Selection { period: Some(period), ..Selection::default() });
    }
}
