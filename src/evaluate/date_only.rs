//! A baseline that reads no text, to tell when the date gives the label away.

use std::collections::BTreeMap;

use super::{Confusion, Split};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::time::{Date, Unit};

/// Days are added, nearest first, until they hold this many training documents.
const VOTERS: usize = 25;

/// The dated examples by day and class, which every split shares.
pub(super) struct Calendar(Vec<(i32, ClassId, DocumentId)>);

impl Calendar {
    pub fn new(dataset: &Dataset) -> Self {
        let mut dated = Vec::new();
        for (date, run) in dataset.runs_of_one_date(&dataset.examples()) {
            if let Some(day) = date.map(day_of) {
                dated.extend(run.iter().map(|&document| (day, dataset.gold(document), document)));
            }
        }
        dated.sort_by_key(|&(day, class, _)| (day, class));
        Self(dated)
    }
}

fn day_of(date: Date) -> i32 {
    date.moment_in(Unit::Day).0
}

/// Answers with the commonest class among the training documents nearest in time, and with
/// `largest` where there is no date to go by.
pub(super) fn date_only(
    dataset: &Dataset,
    calendar: &Calendar,
    split: &Split,
    largest: ClassId,
) -> Confusion {
    let mut is_trained = vec![false; dataset.documents().len()];
    split.train.iter().for_each(|&document| is_trained[document as usize] = true);
    let training = calendar.0.iter().filter(|&&(_, _, document)| is_trained[document as usize]);
    let training: Vec<(i32, ClassId)> = training.map(|&(day, class, _)| (day, class)).collect();
    let days: Vec<&[(i32, ClassId)]> = training.chunk_by(|one, other| one.0 == other.0).collect();
    let answer = |day: i32| {
        let later = days.partition_point(|documents| documents[0].0 < day);
        let (mut before, mut after) =
            (days[..later].iter().rev().peekable(), days[later..].iter().peekable());
        let mut votes: Vec<ClassId> = Vec::new();
        while votes.len() < VOTERS {
            let next_gap = after.peek().map_or(i32::MAX, |documents| documents[0].0 - day);
            let nearest =
                before.next_if(|documents| day - documents[0].0 <= next_gap).or_else(|| after.next());
            let Some(documents) = nearest else { break };
            votes.extend(documents.iter().map(|&(_, class)| class));
        }
        votes.sort_unstable();
        votes
            .chunk_by(|one, other| one == other)
            .max_by_key(|equals| equals.len())
            .map_or(largest, |equals| equals[0])
    };
    let mut answers = BTreeMap::new();
    Confusion::count(dataset.runs_of_one_date(&split.test).flat_map(|(date, run)| {
        let class =
            date.map(day_of).map_or(largest, |day| *answers.entry(day).or_insert_with(|| answer(day)));
        run.iter().map(move |&document| (dataset.gold(document), class))
    }))
}
