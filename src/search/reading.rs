//! Telling the time in a query from its words.

use serde::{Deserialize, Serialize};

use super::Placement;
use crate::extract::{Link, Timex};
use crate::text::fold;
use crate::time::Period;

/// What may stand before a time, in English, Spanish and Portuguese, without accents.
const LEADS: [(Placement, &str); 6] = [
    (
        Placement::Before,
        "before, prior to, earlier than, antes de, antes del, antes do, antes da, antes dos, anterior a, anteriores a",
    ),
    (
        Placement::After,
        "after, later than, despues de, despues del, tras, depois de, depois do, depois da, depois dos, apos, posterior a, posteriores a",
    ),
    (Placement::Until, "until, till, up to, through, by, hasta, ate"),
    (Placement::Since, "since, desde, a partir de, a partir del, a partir do"),
    (Placement::Overlaps, "overlapping, overlaps, around, hacia, alrededor de, por volta de"),
    (Placement::During, "during, between, within, from, in, on, of, durante, entre, en, em, de, no, na, nos"),
];

/// What may stand between such a word and the time, or between two times.
const FILLERS: &str = "the, el, la, los, o, a, os, al, and, or, to, y, e, ou, -, –, /, ,";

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
    let mut take = |list: &str| {
        let ends_with = |phrase: &&str| {
            let mut ours = words.iter().rev();
            phrase.rsplit(' ').all(|word| ours.next().is_some_and(|ours| fold(ours) == word))
        };
        let length = list.split(", ").find(ends_with)?.split(' ').count();
        words.truncate(words.len() - length);
        Some(())
    };
    let mut placement = None;
    loop {
        match LEADS.iter().find(|(_, leads)| take(leads).is_some()) {
            Some(&(found, _)) => placement = placement.or(Some(found)),
            None if take(FILLERS).is_some() => {}
            None => return placement,
        }
    }
}
