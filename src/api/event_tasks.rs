//! The pieces of work that find events.

use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::Output;
use crate::collection::Dataset;
use crate::error::Result;
use crate::events::{EventSettings, Links, SinglePass, Stories};
use crate::export::pairs_csv;
use crate::project::{CurvePoint, Passages};
use crate::similarity::{Similarity, Times};
use crate::text::{Language, Sparse};

#[derive(Debug, Serialize, Deserialize)]
pub enum EventTask {
    Names { passages: Passages, language: Language },
    Link { names: Arc<Vec<Sparse<u16>>>, times: Arc<Vec<Times>>, stories: Stories },
    Pairs { names: Arc<Vec<Sparse<u16>>>, times: Arc<Vec<Times>> },
    Group { links: Arc<Links>, tightness: f32 },
    SinglePass { times: Arc<Vec<Times>>, settings: EventSettings, similarity: Similarity },
    CurvePoint { times: Arc<Vec<Times>>, settings: EventSettings, point: (Similarity, i32) },
}

impl EventTask {
    pub(super) fn run(self, dataset: &Dataset, seconds: impl Fn() -> f64) -> Result<Output> {
        Ok(match self {
            Self::Names { passages, language } => Output::Names(passages.names(language)),
            Self::Link { names, times, stories } => {
                Output::Links(Links::new(dataset, &names, &times, stories))
            }
            Self::Pairs { names, times } => Output::Bytes(pairs_csv(dataset, &names, &times)),
            Self::Group { links, tightness } => Output::Clustering(links.cluster(tightness)),
            Self::SinglePass { times, settings: EventSettings { measure, window, .. }, similarity } => {
                Output::Clustering(
                    SinglePass::new(dataset, &times, &measure, window).cluster(similarity, &measure),
                )
            }
            Self::CurvePoint { times, settings, point } => {
                Output::CurvePoint(CurvePoint::new(dataset, &times, &settings, point, seconds)?)
            }
        })
    }
}
