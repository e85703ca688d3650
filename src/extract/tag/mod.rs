//! TagTime: from text to codes, by a language's lexicon and grammar.

mod grammar;
mod key;
mod lexicon;
mod links;
mod marks;
mod matcher;
mod pattern;
mod tense;
mod tokens;
mod word_sets;

use std::ops::Range;

pub(super) use grammar::Grammar;
use lexicon::Role;
pub(super) use lexicon::entries;
use links::Joint;
use marks::Reading;
use matcher::Matcher;
use tokens::{Shape, Token, Tokenizer};

use super::{CodTemp, Direction, Sense};

/// Tokens are held a window at a time, so that a long text takes no more memory than a short one.
const WINDOW: usize = 1024;
/// More tokens than any rule takes or looks at on either side.
const MARGIN: usize = 64;

pub(super) struct Tagged {
    pub span: Range<usize>,
    pub code: CodTemp,
    pub sentence: u32,
    /// Whether it opens its sentence and sets the scene, as "In 1914" does.
    pub leads: bool,
    /// A lone number, which means something only beside a neighbour: the 25 of "April 22-25".
    bare: Option<u16>,
    opens_with_clock: bool,
    /// What stands between the previous expression and this one.
    joint: Joint,
}

pub(super) fn tag(text: &str, grammar: &Grammar, day_first: bool) -> Vec<Tagged> {
    let mut tokenizer = Tokenizer::new(text, &grammar.lexicon);
    let mut matcher = Matcher::new(grammar, day_first);
    let mut tokens = Vec::with_capacity(WINDOW.min(text.len() / 3 + 2));
    let mut tagged = Vec::new();
    let mut at = 0;
    loop {
        let finished = tokenizer.fill(&mut tokens, WINDOW);
        let limit = if finished { tokens.len() } else { tokens.len() - MARGIN };
        while let Some(start) = (at..limit).find(|&start| matcher.can_open(&tokens, start)) {
            let last_end = tagged.last().map(|last: &Tagged| last.span.end);
            let found = tokens::can_start(&tokens, start, last_end)
                .then(|| matcher.longest(&tokens, start))
                .flatten();
            at = found.map_or(start + 1, |(end, _)| end);
            if let Some((end, reading)) = found.filter(|(_, reading)| !reading.skip) {
                links::push(&mut tagged, in_context(text, grammar, &tokens, start..end, &reading, last_end));
            }
        }
        if finished {
            return links::link(tagged);
        }
        let spent = limit - MARGIN;
        tokens.drain(..spent);
        at = at.max(limit) - spent;
    }
}

fn in_context(
    text: &str,
    grammar: &Grammar,
    tokens: &[Token],
    range: Range<usize>,
    reading: &Reading,
    last_end: Option<usize>,
) -> Tagged {
    let (first, before) = (tokens[range.start], &tokens[..range.start]);
    let mut code = reading.code;
    if code.sense == Sense::Point && code.year.is_none() {
        code.tense = code.tense.or_else(|| tense::around(text, &grammar.lexicon, tokens, range.clone()));
    }
    if reading.if_future && code.tense != Some(Direction::Future) {
        code = CodTemp {
            sense: Sense::Length,
            amount: code.amount,
            remainder: code.remainder,
            ..CodTemp::default()
        };
    }
    let is_over = |token: &Token| token.sentence != first.sentence || token.shape == Shape::Mark(b'\n');
    Tagged {
        span: first.start..tokens[range.end - 1].end,
        code,
        sentence: first.sentence,
        leads: matches!(before, [.., last, lead] if is_over(last) && lead.has(Role::SetsScene)),
        bare: reading.bare,
        opens_with_clock: reading.opens_with_clock,
        joint: Joint::before(&tokens[..=range.start], last_end),
    }
}
