//! What two documents' dates say of whether they report one event.

use super::{Days, Times};

/// The gap that speaks neither for nor against one event. It stands in for one that is not known.
pub const NEUTRAL_GAP: i32 = 5;

/// A report that mentions an earlier day within this reach is taken to be about that day.
const RECENT_DAYS: i32 = 7;

/// When a document was written, and the days up to then that it mentions.
pub struct KnownDays {
    written: Days,
    /// In order, and never empty: with no mention it holds the middle of `written`.
    mentioned: Vec<i32>,
}

impl KnownDays {
    pub fn of(times: &Times) -> Option<Self> {
        let written = times.place()?;
        let days = times.entities.as_slice().iter().map(|entity| entity.0);
        let mut mentioned: Vec<i32> = days
            .filter(|days| days.length() <= 2 && days.first <= written.last)
            .map(|days| days.first)
            .collect();
        if mentioned.is_empty() {
            mentioned.push(written.middle());
        }
        Some(Self { written, mentioned })
    }

    /// The least gap between any of the two documents' days; from the day that this one reports to
    /// any that the later mentions; and from this one's date on to the first that the later mentions.
    pub fn gaps_to(&self, later: &Self) -> [i32; 3] {
        let reported = self.mentioned.iter().copied().find(|&day| day >= self.written.first - RECENT_DAYS);
        let reported = reported.unwrap_or(self.written.middle());
        let nearest = |day: i32| {
            let next = later.mentioned.partition_point(|&other| other < day);
            let beside = &later.mentioned[next.saturating_sub(1)..later.mentioned.len().min(next + 1)];
            beside.iter().map(|other| (other - day).abs()).fold(i32::MAX, i32::min)
        };
        let days = self.mentioned.iter().copied().chain([self.written.middle()]);
        let gap = days.map(nearest).fold(self.written.gap_to(later.written), i32::min);
        // Two documents of "1999" are not thereby of one day.
        let vagueness = self.written.length().max(later.written.length()).min(NEUTRAL_GAP);
        [gap, nearest(reported), later.mentioned[0] - self.written.last].map(|days| days.max(vagueness))
    }
}
