//! A baseline that reads no text, to tell when the date gives the label away.

use std::collections::BTreeMap;

use super::{Confusion, Split};
use crate::collection::{ClassId, Dataset, DocumentId};
use crate::time::Unit;

/// Days are added, nearest first, until they hold this many training documents.
const VOTERS: usize = 25;

/// Answers with the commonest class among the training documents nearest in time, and with
/// `largest` where there is no date to go by.
pub(super) fn date_only(dataset: &Dataset, split: &Split, largest: ClassId) -> Confusion {
    let day = |document: DocumentId| Some(dataset.date(document)?.moment_in(Unit::Day).0);
    let mut training: Vec<(i32, ClassId)> =
        split.train.iter().filter_map(|&document| Some((day(document)?, dataset.gold(document)))).collect();
    training.sort_unstable();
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
    Confusion::count(split.test.iter().map(|&document| {
        let class = day(document).map_or(largest, |day| *answers.entry(day).or_insert_with(|| answer(day)));
        (dataset.gold(document), class)
    }))
}
