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
    before.chain(after).find_map(|index| of_word(text, lexicon, &tokens[index - 1], &tokens[index]))
}

fn of_word(text: &str, lexicon: &Lexicon, previous: &Token, token: &Token) -> Option<Direction> {
    if token.shape != Shape::Letters || token.has(Role::NotVerb) {
        return None;
    }
    if token.has(Role::Infinitive) && previous.has(Role::RangeJoint) {
        return Some(Direction::Present);
    }
    let listed = [
        (Role::FutureVerb, Direction::Future),
        (Role::PastVerb, Direction::Past),
        (Role::PresentVerb, Direction::Present),
    ];
    if let Some(&(_, tense)) = listed.iter().find(|&&(role, _)| token.has(role)) {
        return Some(tense).filter(|_| !previous.has(Role::Article));
    }
    let word = &text.as_bytes()[token.start..token.end];
    let ends_in = |ending: &str| {
        word.len() > ending.len() + 1
            && word[word.len() - ending.len()..].eq_ignore_ascii_case(ending.as_bytes())
    };
    let ending = lexicon.endings.iter().find(|(ending, _)| ends_in(ending));
    ending
        .map(|&(_, tense)| tense)
        .filter(|_| !previous.has(Role::Article) && !previous.has(Role::BeforeParticiple))
}
