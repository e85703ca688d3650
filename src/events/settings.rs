use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::error::{Result, require_within};
use crate::similarity::{Measure, Similarity};

/// How long the stories to be found go on.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum Stories {
    #[default]
    Days,
    Months,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventSettings {
    /// One of the paper's, with Single-Pass. `None` is `auto`.
    pub similarity: Option<Similarity>,
    pub stories: Stories,
    /// For `auto`: from 0, few large events, to 1, many small ones.
    pub tightness: f32,
    pub measure: Measure,
    /// For Single-Pass: the days for which a cluster stays open after its latest document.
    pub window: u32,
}

impl Default for EventSettings {
    fn default() -> Self {
        Self {
            similarity: None,
            stories: Stories::Days,
            tightness: 0.5,
            measure: Measure::default(),
            window: 366,
        }
    }
}

impl EventSettings {
    pub fn check(&self) -> Result<()> {
        require_within("The tightness", self.tightness, 0.0..=1.0)?;
        require_within("The window", self.window, 0..=36_600)?;
        self.measure.check()
    }
}
