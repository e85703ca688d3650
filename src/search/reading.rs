//! Telling the time in a query from its words.

use serde::{Deserialize, Serialize};

use super::Placement;
use crate::extract::{Link, Timex, query_phrases};
use crate::text::fold;
use crate::time::Period;

/// In the order in which their phrases are tried: the "de" of "antes de" would alone mean during.
const LEADS: [Placement; 6] = {
    use Placement::*;
    [Before, After, Until, Since, Overlaps, During]
};

/// Like a language's fillers, these may stand between a lead and its time, or between two times.
const JOINING_MARKS: [&str; 4] = ["-", "–", "/", ","];

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct TimeClause {
    pub placement: Placement,
    /// Any of these will do.
    pub periods: Vec<Period>,
}

/// The query without its times, and a clause for each of them. All clauses must hold, as in "after
/// 1990 and before 1995"; times that are listed share a clause.
pub fn split_query(query: &str, timexes: &[Timex]) -> (String, Vec<TimeClause>) {
    let (mut words, mut clauses): (Vec<&str>, Vec<TimeClause>) = Default::default();
    let (mut end, mut previous) = (0, Link::Alone);
    for (timex, period) in timexes.iter().filter_map(|timex| Some((timex, timex.period()?))) {
        let mut before: Vec<&str> = query[end..timex.span.start].split_whitespace().collect();
        let stated = take_lead(&mut before);
        words.extend(before);
        let placement = stated.unwrap_or(Placement::During);
        match clauses.last_mut() {
            Some(clause) if (previous, timex.code.link) == (Link::Opens, Link::Closes) => {
                clause
                    .periods
                    .last_mut()
                    .into_iter()
                    .for_each(|range| range.last = range.last.max(period.last));
                if clause.placement == Placement::Since {
                    clause.placement = Placement::During;
                }
            }
            Some(clause) if stated.is_none() || clause.placement == placement => clause.periods.push(period),
            _ => clauses.push(TimeClause { placement, periods: vec![period] }),
        }
        (end, previous) = (timex.span.end, timex.code.link);
    }
    words.extend(query[end..].split_whitespace());
    (words.join(" "), clauses)
}

/// Takes from the end of the words those that lead to a time.
fn take_lead(words: &mut Vec<&str>) -> Option<Placement> {
    let mut placement = None;
    loop {
        match LEADS.into_iter().find(|lead| take_last(words, query_phrases(&lead.to_string()))) {
            Some(found) => placement = placement.or(Some(found)),
            None if take_last(words, query_phrases("filler").chain(JOINING_MARKS)) => {}
            None => return placement,
        }
    }
}

/// Takes off the first of the phrases that the words end with, and says whether there was one.
fn take_last(words: &mut Vec<&str>, mut phrases: impl Iterator<Item = &'static str>) -> bool {
    let ends_with = |phrase: &&str| {
        let mut ours = words.iter().rev();
        phrase.rsplit(' ').all(|word| ours.next().is_some_and(|ours| fold(ours) == word))
    };
    let Some(phrase) = phrases.find(ends_with) else { return false };
    words.truncate(words.len() - phrase.split(' ').count());
    true
}
