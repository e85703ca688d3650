//! Compiling a language's rules into a graph of steps.

use foldhash::HashMap;

use super::lexicon::{self, DIGITS_BIT, Lexicon, Sieve, Symbol, UNKNOWN_BIT};
use super::marks::Mark;
use super::pattern::{Digits, Pattern};

/// The phrase that stands for a whole expression.
const ROOT: &str = "time";
/// Stands for any word that the tables do not list.
const OTHER_WORD: &str = "…";

pub(in crate::extract) struct Grammar {
    pub(super) lexicon: Lexicon,
    pub(super) steps: Vec<Step>,
    pub(super) sets: Vec<TokenSet>,
    pub(super) start: Edge,
}

/// The way to a step, with the tokens that can come next along it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub step: usize,
    pub first: Sieve,
}

pub(super) enum Step {
    Accept,
    Fork(Vec<Edge>),
    Take { set: usize, next: Edge },
    Look { offset: i8, set: usize, wanted: bool, next: Edge },
    Glued(bool, Edge),
    Capital(bool, Edge),
    Marks(Vec<Mark>, Edge),
}

#[derive(Default)]
pub(super) struct TokenSet {
    pub symbols: Vec<Symbol>,
    pub digits: Vec<Digits>,
    pub sieve: Sieve,
}

impl Grammar {
    /// Panics on a malformed table. Tables are part of the program, and the tests compile them all.
    pub fn compile(lexicon: &'static str, tables: &[&'static str]) -> Self {
        let mut phrases: HashMap<_, Vec<_>> = HashMap::default();
        for (name, rule) in tables.iter().flat_map(|table| lexicon::entries(table)) {
            phrases.entry(name).or_default().push(Pattern::parse(rule));
        }
        let accept = Edge { step: 0, first: Sieve::MAX };
        let grammar = Self {
            lexicon: Lexicon::parse(lexicon),
            steps: vec![Step::Accept],
            sets: Vec::new(),
            start: accept,
        };
        let mut compiler = Compiler { grammar, phrases: &phrases, sets: HashMap::default() };
        let start = compiler.either(&phrases[ROOT], accept);
        Self { start, ..compiler.grammar }
    }
}

struct Compiler<'a> {
    grammar: Grammar,
    phrases: &'a HashMap<&'static str, Vec<Pattern<'static>>>,
    sets: HashMap<(&'static str, bool), usize>,
}

impl Compiler<'_> {
    /// Phrases are written out where they are used. None may contain itself, so the graph has no
    /// loop and the work at any one token is bounded.
    fn pattern(&mut self, pattern: &Pattern<'static>, next: Edge) -> Edge {
        let step = match *pattern {
            Pattern::Sequence(ref parts) => {
                return parts.iter().rev().fold(next, |next, part| self.pattern(part, next));
            }
            Pattern::Either(ref alternatives) => return self.either(alternatives, next),
            Pattern::Take(name) => {
                if let Some(phrase) = name.strip_prefix('@').and_then(|name| self.phrases.get(name)) {
                    return self.either(phrase, next);
                }
                let set = self.set(name, true);
                return self.add(Step::Take { set, next }, self.grammar.sets[set].sieve);
            }
            Pattern::Look { offset, set, wanted } => {
                Step::Look { offset, set: self.set(set, false), wanted, next }
            }
            Pattern::Glued(wanted) => Step::Glued(wanted, next),
            Pattern::Capital(wanted) => Step::Capital(wanted, next),
            Pattern::Marks(ref marks) => Step::Marks(marks.clone(), next),
        };
        self.add(step, next.first)
    }

    fn either(&mut self, alternatives: &[Pattern<'static>], next: Edge) -> Edge {
        let edges: Vec<_> = alternatives.iter().map(|pattern| self.pattern(pattern, next)).collect();
        if let [only] = edges[..] {
            return only;
        }
        let first = edges.iter().fold(0, |first, edge| first | edge.first);
        self.add(Step::Fork(edges), first)
    }

    fn add(&mut self, step: Step, first: Sieve) -> Edge {
        self.grammar.steps.push(step);
        Edge { step: self.grammar.steps.len() - 1, first }
    }

    fn set(&mut self, terms: &'static str, taken: bool) -> usize {
        *self.sets.entry((terms, taken)).or_insert_with(|| {
            let mut set = TokenSet::default();
            for term in terms.split('|') {
                if let Some(digits) = Digits::parse(term) {
                    set.digits.push(digits);
                    set.sieve |= DIGITS_BIT;
                } else if term == OTHER_WORD {
                    set.sieve |= UNKNOWN_BIT;
                } else {
                    let symbol = self.grammar.lexicon.symbol(term, taken);
                    set.symbols.push(symbol);
                    set.sieve |= symbol.bit();
                }
            }
            self.grammar.sets.push(set);
            self.grammar.sets.len() - 1
        })
    }
}
