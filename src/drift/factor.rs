//! F, FAvg and the normalised factor.

use serde::{Deserialize, Serialize};

use super::{FactorOptions, History, Period};
use crate::time::{Distance, Timeline};

/// The stability periods of the terms of one reference moment.
#[derive(Clone, Default)]
pub(super) struct Periods {
    /// |V_r|.
    pub terms: u32,
    spans: Vec<(u32, u32)>,
}

impl Periods {
    pub fn add(&mut self, period: &Period) {
        self.terms += 1;
        self.spans
            .extend(period.stable.iter().map(|(_, slots)| (*slots.start() as u32, *slots.end() as u32)));
    }

    /// f: for each slot, the number of periods that hold it.
    pub fn popularity(&self, slots: usize) -> Vec<u32> {
        let mut counts = vec![0u32; slots + 1];
        for &(first, last) in &self.spans {
            counts[first as usize] = counts[first as usize].wrapping_add(1);
            counts[last as usize + 1] = counts[last as usize + 1].wrapping_sub(1);
        }
        (1..slots).for_each(|slot| counts[slot] = counts[slot].wrapping_add(counts[slot - 1]));
        counts.truncate(slots);
        counts
    }
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct FactorPoint {
    pub distance: Distance,
    /// FAvg divided by its highest value.
    pub factor: f64,
    /// FAvg: the mean share of a reference moment's terms that are stable at this distance.
    pub average: f64,
    /// The reference moments for which this distance exists.
    pub references: u32,
}

/// The temporal adjustment factor, at each distance at which it could be measured.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Factor {
    /// By ascending distance. Empty, which means flat, when no term is ever stable.
    pub points: Vec<FactorPoint>,
}

impl Factor {
    pub fn fit(history: &History, options: FactorOptions) -> Self {
        let moments = history.timeline.moments();
        let mut by_reference = vec![Periods::default(); moments.len()];
        history.for_each_period(options, |period| by_reference[period.reference].add(&period));

        let reach = history.timeline.span() as i32;
        let mut sums = vec![(0.0, 0); 2 * reach as usize];
        for (periods, &reference) in by_reference.iter().zip(moments).filter(|(periods, _)| periods.terms > 0)
        {
            for (count, &moment) in periods.popularity(moments.len()).into_iter().zip(moments) {
                let (sum, references) = &mut sums[((moment - reference).0 + reach) as usize];
                // F(m_r, δ) = f_δ / |V_r|
                *sum += f64::from(count) / f64::from(periods.terms);
                *references += 1;
            }
        }
        let measured = (-reach..).zip(sums).filter(|&(_, (_, references))| references > 0);
        let averages = measured.map(|(distance, (sum, references))| {
            (Distance(distance), sum / f64::from(references), references)
        });
        let highest = averages.clone().map(|(_, average, _)| average).fold(0.0, f64::max);
        let points = averages.map(|(distance, average, references)| FactorPoint {
            distance,
            factor: average / highest,
            average,
            references,
        });
        Self { points: if highest > 0.0 { points.collect() } else { Vec::new() } }
    }

    /// λ at a distance. Where it could not be measured, its value at the next distance towards zero.
    pub fn at(&self, distance: Distance) -> f64 {
        let place = match self.points.binary_search_by_key(&distance, |point| point.distance) {
            Err(after) if distance.0 > 0 => after.saturating_sub(1),
            Ok(place) | Err(place) => place,
        };
        self.points.get(place).map_or(1.0, |point| point.factor)
    }

    /// λ(m, m_r) for each slot m of a timeline.
    pub fn weights(&self, timeline: &Timeline, reference: usize) -> Vec<f32> {
        let moments = timeline.moments();
        moments.iter().map(|&moment| self.at(moment - moments[reference]) as f32).collect()
    }
}
