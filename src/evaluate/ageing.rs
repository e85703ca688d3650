//! How fast does a model age? One is trained on each era and tested on every era.

use serde::{Deserialize, Serialize};

use super::{Split, fold_of_each};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::drift::{Era, Eras};
use crate::error::{Error, Result};
use crate::random::Random;
use crate::time::Unit;

const TESTED_ONE_IN: usize = 4;
const MOST_TRAINED_ON: usize = 4_000;
const MOST_TESTED: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Ageing {
    pub eras: Vec<Era>,
    /// The same for every era, so that size cannot pass for age.
    pub trained_on: usize,
    /// For each era.
    pub tested: Vec<usize>,
    /// From 0 to 1, by training era and then by test era.
    pub accuracy: Vec<Vec<f64>>,
}

/// Each era's documents to train on, and those held out. No text is in both, in any era.
pub struct AgeingPlan {
    eras: Vec<Era>,
    train: Vec<Vec<DocumentId>>,
    test: Vec<Vec<DocumentId>>,
}

impl AgeingPlan {
    pub fn new(dataset: &Dataset, unit: Unit, seed: u32) -> Result<Self> {
        let eras = Eras::of_examples(dataset, unit)?;
        let fold_of = fold_of_each(dataset, &dataset.examples(), TESTED_ONE_IN, seed);
        let parts = (0..eras.count())
            .map(|era| eras.documents(era).partition(|&document| fold_of[document as usize] == 0));
        let (mut test, mut train): (Vec<Vec<DocumentId>>, Vec<Vec<DocumentId>>) = parts.unzip();
        if train.iter().chain(&test).any(Vec::is_empty) {
            return Err(Error::ThinEras);
        }
        let size = train.iter().map(Vec::len).fold(MOST_TRAINED_ON, usize::min);
        let mut random = Random::new(seed);
        for (parts, most) in [(&mut train, size), (&mut test, MOST_TESTED)] {
            for part in parts {
                random.shuffle(part);
                part.truncate(most);
                part.sort_unstable();
            }
        }
        Ok(Self { eras: eras.all(), train, test })
    }

    /// One for each training era. Each tests on all the eras, one after another.
    pub fn splits(&self) -> impl ExactSizeIterator<Item = Split> {
        self.train.iter().map(|train| Split { train: train.clone(), test: self.test.concat(), cut: None })
    }

    /// Takes the classes given to the test documents of each of the [`splits`](Self::splits).
    pub fn report(self, dataset: &Dataset, answers: impl Iterator<Item = Vec<ClassId>>) -> Ageing {
        let accuracy = answers.map(|answers| {
            let mut answers = answers.into_iter();
            let by_era = self.test.iter().map(|test| {
                let right = test
                    .iter()
                    .zip(&mut answers)
                    .filter(|&(&document, answer)| dataset.gold(document) == answer);
                right.count() as f64 / test.len() as f64
            });
            by_era.collect()
        });
        Ageing {
            accuracy: accuracy.collect(),
            trained_on: self.train[0].len(),
            tested: self.test.iter().map(Vec::len).collect(),
            eras: self.eras,
        }
    }
}
