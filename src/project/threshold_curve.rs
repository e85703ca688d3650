//! Figure 1 of Llidó et al.: F1 against the term threshold, for one similarity.

use serde::{Deserialize, Serialize};

use crate::collection::Dataset;
use crate::error::{Error, Result};
use crate::events::{Agreement, EventSettings, SinglePass};
use crate::similarity::{Measure, Similarity, Times};

/// The term thresholds tried, in hundredths.
pub const CURVE_THRESHOLDS: [i32; 12] = [6, 10, 14, 18, 22, 26, 30, 35, 40, 50, 60, 70];

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct CurvePoint {
    pub similarity: Similarity,
    /// In hundredths.
    pub threshold: i32,
    pub agreement: Agreement,
    pub seconds: f64,
}

impl CurvePoint {
    pub fn new(
        dataset: &Dataset,
        times: &[Times],
        settings: &EventSettings,
        (similarity, threshold): (Similarity, i32),
        seconds: impl Fn() -> f64,
    ) -> Result<Self> {
        let measure = Measure { term_threshold: threshold as f32 / 100.0, ..settings.measure };
        let single_pass = SinglePass::new(dataset, times, &measure, settings.window);
        let start = seconds();
        let clusters = single_pass.cluster(similarity, &measure).clusters;
        let seconds = seconds() - start;
        Ok(Self {
            similarity,
            threshold,
            seconds,
            agreement: Agreement::new(&dataset.classes, clusters).ok_or(Error::NoTopics)?,
        })
    }
}
