//! The three temporal effects: on the classes' shares, on the terms' classes, and on the classes' likeness.

use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use super::usage::Usage;
use super::{Era, Eras, Likeness, MIN_SUPPORT, Movers};
use crate::collection::{ClassId, Dataset};
use crate::error::Result;
use crate::text::Weighting;
use crate::time::{Date, Timeline, Unit};

/// Shares and likeness are followed for the largest classes only: pairs grow with the square.
pub const CLASSES_FOLLOWED: usize = 24;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Effects {
    pub moments: Vec<Date>,
    pub eras: Vec<Era>,
    /// The classes that moved most come first.
    pub shares: Vec<ClassShares>,
    /// For each era.
    pub fates: Vec<Fates>,
    pub likeness: Likeness,
    pub movers: Movers,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct ClassShares {
    pub class: ClassId,
    pub by_moment: Vec<f64>,
    /// In the two stretches that [`Movers`] compares.
    pub ends: [f64; 2],
}

/// What became of the terms that were tied to a class in the first era, among those still in use.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Fates {
    pub kept: u32,
    /// Tied to no class.
    pub loosened: u32,
    /// Tied to another class.
    pub moved: u32,
}

impl Fates {
    pub fn terms(self) -> u32 {
        self.kept + self.loosened + self.moved
    }
}

impl Effects {
    pub fn new(dataset: &Dataset, unit: Unit, alpha: f64, weighting: Weighting) -> Result<Self> {
        let eras = Eras::of_examples(dataset, unit)?;
        let moments: Vec<Date> = eras.moments().map(|(moment, _)| moment).collect();
        // Refuses more moments than can be drawn.
        Timeline::new(unit, moments.iter().copied())?;
        let sizes = dataset.class_sizes((0..eras.count()).flat_map(|era| eras.documents(era)));
        let mut classes: Vec<ClassId> =
            (0..sizes.len() as u32).map(ClassId).filter(|class| sizes[class.index()] > 0).collect();
        classes.sort_by_key(|class| Reverse(sizes[class.index()]));
        classes.truncate(CLASSES_FOLLOWED);
        Ok(Self {
            moments,
            eras: eras.all(),
            shares: shares(dataset, &eras, &classes),
            fates: fates(dataset, &eras, alpha),
            likeness: Likeness::new(dataset, &eras, &classes, weighting),
            movers: Movers::new(dataset, &eras),
        })
    }
}

fn shares(dataset: &Dataset, eras: &Eras, classes: &[ClassId]) -> Vec<ClassShares> {
    let shares_of = |sizes: Vec<u32>| -> Vec<f64> {
        let total = f64::from(sizes.iter().sum::<u32>());
        classes.iter().map(|class| f64::from(sizes[class.index()]) / total).collect()
    };
    let by_moment: Vec<Vec<f64>> =
        eras.moments().map(|(_, documents)| shares_of(dataset.class_sizes(documents))).collect();
    let ends = eras.ends().map(|end| shares_of(dataset.class_sizes(end.flat_map(|era| eras.documents(era)))));
    let shares = classes.iter().enumerate().map(|(place, &class)| ClassShares {
        class,
        by_moment: by_moment.iter().map(|shares| shares[place]).collect(),
        ends: ends.each_ref().map(|shares| shares[place]),
    });
    let mut shares: Vec<ClassShares> = shares.collect();
    let change = |shares: &ClassShares| (shares.ends[1] - shares.ends[0]).abs();
    shares.sort_by(|one, other| change(other).total_cmp(&change(one)));
    shares
}

fn fates(dataset: &Dataset, eras: &Eras, alpha: f64) -> Vec<Fates> {
    let usage_in = |era: usize| Usage::new(dataset, eras.texts(dataset, era..era + 1));
    let first = usage_in(0);
    let supported = (0..dataset.term_count).filter(|&term| first.support(term) >= MIN_SUPPORT);
    let tied: Vec<(usize, ClassId)> =
        supported.filter_map(|term| Some((term, first.dominant(term, alpha)?))).collect();
    let fates = (0..eras.count()).map(usage_in).map(|usage| {
        let mut fates = Fates::default();
        for &(term, class) in tied.iter().filter(|&&(term, _)| usage.support(term) >= MIN_SUPPORT) {
            match usage.dominant(term, alpha) {
                Some(now) if now == class => fates.kept += 1,
                Some(_) => fates.moved += 1,
                None => fates.loosened += 1,
            }
        }
        fates
    });
    fates.collect()
}
