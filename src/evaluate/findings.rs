//! What an evaluation says of time, in words.

use super::{Comparison, Evaluation, Verdict};
use crate::classify::Method;

/// The date gives the label away when it mends this share of the largest class's mistakes.
const GIVEAWAY: f64 = 0.5;

impl Evaluation {
    /// Each method with time against the same method without.
    fn time_comparisons(&self) -> impl Iterator<Item = &Comparison> + Clone {
        self.comparisons.iter().filter(|comparison| comparison.baseline != Method::Svm)
    }

    /// Whether time helps. It is judged on the strongest classifier without time, since a gain for a
    /// weak one is of no use. `None` when nothing was tested both ways.
    pub fn verdict_on_time(&self) -> Option<String> {
        let score = |method| self.method(method).map_or(0.0, |report| report.macro_f1);
        let strength = |comparison: &Comparison| (score(comparison.baseline), score(comparison.method));
        let best = self
            .time_comparisons()
            .reduce(|best, other| if strength(other) > strength(best) { other } else { best })?;
        let (name, without, with) = (best.baseline.title(), score(best.baseline), score(best.method));
        Some(match best.macro_f1.verdict {
            Verdict::Better => format!("Time helps: it lifts {name}’s score from {without:.1} to {with:.1}."),
            Verdict::Worse => {
                format!("Time does not help here: it lowers {name}’s score from {without:.1} to {with:.1}.")
            }
            Verdict::NotSignificant => {
                format!(
                    "Time brings no significant gain here: {name} scores {without:.1} without it and {with:.1} with it."
                )
            }
        })
    }

    pub(super) fn giveaway(&self) -> Option<String> {
        let (date, majority) = (self.date_only.accuracy, self.majority.accuracy);
        (date - majority > GIVEAWAY * (100.0 - majority)).then(|| {
            format!(
                "The date alone gives the label away: with no text at all it is right {date:.0}% of the time, against \
                 {majority:.0}% for the largest class. If the classes were gathered at different times, a gain from time \
                 will not hold on new documents."
            )
        })
    }
}
