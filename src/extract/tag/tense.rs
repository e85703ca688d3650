//! The tense of the clause around an expression, from auxiliaries and verb endings.

use std::ops::Range;

use super::lexicon::{Lexicon, Role};
use super::tokens::{Shape, Token};
use crate::extract::Direction;

/// How many tokens away a verb still counts.
const REACH: usize = 30;

/// The nearest verb before the expression in its sentence, else the nearest after it.
pub(super) fn around(
    text: &str,
    lexicon: &Lexicon,
    tokens: &[Token],
    range: Range<usize>,
) -> Option<Direction> {
    let in_sentence = |&index: &usize| tokens[index].sentence == tokens[range.start].sentence;
    let before = (1..range.start).rev().take(REACH).take_while(in_sentence);
    let after = (range.end..tokens.len()).take(REACH).take_while(in_sentence);
    let mut looks_ahead = tokens[..range.start].iter().rev().take(2).any(|token| token.has(Role::Until));
    for index in before.chain(after) {
        let (previous, token) = (&tokens[index - 1], &tokens[index]);
        looks_ahead |= index < range.start && token.has(Role::Infinitive) && previous.has(Role::RangeJoint);
        // "Agreed to meet" and "waited until" leave the time open, where "is to meet" is future.
        match of_word(text, lexicon, previous, token) {
            Some(Direction::Past) if looks_ahead => return Some(Direction::Present),
            Some(_) if looks_ahead => return Some(Direction::Future),
            Some(tense) => return Some(tense),
            None => {}
        }
    }
    looks_ahead.then_some(Direction::Future)
}

fn of_word(text: &str, lexicon: &Lexicon, previous: &Token, token: &Token) -> Option<Direction> {
    if token.shape != Shape::Letters || token.has(Role::NotVerb) || previous.has(Role::Article) {
        return None;
    }
    let listed = [
        (Role::FutureVerb, Direction::Future),
        (Role::PastVerb, Direction::Past),
        (Role::PresentVerb, Direction::Present),
    ];
    let word = &text.as_bytes()[token.start..token.end];
    let ends_in = |ending: &str| {
        word.len() > ending.len() + 1
            && word[word.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let by_ending = || lexicon.endings.iter().find(|(ending, _)| ends_in(ending)).map(|&(_, tense)| tense);
    let tense = listed.iter().find(|&&(role, _)| token.has(role)).map(|&(_, tense)| tense).or_else(by_ending);
    tense.filter(|&tense| tense != Direction::Past || !previous.has(Role::BeforeParticiple))
}
