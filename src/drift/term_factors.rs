//! A factor for each term: the collection's, raised to a power that says how fast the term ages.

use super::{FactorOptions, History};

/// The powers that a factor is raised to. Below one it is flatter, and above one sharper.
pub const POWERS: [f32; 5] = [0.25, 0.5, 1.0, 2.0, 4.0];
const MIDDLE: usize = POWERS.len() / 2;

/// Every term is taken to have been seen ending this many periods at the collection's rate.
const PRIOR_ENDS: f64 = 2.0;

/// For each term, its place among the [`POWERS`].
///
/// If stability periods end at a steady rate, the factor decays at that rate, and a term whose
/// periods end r times as often has the factor to the power r. A period that reaches the edge of
/// the timeline has not been seen to end. A term that is never stable keeps the collection's factor.
pub fn term_levels(history: &History, options: FactorOptions, terms: usize) -> Vec<u8> {
    let last = history.timeline.moments().len().saturating_sub(1);
    // For each term, the periods seen to end, and the steps from moment to moment at which they could.
    let mut tallies = vec![(0.0f64, 0.0f64); terms];
    history.for_each_period(options, |period| {
        if let Some((_, slots)) = period.stable {
            let ends = f64::from(*slots.start() > 0) + f64::from(*slots.end() < last);
            let tally = &mut tallies[period.term];
            *tally = (tally.0 + ends, tally.1 + ends + (slots.end() - slots.start()) as f64);
        }
    });
    let (ends, steps) = tallies.iter().fold((0.0, 0.0), |sum, tally| (sum.0 + tally.0, sum.1 + tally.1));
    let rate = ends / f64::max(steps, 1.0);
    let level = |(ends, steps): (f64, f64)| {
        let ratio = (ends + PRIOR_ENDS) / (rate * steps + PRIOR_ENDS);
        (MIDDLE as f64 + libm::log2(ratio)).round().clamp(0.0, (POWERS.len() - 1) as f64) as u8
    };
    tallies.into_iter().map(level).collect()
}
