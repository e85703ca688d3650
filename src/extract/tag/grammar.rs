//! Compiling a language's rules into a graph of steps.

use foldhash::HashMap;

use super::lexicon::{self, Lexicon, WordId};
use super::marks::Mark;
use super::pattern::Pattern;
use super::word_sets::{WordSet, WordSets};

/// The phrase that stands for a whole expression.
const ROOT: &str = "time";

pub(in crate::extract) struct Grammar {
    pub(super) lexicon: Lexicon,
    pub(super) steps: Vec<Step>,
    pub(super) sets: WordSets,
    /// By word.
    pub(super) openings: Vec<Opening>,
}

/// The way to a step, with the words that can come next along it.
#[derive(Clone, Copy)]
pub(super) struct Edge {
    pub step: u32,
    pub first: WordSet,
}

pub(super) enum Step {
    Accept,
    Fork(Vec<Edge>),
    /// Takes one token. The edge that leads here has already checked it against the terms.
    Take {
        terms: &'static str,
        next: Edge,
    },
    Look {
        offset: i8,
        set: WordSet,
        wanted: bool,
        next: Edge,
    },
    Glued(bool, Edge),
    Capital(bool, Edge),
    Marks(Vec<Mark>, Edge),
}

/// The rules that can start with a word, each with the words that can come second. Most tries
/// end here, with no step taken.
pub(super) struct Opening {
    pub second: WordSet,
    pub rules: Vec<(Edge, WordSet)>,
}

impl Grammar {
    /// Panics on a malformed table. Tables are part of the program, and the tests compile them all.
    pub fn compile(lexicon: &'static str, tables: &[&'static str]) -> Self {
        let rules = tables.iter().flat_map(|table| lexicon::entries(table));
        let rules: Vec<_> = rules.map(|(name, rule)| (name, Pattern::parse(rule))).collect();
        let mut phrases: HashMap<_, Vec<_>> = HashMap::default();
        for (name, pattern) in &rules {
            phrases.entry(*name).or_default().push(pattern);
        }
        let mut lexicon = Lexicon::parse(lexicon);
        for (_, pattern) in &rules {
            pattern.for_each_set(&mut |terms| terms.split('|').for_each(|term| lexicon.admit(term)));
        }
        let mut sets = WordSets::new(lexicon.words().count());
        let accept = Edge { step: 0, first: sets.of(lexicon.words()) };
        let grammar = Self { lexicon, steps: vec![Step::Accept], sets, openings: Vec::new() };
        let mut compiler = Compiler { grammar, phrases: &phrases, sets: HashMap::default() };
        let starts: Vec<_> = phrases[ROOT].iter().map(|rule| compiler.pattern(rule, accept)).collect();
        Self { openings: compiler.openings(&starts), ..compiler.grammar }
    }
}

struct Compiler<'a> {
    grammar: Grammar,
    phrases: &'a HashMap<&'static str, Vec<&'a Pattern<'static>>>,
    /// By the terms that name them.
    sets: HashMap<&'static str, (WordSet, Vec<WordId>)>,
}

impl<'a> Compiler<'a> {
    /// Phrases are written out where they are used. None may contain itself, so the graph has no
    /// loop and the work at any one token is bounded.
    fn pattern(&mut self, pattern: &'a Pattern<'static>, next: Edge) -> Edge {
        let (step, first) = match *pattern {
            Pattern::Sequence(ref parts) => {
                return parts.iter().rev().fold(next, |next, part| self.pattern(part, next));
            }
            Pattern::Either(ref alternatives) => return self.either(alternatives.iter(), next),
            Pattern::Take(terms) => match terms.strip_prefix('@').and_then(|name| self.phrases.get(name)) {
                Some(phrase) => return self.either(phrase.iter().copied(), next),
                None => (Step::Take { terms, next }, self.set(terms)),
            },
            Pattern::Look { offset: 0, terms, wanted } => {
                let filter = self.set(terms);
                return Edge { first: self.grammar.sets.narrowed(next.first, filter, wanted), ..next };
            }
            Pattern::Look { offset, terms, wanted } => {
                (Step::Look { offset, set: self.set(terms), wanted, next }, next.first)
            }
            Pattern::Glued(wanted) => (Step::Glued(wanted, next), next.first),
            Pattern::Capital(wanted) => (Step::Capital(wanted, next), next.first),
            Pattern::Marks(ref marks) => (Step::Marks(marks.clone(), next), next.first),
        };
        self.add(step, first)
    }

    fn either(&mut self, alternatives: impl Iterator<Item = &'a Pattern<'static>>, next: Edge) -> Edge {
        let edges: Vec<_> = alternatives.map(|pattern| self.pattern(pattern, next)).collect();
        if let [only] = edges[..] {
            return only;
        }
        let first = self.grammar.sets.union(edges.iter().map(|edge| edge.first));
        self.add(Step::Fork(edges), first)
    }

    fn add(&mut self, step: Step, first: WordSet) -> Edge {
        self.grammar.steps.push(step);
        Edge { step: self.grammar.steps.len() as u32 - 1, first }
    }

    fn set(&mut self, terms: &'static str) -> WordSet {
        let Grammar { lexicon, sets, .. } = &mut self.grammar;
        let entry = self.sets.entry(terms).or_insert_with(|| {
            let words: Vec<_> = terms.split('|').flat_map(|term| lexicon.members(term)).collect();
            (sets.of(words.iter().copied()), words)
        });
        entry.0
    }

    fn openings(&mut self, rules: &[Edge]) -> Vec<Opening> {
        let mut by_word = vec![Vec::new(); self.grammar.lexicon.words().count()];
        for &rule in rules {
            let mut pairs = Vec::new();
            self.first_pairs(rule, &mut pairs);
            pairs.sort_by_key(|(word, _)| word.index());
            for same_word in pairs.chunk_by(|one, other| one.0 == other.0) {
                let second = self.grammar.sets.union(same_word.iter().map(|&(_, second)| second));
                by_word[same_word[0].0.index()].push((rule, second));
            }
        }
        let sets = &mut self.grammar.sets;
        by_word
            .into_iter()
            .map(|rules| Opening { second: sets.union(rules.iter().map(|&(_, second)| second)), rules })
            .collect()
    }

    /// Each word that can be taken first along an edge, with the words that can follow it.
    fn first_pairs(&self, edge: Edge, pairs: &mut Vec<(WordId, WordSet)>) {
        match self.grammar.steps[edge.step as usize] {
            Step::Accept => {}
            Step::Fork(ref edges) => edges.iter().for_each(|&edge| self.first_pairs(edge, pairs)),
            Step::Take { terms, next } => {
                pairs.extend(self.sets[terms].1.iter().map(|&word| (word, next.first)))
            }
            Step::Look { next, .. }
            | Step::Glued(_, next)
            | Step::Capital(_, next)
            | Step::Marks(_, next) => self.first_pairs(next, pairs),
        }
    }
}
