//! Terms that rose, fell or changed class between the first third of a collection and the last.
//!
//! Each is ranked by the least change that its counts make sure of, so a term with few documents
//! needs a larger change to be listed.

use serde::{Deserialize, Serialize};

use super::usage::Usage;
use super::{Era, Eras, MIN_SUPPORT};
use crate::collection::{ClassId, Dataset};

const MOVERS_LISTED: usize = 12;

/// The standard errors taken off each change: so many, because thousands of terms are tried.
const CAUTION: f64 = 4.0;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Movers {
    /// The early stretch and the late.
    pub ends: [Era; 2],
    pub rose: Vec<Mover>,
    pub fell: Vec<Mover>,
    pub changed_class: Vec<Mover>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Mover {
    pub term: u32,
    /// Filled in by whoever holds the vocabulary.
    pub spelling: String,
    /// Early and late.
    pub ends: [Standing; 2],
}

/// A term in one stretch of time, where copies of a text count once.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Standing {
    pub texts: u32,
    /// Of all the texts of that stretch.
    pub share: f64,
    /// The class with most of those texts, and its dominance.
    pub leader: Option<(ClassId, f64)>,
}

impl Movers {
    pub(super) fn new(dataset: &Dataset, eras: &Eras) -> Self {
        let usages = eras.ends().map(|end| Usage::new(dataset, eras.texts(dataset, end)));
        let [early, late] = &usages;
        let ranked = |change: &dyn Fn(usize) -> Option<f64>| {
            let sure = (0..dataset.term_count).filter_map(|term| Some((term, change(term)?)));
            let mut sure: Vec<(usize, f64)> = sure.filter(|&(_, change)| change > 0.0).collect();
            sure.sort_by(|one, other| other.1.total_cmp(&one.1));
            let movers = sure.into_iter().take(MOVERS_LISTED).map(|(term, _)| Mover {
                term: term as u32,
                spelling: String::new(),
                ends: usages.each_ref().map(|usage| Standing::new(usage, term)),
            });
            movers.collect()
        };
        Self {
            ends: eras.ends().map(|end| eras.span(end)),
            rose: ranked(&|term| rise(early, late, term)),
            fell: ranked(&|term| rise(late, early, term)),
            changed_class: ranked(&|term| swing(early, late, term)),
        }
    }

    pub fn all_mut(&mut self) -> impl Iterator<Item = &mut Mover> {
        self.rose.iter_mut().chain(&mut self.fell).chain(&mut self.changed_class)
    }
}

impl Standing {
    fn new(usage: &Usage, term: usize) -> Self {
        Self {
            texts: usage.support(term),
            share: f64::from(usage.support(term)) / f64::from(usage.documents),
            leader: usage.leader(term).map(|class| (class, usage.dominance(term, class))),
        }
    }
}

/// A lower bound on the logarithm of the ratio of a term's shares, with one added to each count.
fn rise(from: &Usage, to: &Usage, term: usize) -> Option<f64> {
    let [(before, all_before), (after, all_after)] =
        [from, to].map(|usage| (f64::from(usage.support(term) + 1), f64::from(usage.documents + 2)));
    let variance = 1.0 / before - 1.0 / all_before + 1.0 / after - 1.0 / all_after;
    (to.support(term) >= MIN_SUPPORT)
        .then(|| libm::log((after / all_after) / (before / all_before)) - CAUTION * variance.sqrt())
}

/// A lower bound on the old class's lead over the new one, early, plus the new one's lead, late.
fn swing(early: &Usage, late: &Usage, term: usize) -> Option<f64> {
    let (old, new) = (early.leader(term)?, late.leader(term)?);
    let lead = |usage: &Usage, ahead: ClassId, behind: ClassId| {
        // One more text in each of the two classes keeps a clean sweep from having no error.
        let texts = f64::from(usage.support(term));
        let [ahead, behind] =
            [ahead, behind].map(|class| (usage.dominance(term, class) * texts + 1.0) / (texts + 2.0));
        (ahead - behind, (ahead + behind - (ahead - behind) * (ahead - behind)) / (texts + 2.0))
    };
    (old != new && early.support(term).min(late.support(term)) >= MIN_SUPPORT).then(|| {
        let (before, after) = (lead(early, old, new), lead(late, new, old));
        before.0 + after.0 - CAUTION * (before.1 + after.1).sqrt()
    })
}
