//! Finding the longest rule that matches at a token.

use super::grammar::{Edge, Grammar, Step};
use super::lexicon::UNKNOWN_BIT;
use super::marks::{Draft, Mark, Reading};
use super::tokens::{self, Shape, Token};

/// One thing met on the way through a rule.
#[derive(Clone, Copy)]
enum Met<'a> {
    Marks(&'a [Mark]),
    Digits { value: u32, width: usize },
}

pub(super) struct Matcher<'a> {
    grammar: &'a Grammar,
    day_first: bool,
    trail: Vec<Met<'a>>,
    /// The end of the longest match so far, or the start while there is none.
    end: usize,
    best: Option<Reading>,
}

impl<'a> Matcher<'a> {
    pub fn new(grammar: &'a Grammar, day_first: bool) -> Self {
        Self { grammar, day_first, trail: Vec::new(), end: 0, best: None }
    }

    /// The end and the meaning of the longest match. Among equals, the rule written first wins.
    pub fn longest(&mut self, tokens: &[Token], start: usize) -> Option<(usize, Reading)> {
        self.end = start;
        self.follow(self.grammar.start, tokens, start);
        self.best.take().map(|reading| (self.end, reading))
    }

    fn follow(&mut self, edge: Edge, tokens: &[Token], at: usize) {
        let grammar = self.grammar;
        let Some(token) = tokens.get(at) else { return };
        let sieve = grammar.lexicon.word(token.word).sieve;
        if edge.first & sieve == 0 {
            return;
        }
        match grammar.steps[edge.step] {
            Step::Accept => self.accept(tokens, at),
            Step::Fork(ref edges) => {
                for &edge in edges.iter().filter(|edge| edge.first & sieve != 0) {
                    self.follow(edge, tokens, at);
                }
            }
            Step::Take { set, next } => {
                if let Some(met) = self.meet(set, token) {
                    self.follow_after(met, next, tokens, at + 1);
                }
            }
            Step::Marks(ref marks, next) => self.follow_after(Met::Marks(marks), next, tokens, at),
            Step::Look { offset, set, wanted, next } => {
                let nearby = at.checked_add_signed(offset.into()).and_then(|index| tokens.get(index));
                if nearby.is_some_and(|token| self.meet(set, token).is_some()) == wanted {
                    self.follow(next, tokens, at);
                }
            }
            Step::Glued(wanted, next) if token.glued == wanted => self.follow(next, tokens, at),
            Step::Capital(wanted, next) if token.capital == wanted => self.follow(next, tokens, at),
            Step::Glued(..) | Step::Capital(..) => {}
        }
    }

    fn follow_after(&mut self, met: Met<'a>, next: Edge, tokens: &[Token], at: usize) {
        self.trail.push(met);
        self.follow(next, tokens, at);
        self.trail.pop();
    }

    fn meet(&self, set: usize, token: &Token) -> Option<Met<'a>> {
        let (set, word) = (&self.grammar.sets[set], self.grammar.lexicon.word(token.word));
        if set.sieve & word.sieve == 0 {
            return None;
        }
        if word.sieve == UNKNOWN_BIT {
            return (token.shape == Shape::Letters).then_some(Met::Marks(&[]));
        }
        if token.shape == Shape::Digits {
            let (value, width) = (token.number, token.width());
            let fits = set
                .digits
                .iter()
                .any(|digits| digits.width.contains(&width) && digits.value.contains(&value));
            return fits.then_some(Met::Digits { value, width });
        }
        word.senses
            .iter()
            .find(|(symbol, _)| set.symbols.contains(symbol))
            .map(|(_, marks)| Met::Marks(marks))
    }

    fn accept(&mut self, tokens: &[Token], end: usize) {
        if end <= self.end || !tokens::can_end(tokens, end) {
            return;
        }
        let mut draft = Draft::new(self.day_first);
        let understood = self.trail.iter().try_for_each(|met| match *met {
            Met::Marks(marks) => marks.iter().try_for_each(|&mark| draft.apply(mark)),
            Met::Digits { value, width } => {
                draft.read_digits(value, width);
                Some(())
            }
        });
        if let Some(reading) = understood.and_then(|()| draft.finish()) {
            (self.end, self.best) = (end, Some(reading));
        }
    }
}
