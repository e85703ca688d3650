//! A language's words, each in one or more classes.

use std::str::FromStr;

use foldhash::HashMap;
use strum::EnumString;

use super::key::Key;
use super::marks::{self, Mark};
use super::pattern::Digits;
use crate::extract::Direction;

/// The term for any word that the tables do not list.
const OTHER_WORD: &str = "…";
/// Longer runs of digits are all alike to the rules.
const DIGIT_WIDTHS: usize = 7;

/// A word, or all the numbers that no rule tells apart.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct WordId(u16);

impl WordId {
    pub const OTHER_WORD: Self = Self(0);
    pub const OTHER_MARK: Self = Self(1);

    pub fn index(self) -> usize {
        self.0.into()
    }
}

/// The classes that the tagger itself knows by name. Every language may fill them.
#[derive(Clone, Copy, Debug, PartialEq, EnumString)]
#[strum(serialize_all = "kebab-case")]
pub(super) enum Role {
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
    /// The date after it is a limit, which usually lies ahead: "until".
    Until,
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

pub(super) struct Lexicon {
    index: HashMap<Key, (WordId, Roles)>,
    /// By word: what it means in each class that gives it a meaning.
    senses: Vec<Vec<(&'static str, Vec<Mark>)>>,
    classes: HashMap<&'static str, Vec<WordId>>,
    /// The values at which some rule's range of numbers starts or stops, ascending.
    thresholds: Vec<u32>,
    /// Verb endings, in the order in which they are tried.
    pub endings: Vec<(&'static str, Direction)>,
}

impl Lexicon {
    /// Reads entries of the form `class: word word {marks}; word {marks}`.
    pub fn parse(table: &'static str) -> Self {
        let mut lexicon = Self {
            index: HashMap::default(),
            senses: vec![Vec::new(); 2],
            classes: HashMap::default(),
            thresholds: vec![0],
            endings: Vec::new(),
        };
        for (class, line) in entries(table) {
            if let Some(tense) = class.strip_suffix("-ending") {
                let tense = Direction::from_str(tense).expect("an ending is past, present or future");
                lexicon.endings.extend(line.split_whitespace().map(|ending| (ending, tense)));
                continue;
            }
            for group in line.split("; ") {
                let (words, meaning) = group.split_at(group.find('{').unwrap_or(group.len()));
                let meaning = marks::parse(meaning.trim());
                for word in words.split_whitespace() {
                    let id = lexicon.add(word, class.parse().ok());
                    lexicon.classes.entry(class).or_default().push(id);
                    if !meaning.is_empty() {
                        lexicon.senses[id.index()].push((class, meaning.clone()));
                    }
                }
            }
        }
        lexicon
    }

    fn add(&mut self, word: &str, role: Option<Role>) -> WordId {
        let (id, roles) = self.index.entry(Key::of(word)).or_insert_with(|| {
            self.senses.push(Vec::new());
            (WordId(self.senses.len() as u16 - 1), Roles::default())
        });
        role.into_iter().for_each(|role| roles.add(role));
        *id
    }

    /// Makes room for a term that a rule names. All must be admitted before any is looked up.
    pub fn admit(&mut self, term: &str) {
        if let Some(digits) = Digits::parse(term) {
            self.thresholds.extend([*digits.value.start(), digits.value.end() + 1]);
            self.thresholds.sort_unstable();
            self.thresholds.dedup();
        } else if class_name(term).is_none() && term != OTHER_WORD {
            self.add(term, None);
        }
    }

    /// The words that a term of a rule stands for.
    pub fn members(&self, term: &str) -> Vec<WordId> {
        if let Some(digits) = Digits::parse(term) {
            let values = self.thresholds.iter().filter(|value| digits.value.contains(value));
            return values
                .flat_map(|&value| digits.width.clone().map(move |width| self.number(value, width)))
                .collect();
        }
        match class_name(term) {
            Some(class) => {
                self.classes.get(class).unwrap_or_else(|| panic!("there is no class {term}")).clone()
            }
            None if term == OTHER_WORD => vec![WordId::OTHER_WORD],
            None => self.find(Key::of(term)).map(|(id, _)| id).into_iter().collect(),
        }
    }

    pub fn words(&self) -> impl Iterator<Item = WordId> + use<> {
        (0..(self.senses.len() + self.thresholds.len() * DIGIT_WIDTHS) as u16).map(WordId)
    }

    pub fn find(&self, key: Key) -> Option<(WordId, Roles)> {
        self.index.get(&key).copied()
    }

    pub fn number(&self, value: u32, width: usize) -> WordId {
        let band = self.thresholds.partition_point(|&threshold| threshold <= value) - 1;
        WordId((self.senses.len() + band * DIGIT_WIDTHS + width.min(DIGIT_WIDTHS) - 1) as u16)
    }

    /// What a word means when taken by these terms. Named by itself, it means nothing.
    pub fn meaning(&self, word: WordId, terms: &str) -> &[Mark] {
        let is_named = |class: &str| {
            terms
                .as_bytes()
                .split(|&byte| byte == b'|')
                .any(|term| term.strip_prefix(b"@") == Some(class.as_bytes()))
        };
        self.senses[word.index()].iter().find(|(class, _)| is_named(class)).map_or(&[], |(_, marks)| marks)
    }
}

fn class_name(term: &str) -> Option<&str> {
    term.strip_prefix('@').filter(|name| !name.is_empty())
}

/// The lines of a table, each with the name it stands under. An indented line continues the name
/// above it, and `//` starts a comment line.
pub(in crate::extract) fn entries(table: &str) -> impl Iterator<Item = (&str, &str)> {
    let lines = table.lines().filter(|line| !line.trim().is_empty() && !line.trim_start().starts_with("//"));
    let named = lines.scan("", |name, mut line| {
        if !line.starts_with(' ') {
            (*name, line) = line.split_once(':').unwrap_or_else(|| panic!("\"{line}\" has no name"));
        }
        Some((*name, line.trim()))
    });
    named.filter(|(_, line)| !line.is_empty())
}
