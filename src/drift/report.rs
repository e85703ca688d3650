//! The data of the paper's Figures 1 to 3.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::factor::Periods;
use super::{Factor, FactorForm, FactorOptions, History, MIN_SUPPORT};
use crate::collection::ClassId;
use crate::time::{Date, Unit};

/// The thresholds of the paper's three panels.
const PAPER_ALPHAS: [f64; 3] = [0.5, 0.7, 0.8];
const TERMS_LISTED: usize = 15;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct DriftReport {
    pub unit: Unit,
    pub options: FactorOptions,
    pub moments: Vec<Date>,
    pub mended: Factor,
    pub published: Factor,
    pub popularity: Popularity,
}

/// How many of a reference moment's terms are stable in each moment.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Popularity {
    pub reference: Date,
    /// |V_r|.
    pub terms: u32,
    /// The chosen alpha first, then the paper's.
    pub curves: Vec<PopularityCurve>,
    /// The most used of the terms that are stable.
    pub examples: Vec<TermPeriod>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct PopularityCurve {
    pub alpha: f64,
    pub counts: Vec<u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TermPeriod {
    pub term: u32,
    /// Filled in by whoever holds the vocabulary.
    pub spelling: String,
    pub documents: u32,
    pub class: ClassId,
    pub first: Date,
    pub last: Date,
}

impl DriftReport {
    /// The reference defaults to the middle moment. Gives `None` when nothing is dated.
    pub fn new(history: &History, options: FactorOptions, reference: Option<Date>) -> Option<Self> {
        let timeline = &history.timeline;
        let moments: Vec<Date> = (0..timeline.moments().len()).map(|slot| timeline.date_of(slot)).collect();
        let reference = timeline.nearest_slot(reference.or(moments.get(moments.len() / 2).copied())?)?;
        Some(Self {
            unit: moments[0].precision,
            options,
            mended: Factor::fit(history, FactorOptions { form: FactorForm::Mended, ..options }),
            published: Factor::fit(history, FactorOptions { form: FactorForm::Published, ..options }),
            popularity: Popularity::new(history, options, reference),
            moments,
        })
    }

    /// Why the chosen factor says nothing, if it does not.
    pub fn caveat(&self) -> Option<String> {
        let unit = self.unit;
        if self.moments.len() == 1 {
            Some(format!(
                "All dated documents lie in one {unit}, so there is no distance in time to measure."
            ))
        } else if !self.factor(self.options.form).points.is_empty() {
            None
        } else if self.options.form == FactorForm::Mended {
            Some(format!(
                "No term is tied to one class and used in {MIN_SUPPORT} documents of one {unit}, so the factor is flat. A longer time unit or more documents may help."
            ))
        } else {
            Some("No term is ever tied to one class, so the factor is flat.".into())
        }
    }

    pub fn factor(&self, form: FactorForm) -> &Factor {
        match form {
            FactorForm::Mended => &self.mended,
            FactorForm::Published => &self.published,
        }
    }
}

impl Popularity {
    fn new(history: &History, options: FactorOptions, reference: usize) -> Self {
        let timeline = &history.timeline;
        let mut popularity = Self {
            reference: timeline.date_of(reference),
            terms: 0,
            curves: Vec::new(),
            examples: Vec::new(),
        };
        for alpha in [options.alpha]
            .into_iter()
            .chain(PAPER_ALPHAS.into_iter().filter(|&alpha| alpha != options.alpha))
        {
            let mut periods = Periods::default();
            history.for_each_period(FactorOptions { alpha, ..options }, |period| {
                if period.reference != reference {
                    return;
                }
                periods.add(&period);
                if let Some((class, slots)) = period.stable.filter(|_| alpha == options.alpha) {
                    let (first, last) = (timeline.date_of(*slots.start()), timeline.date_of(*slots.end()));
                    let (term, documents) = (period.term as u32, period.documents);
                    popularity.examples.push(TermPeriod {
                        term,
                        spelling: String::new(),
                        documents,
                        class,
                        first,
                        last,
                    });
                }
            });
            popularity.terms = periods.terms;
            popularity
                .curves
                .push(PopularityCurve { alpha, counts: periods.popularity(timeline.moments().len()) });
        }
        popularity.examples.sort_by_key(|example| Reverse(example.documents));
        popularity.examples.truncate(TERMS_LISTED);
        popularity
    }
}
