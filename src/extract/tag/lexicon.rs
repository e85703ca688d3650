//! A language's words, each in one or more classes.

use std::str::FromStr;

use foldhash::HashMap;
use strum::EnumString;

use super::marks::{self, Mark};
use super::tokens::Key;
use crate::extract::Direction;

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WordId(u16);

/// What a rule can ask for: a class of words, or one word by itself.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Symbol(u16);

/// A set of symbols that may hold a few too many. It is only for ruling things out quickly.
pub(super) type Sieve = u128;

pub(super) const UNKNOWN_BIT: Sieve = 1;
pub(super) const DIGITS_BIT: Sieve = 2;

impl Symbol {
    pub fn bit(self) -> Sieve {
        4 << (self.0 % 126)
    }
}

/// The classes that the tagger itself knows by name. Every language may fill them.
#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Role {
    /// A word that a rule takes and that is no filler. The grammar is tried only near these.
    #[strum(disabled)]
    Head,
    Filler,
    /// A full stop after it ends no sentence.
    Abbreviation,
    PastVerb,
    PresentVerb,
    FutureVerb,
    /// After "to" it looks ahead from a past verb: "agreed to meet".
    Infinitive,
    /// It has the ending of a verb and is none.
    NotVerb,
    /// The word after it is no verb: "the plan".
    Article,
    /// A past form after it shows no tense: the "be" of "will be opened".
    BeforeParticiple,
    RangeJoint,
    ListJoint,
    /// It makes a range of a list.
    Between,
    Since,
    /// At the start of a sentence, it moves the story to the date after it.
    SetsScene,
    /// It opens an interval as "since" does, but does not imply the past.
    From,
}

#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Roles(u32);

impl Roles {
    pub fn has(self, role: Role) -> bool {
        self.0 >> role as u32 & 1 == 1
    }

    fn add(&mut self, role: Role) {
        self.0 |= 1 << role as u32;
    }
}

#[derive(Default)]
pub(super) struct Word {
    pub sieve: Sieve,
    /// Each symbol that the word answers to, with what it means as that.
    pub senses: Vec<(Symbol, Vec<Mark>)>,
}

pub(super) struct Lexicon {
    index: HashMap<Key, (WordId, Roles)>,
    words: Vec<Word>,
    /// By name: `@month`, or the word itself. With the keys of their words.
    symbols: HashMap<String, (Symbol, Vec<Key>)>,
    /// Verb endings, in the order in which they are tried.
    pub endings: Vec<(&'static str, Direction)>,
}

impl Lexicon {
    pub const UNKNOWN: (WordId, Roles) = (WordId(0), Roles(0));
    pub const DIGITS: (WordId, Roles) = (WordId(1), Roles(1 << Role::Head as u32));

    /// Reads entries of the form `class: word word {marks}; word {marks}`.
    pub fn parse(table: &'static str) -> Self {
        let words = [UNKNOWN_BIT, DIGITS_BIT].map(|sieve| Word { sieve, senses: Vec::new() }).into();
        let mut lexicon =
            Self { index: HashMap::default(), words, symbols: HashMap::default(), endings: Vec::new() };
        for (class, line) in entries(table) {
            if let Some(tense) = class.strip_suffix("-ending") {
                let tense = Direction::from_str(tense).expect("an ending is past, present or future");
                lexicon.endings.extend(line.split_whitespace().map(|ending| (ending, tense)));
                continue;
            }
            let name = format!("@{class}");
            for group in line.split("; ") {
                let (words, meaning) = group.split_at(group.find('{').unwrap_or(group.len()));
                let meaning = marks::parse(meaning.trim());
                for word in words.split_whitespace() {
                    lexicon.add(&name, Key::of(word), &meaning, class.parse().ok());
                }
            }
        }
        lexicon
    }

    fn add(&mut self, name: &str, key: Key, meaning: &[Mark], role: Option<Role>) {
        let fresh = Symbol(self.symbols.len() as u16);
        let (symbol, members) = self.symbols.entry(name.into()).or_insert((fresh, Vec::new()));
        members.push(key);
        let (id, roles) = self.index.entry(key).or_insert_with(|| {
            self.words.push(Word::default());
            (WordId(self.words.len() as u16 - 1), Roles::default())
        });
        role.into_iter().for_each(|role| roles.add(role));
        let word = &mut self.words[usize::from(id.0)];
        word.sieve |= symbol.bit();
        word.senses.push((*symbol, meaning.to_vec()));
    }

    /// The symbol for a class or a word that a rule names. `taken` is false if it only looks at it.
    pub fn symbol(&mut self, name: &str, taken: bool) -> Symbol {
        if !self.symbols.contains_key(name) {
            assert!(name.len() == 1 || !name.starts_with('@'), "there is no class or phrase {name}");
            self.add(name, Key::of(name), &[], None);
        }
        let (symbol, members) = &self.symbols[name];
        for key in members.iter().filter(|_| taken) {
            if let Some((_, roles)) = self.index.get_mut(key).filter(|(_, roles)| !roles.has(Role::Filler)) {
                roles.add(Role::Head);
            }
        }
        *symbol
    }

    pub fn find(&self, key: Key) -> (WordId, Roles) {
        self.index.get(&key).copied().unwrap_or(Self::UNKNOWN)
    }

    pub fn word(&self, id: WordId) -> &Word {
        &self.words[usize::from(id.0)]
    }
}

/// The lines of a table, each with the name it stands under. An indented line continues the name
/// above it, and `//` starts a comment line.
pub(super) fn entries(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let named = lines.scan("", |name, mut line| {
        if !line.starts_with(' ') {
            (*name, line) = line.split_once(':').unwrap_or_else(|| panic!("\"{line}\" has no name"));
        }
        Some((*name, line.trim()))
    });
    named.filter(|(_, line)| !line.is_empty())
}
