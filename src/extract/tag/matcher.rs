//! Finding the longest rule that matches at a token.

use super::grammar::{Edge, Grammar, Step};
use super::marks::{Draft, Reading};
use super::tokens::{self, Shape, Token};

pub(super) struct Matcher<'a> {
    grammar: &'a Grammar,
    day_first: bool,
    /// The steps that carry meaning on the way being tried, each with the token it stood at.
    trail: Vec<(&'a Step, usize)>,
    /// The end of the longest match so far, or the start while there is none.
    end: usize,
    best: Option<Reading>,
}

impl<'a> Matcher<'a> {
    pub fn new(grammar: &'a Grammar, day_first: bool) -> Self {
        Self { grammar, day_first, trail: Vec::new(), end: 0, best: None }
    }

    /// Whether any rule starts with the token at `start` and the one after it.
    pub fn can_open(&self, tokens: &[Token], start: usize) -> bool {
        let opening = &self.grammar.openings[tokens[start].word.index()];
        tokens.get(start + 1).is_some_and(|second| self.grammar.sets.holds(opening.second, second.word))
    }

    /// The end and the meaning of the longest match. Among equals, the rule written first wins.
    pub fn longest(&mut self, tokens: &[Token], start: usize) -> Option<(usize, Reading)> {
        let (grammar, second) = (self.grammar, tokens.get(start + 1)?.word);
        self.end = start;
        for &(rule, seconds) in &grammar.openings[tokens[start].word.index()].rules {
            if grammar.sets.holds(seconds, second) {
                self.follow(rule, tokens, start);
                self.trail.clear();
            }
        }
        self.best.take().map(|reading| (self.end, reading))
    }

    fn follow(&mut self, mut edge: Edge, tokens: &[Token], mut at: usize) {
        let Grammar { steps, sets, .. } = self.grammar;
        while let Some(token) = tokens.get(at).filter(|token| sets.holds(edge.first, token.word)) {
            let step = &steps[edge.step as usize];
            edge = match *step {
                Step::Accept => return self.accept(tokens, at),
                Step::Fork(ref edges) => {
                    let mut open = edges.iter().filter(|edge| sets.holds(edge.first, token.word));
                    let Some(mut pending) = open.next() else { return };
                    let depth = self.trail.len();
                    for later in open {
                        self.follow(*std::mem::replace(&mut pending, later), tokens, at);
                        self.trail.truncate(depth);
                    }
                    *pending
                }
                Step::Take { next, .. } | Step::Marks(_, next) => {
                    self.trail.push((step, at));
                    at += usize::from(matches!(step, Step::Take { .. }));
                    next
                }
                Step::Look { offset, set, wanted, next } => {
                    let nearby = at.checked_add_signed(offset.into()).and_then(|index| tokens.get(index));
                    if nearby.is_some_and(|token| sets.holds(set, token.word)) != wanted {
                        return;
                    }
                    next
                }
                Step::Glued(wanted, next) if token.glued == wanted => next,
                Step::Capital(wanted, next) if token.capital == wanted => next,
                Step::Glued(..) | Step::Capital(..) => return,
            };
        }
    }

    fn accept(&mut self, tokens: &[Token], end: usize) {
        if end > self.end
            && tokens::can_end(tokens, end)
            && let Some(reading) = self.read_trail(tokens)
        {
            (self.end, self.best) = (end, Some(reading));
        }
    }

    fn read_trail(&self, tokens: &[Token]) -> Option<Reading> {
        let mut draft = Draft::new(self.day_first);
        for &(step, at) in &self.trail {
            let token = &tokens[at];
            match step {
                Step::Take { .. } if token.shape == Shape::Digits => {
                    draft.read_digits(token.number, token.width())
                }
                Step::Take { terms, .. } => {
                    draft.apply_all(self.grammar.lexicon.meaning(token.word, terms))?
                }
                Step::Marks(marks, _) => draft.apply_all(marks)?,
                _ => {}
            }
        }
        draft.finish()
    }
}
