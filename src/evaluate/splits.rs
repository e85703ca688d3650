use std::cmp::Reverse;

use chrono::NaiveDate;
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use crate::collection::{Dataset, DocumentId};
use crate::error::{Error, Result};
use crate::random::Random;
use crate::time::Date;

/// The shares of the documents, oldest first, that forward evaluation trains on.
const CUT_POINTS: [f64; 5] = [0.5, 0.6, 0.7, 0.8, 0.9];

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Protocol {
    /// Stratified cross-validation.
    #[default]
    Folds,
    /// Train on the past and test on what follows.
    Forward,
}

/// Both parts are in document order, and no text is in both.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Split {
    pub train: Vec<DocumentId>,
    pub test: Vec<DocumentId>,
    /// In a forward split, the first date tested.
    pub cut: Option<Date>,
}

impl Split {
    /// Gives fewer folds than asked when there are fewer distinct texts.
    pub fn folds(dataset: &Dataset, examples: &[DocumentId], folds: usize, seed: u32) -> Result<Vec<Self>> {
        let fold_of = fold_of_each(dataset, examples, folds, seed);
        nonempty((0..folds).map(|fold| Self::of_fold(examples, &fold_of, fold)), Error::OneText)
    }

    pub fn of_fold(examples: &[DocumentId], fold_of: &[usize], fold: usize) -> Self {
        let (test, train) = examples.iter().partition(|&&document| fold_of[document as usize] == fold);
        Self { train, test, cut: None }
    }

    /// Each split tests on the documents from its cut to the next. Undated ones are left out.
    pub fn forward(dataset: &Dataset, examples: &[DocumentId]) -> Result<Vec<Self>> {
        let mut cuts = newer_than(dataset, examples, &CUT_POINTS);
        cuts.dedup_by_key(|cut| cut.first_day());
        let ends = cuts.iter().skip(1).map(|cut| cut.first_day()).chain([NaiveDate::MAX]);
        nonempty(
            cuts.iter().zip(ends).map(|(&cut, end)| Self::at(dataset, examples, cut, end)),
            Error::NoFuture,
        )
    }

    /// Trains on what is wholly before `cut`, and tests on the new texts from there up to `end`.
    pub fn at(dataset: &Dataset, examples: &[DocumentId], cut: Date, end: NaiveDate) -> Self {
        let start = cut.first_day();
        let dated = |keep: &dyn Fn(Date) -> bool| -> Vec<DocumentId> {
            examples.iter().copied().filter(|&document| dataset.date(document).is_some_and(keep)).collect()
        };
        let train = dated(&|date| date.last_day() < start);
        let mut trained = vec![false; dataset.documents().len()];
        train
            .iter()
            .filter_map(|&document| dataset.original(document))
            .for_each(|text| trained[text as usize] = true);
        let mut test = dated(&|date| (start..end).contains(&date.first_day()));
        test.retain(|&document| dataset.original(document).is_some_and(|text| !trained[text as usize]));
        Self { train, test, cut: Some(cut) }
    }

    /// With only so many of its test documents, drawn at random.
    pub fn sampled(mut self, most: usize, seed: u32) -> Self {
        Random::new(seed).shuffle(&mut self.test);
        self.test.truncate(most);
        self.test.sort_unstable();
        self
    }

    pub fn is_usable(&self) -> bool {
        !self.train.is_empty() && !self.test.is_empty()
    }
}

fn nonempty(splits: impl Iterator<Item = Split>, otherwise: Error) -> Result<Vec<Split>> {
    let splits: Vec<Split> = splits.filter(Split::is_usable).collect();
    if splits.is_empty() { Err(otherwise) } else { Ok(splits) }
}

/// For each share, the date that is newer than about that share of the dated examples. It is never
/// the oldest date, since nothing would precede it.
pub fn newer_than(dataset: &Dataset, examples: &[DocumentId], shares: &[f64]) -> Vec<Date> {
    let mut dates: Vec<Date> = examples.iter().filter_map(|&document| dataset.date(document)).collect();
    dates.sort_by_cached_key(|date| date.first_day());
    let oldest = dates.partition_point(|date| date.first_day() == dates[0].first_day());
    shares
        .iter()
        .filter_map(|share| dates.get(((share * dates.len() as f64) as usize).max(oldest)).copied())
        .collect()
}

/// Deals the examples into folds, by document. Copies of a text go together, to the fold that has
/// fewest of their class.
pub fn fold_of_each(dataset: &Dataset, examples: &[DocumentId], folds: usize, seed: u32) -> Vec<usize> {
    // The originals are in order already, so with the copies put last there is little to sort.
    let (mut by_text, mut later): (Vec<_>, Vec<_>) = examples
        .iter()
        .map(|&document| (dataset.original(document), document, dataset.gold(document)))
        .partition(|&(original, document, _)| original == Some(document));
    later.sort_unstable();
    by_text.append(&mut later);
    by_text.sort();
    let mut groups: Vec<&[_]> = by_text.chunk_by(|one, other| one.0 == other.0).collect();
    Random::new(seed).shuffle(&mut groups);
    let mut repeated: Vec<_> = groups.extract_if(.., |copies| copies.len() > 1).collect();
    repeated.sort_by_key(|copies| Reverse(copies.len()));

    let mut class_sizes = vec![vec![0u32; folds]; dataset.class_count];
    let mut sizes = vec![0u32; folds];
    let mut fold_of = vec![usize::MAX; dataset.documents().len()];
    for copies in repeated.into_iter().chain(groups) {
        let of_class = &class_sizes[copies[0].2.index()];
        let loads =
            of_class.iter().zip(&sizes).map(|(&of_class, &size)| u64::from(of_class) << 32 | u64::from(size));
        let fold = loads.enumerate().min_by_key(|&(_, load)| load).expect("there are folds").0;
        for &(_, document, class) in copies {
            class_sizes[class.index()][fold] += 1;
            sizes[fold] += 1;
            fold_of[document as usize] = fold;
        }
    }
    fold_of
}
