//! The `events` command.

use std::path::PathBuf;

use anyhow::Result;
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use serde_json::json;
use strum::VariantArray;
use tidemark::events::{EventSettings, Stories};
use tidemark::export::{CsvOptions, EventFormat};
use tidemark::similarity::{Combination, Measure, Similarity};
use tidemark::text::Weighting;

use crate::arguments::{Reading, one_of};
use crate::commands::open;
use crate::messages::{note, progress};
use crate::output::pretty;

#[derive(Args)]
pub struct Events {
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// auto, or one of the paper's similarities with Single-Pass
    #[arg(long, default_value = "auto", value_parser = similarity_or_auto())]
    similarity: std::option::Option<Similarity>,
    /// For auto: how long stories go on
    #[arg(long, default_value_t, value_parser = one_of::<Stories>())]
    stories: Stories,
    /// For auto: from 0, few large events, to 1, many small ones
    #[arg(long, default_value_t = EventSettings::default().tightness)]
    tightness: f32,
    /// The rows with their event, or a chronology that cites its sources
    #[arg(long, default_value_t, value_parser = one_of::<EventFormat>())]
    format: EventFormat,
    /// Put no apostrophe before cells that a spreadsheet would run as formulas
    #[arg(long)]
    verbatim: bool,
    /// Print instead F1 against the term threshold for the paper's similarities, as JSON
    #[arg(long, conflicts_with_all = ["pairs", "format"])]
    curve: bool,
    /// Print instead the pairs of documents that auto compares, with its evidence, as CSV
    #[arg(long, conflicts_with = "format")]
    pairs: bool,
    /// For Single-Pass: the days for which a cluster stays open after its latest document
    #[arg(long, value_name = "DAYS", default_value_t = EventSettings::default().window)]
    window: u32,
    #[command(flatten)]
    measure: Measuring,
    #[command(flatten)]
    reading: Reading,
}

#[derive(Args)]
#[command(next_help_heading = "The paper's similarities")]
pub struct Measuring {
    /// The weight of a term in a document
    #[arg(long, default_value_t, value_parser = one_of::<Weighting>())]
    weighting: Weighting,
    /// The similarity of terms that a document must pass to join a cluster
    #[arg(long, default_value_t = Measure::default().term_threshold)]
    term_threshold: f32,
    /// The similarity of dates that Time-Cosine must pass
    #[arg(long, default_value_t = Measure::default().time_threshold)]
    time_threshold: f32,
    /// The closeness of event times that Event-Time must pass
    #[arg(long, default_value_t = Measure::default().event_threshold)]
    event_threshold: f32,
    /// The weight of terms in Time-Cosine
    #[arg(long, default_value_t = Measure::default().term_weight)]
    term_weight: f32,
    /// The weight of dates in Time-Cosine
    #[arg(long, default_value_t = Measure::default().time_weight)]
    time_weight: f32,
    /// Whether Time-Cosine's two parts pass a threshold each, or their sum passes the term threshold
    #[arg(long, default_value_t, value_parser = one_of::<Combination>())]
    combination: Combination,
    /// How far the Minkowski distance forgives a difference in length, from 0 to 0.5
    #[arg(long, default_value_t = Measure::default().rho)]
    rho: f32,
}

fn similarity_or_auto() -> impl TypedValueParser<Value = Option<Similarity>> {
    let names = Similarity::VARIANTS.iter().map(Similarity::to_string).chain(["auto".into()]);
    PossibleValuesParser::new(names)
        .map(|name| Similarity::VARIANTS.iter().copied().find(|similarity| similarity.to_string() == name))
}

impl Measuring {
    pub fn measure(&self) -> Measure {
        Measure {
            weighting: self.weighting,
            term_threshold: self.term_threshold,
            time_threshold: self.time_threshold,
            event_threshold: self.event_threshold,
            term_weight: self.term_weight,
            time_weight: self.time_weight,
            combination: self.combination,
            rho: self.rho,
        }
    }
}

impl Events {
    pub async fn run(self) -> Result<Vec<u8>> {
        let Self { similarity, stories, tightness, window, verbatim, .. } = self;
        let settings =
            EventSettings { similarity, stories, tightness, window, measure: self.measure.measure() };
        settings.check()?;
        let session = open(self.files, &self.reading).await?;
        if self.pairs {
            return Ok(session.export_pairs(&progress).await?);
        }
        if self.curve {
            let points = session.threshold_curve(settings, &progress).await?.into_iter().map(|point| {
                json!({
                    "similarity": point.similarity.to_string(),
                    "threshold": f64::from(point.threshold) / 100.0,
                    "f1": point.agreement.f1,
                    "b_cubed_f1": point.agreement.b_cubed_f1,
                    "seconds": point.seconds,
                })
            });
            return pretty(&points.collect::<Vec<_>>());
        }
        let report = session.find_events(settings, &progress).await?;
        note(&format!("Events: {}, of which {} have one document.", report.events, report.alone));
        report.against_labels().iter().for_each(|sentence| note(sentence));
        Ok(session.export_events(self.format, CsvOptions { byte_order_mark: false, verbatim })?)
    }
}
