//! Where a document's moment comes from.

use std::sync::Arc;

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::{Collection, DocumentTimes};
use crate::collection::{Dataset, DocumentId};
use crate::error::{Result, require_within};
use crate::extract::EventOptions;
use crate::time::{Date, Period, Unit, choose_unit};

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[strum(serialize_all = "kebab-case")]
pub enum DateSource {
    #[default]
    Published,
    /// The publication date, or the event time of a document that has none.
    PublishedOrText,
    /// The event time, or the publication date where the text gives none.
    EventTime,
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Dating {
    pub source: DateSource,
    /// The order of dates such as 04/09 in the texts. By their evidence and language when not given.
    pub day_first: Option<bool>,
    pub event: EventOptions,
}

impl Dating {
    pub fn check(self) -> Result<()> {
        require_within("The threshold", self.event.threshold, 1..=1_000)?;
        require_within("The gap", self.event.gap, 0..=366)?;
        require_within("maxdist", self.event.max_distance, 0..=3_660)
    }
}

impl Collection {
    /// Sets each document's date by [`dating`](Self::dating). `times` may be empty if that takes none from the text.
    pub fn with_dates_from(mut self, times: &[DocumentTimes]) -> Self {
        let date = |(document, &published): (usize, &Option<Date>)| {
            let event = times.get(document).and_then(|times| times.event).map(date_of);
            match self.dating.source {
                DateSource::Published => published,
                DateSource::PublishedOrText => published.or(event),
                DateSource::EventTime => event.or(published),
            }
        };
        let dates: Vec<Option<Date>> = self.published.iter().enumerate().map(date).collect();
        if dates != self.dataset.dates {
            self.natural_unit = choose_unit(dates.iter().flatten().copied());
            self.dataset = Arc::new(Dataset { dates, ..Dataset::clone(&self.dataset) });
        }
        self
    }

    pub fn is_dated_from_text(&self, document: DocumentId) -> bool {
        self.dataset.date(document) != self.published[document as usize]
    }
}

/// The day, week or month at the middle of a period: the longest that it could fill.
fn date_of(period: Period) -> Date {
    let precision = match period.length() {
        ..6 => Unit::Day,
        6..27 => Unit::Week,
        _ => Unit::Month,
    };
    Date::new(precision, precision.moment_of(period.middle()))
}
