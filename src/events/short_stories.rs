//! Events of a few days: average link on the chance that two documents report the same one.

use super::Link;
use super::merging::{Group, merge};

/// In a burst, a document has links to only this many of the others that it resembles.
const LINKS_IN_A_BURST: f32 = 4.0;

/// Groups whose mean dates lie within this many days may be parts of one burst.
const BURST_DAYS: f64 = 3.0;

#[derive(Default)]
struct Event {
    size: f32,
    dated: u32,
    day_sum: i64,
}

impl Event {
    fn mean_day(&self) -> Option<f64> {
        (self.dated > 0).then(|| self.day_sum as f64 / f64::from(self.dated))
    }
}

impl Group for Event {
    /// The mean chance to be passed.
    type Rule = f32;

    /// A pair that was never compared counts as no chance, except within a burst.
    fn rank(&self, other: &Self, tie: f32, &least: &f32) -> Option<f32> {
        let is_burst = self
            .mean_day()
            .zip(other.mean_day())
            .is_none_or(|(one, other)| (one - other).abs() <= BURST_DAYS);
        let (smaller, larger) = (self.size.min(other.size), self.size.max(other.size));
        let mean = tie / (smaller * if is_burst { larger.min(LINKS_IN_A_BURST) } else { larger });
        (mean > least).then_some(mean)
    }

    fn absorb(&mut self, other: Self) {
        self.size += other.size;
        self.dated += other.dated;
        self.day_sum += other.day_sum;
    }
}

/// The default tightness asks for a chance of 0.4, and the ends for about 0.03 and 0.93.
pub(super) fn clusters(links: &[Link], days: &[Option<i32>], tightness: f32) -> Vec<u32> {
    let lone = |day: &Option<i32>| Event {
        size: 1.0,
        dated: day.is_some().into(),
        day_sum: day.unwrap_or(0).into(),
    };
    merge(
        days.iter().map(lone).collect(),
        links.iter().copied(),
        &(1.0 / (1.0 + libm::expf(3.4 - 6.0 * tightness))),
    )
}
