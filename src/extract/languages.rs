//! The languages that have tables. Each is a folder beside this file and a line below.

use std::sync::LazyLock;

use super::tag::{Grammar, entries};
use crate::text::Language;

pub(super) struct Tables {
    pub grammar: Grammar,
    /// The customary order of a numeric date.
    pub day_first: bool,
}

fn numeric_rules() -> &'static str {
    include_str!("numeric.txt")
}

macro_rules! register {
    ($($language:ident: $folder:literal, day_first: $day_first:literal;)*) => {
        /// The languages whose words are read. In any other, only dates in figures are.
        pub const LANGUAGES: &[Language] = &[$(Language::$language),*];

        const QUERY_TABLES: &[&str] = &[$(include_str!(concat!($folder, "/query.txt"))),*];

        pub(super) fn tables(language: Language) -> &'static Tables {
            match language {
                $(Language::$language => {
                    static TABLES: LazyLock<Tables> = LazyLock::new(|| {
                        let lexicon = include_str!(concat!($folder, "/lexicon.txt"));
                        let grammar = include_str!(concat!($folder, "/grammar.txt"));
                        Tables { grammar: Grammar::compile(lexicon, &[numeric_rules(), grammar]), day_first: $day_first }
                    });
                    &TABLES
                })*
                _ => &NUMERIC_ONLY,
            }
        }
    };
}

register! {
    English: "en", day_first: false;
    Spanish: "es", day_first: true;
    Portuguese: "pt", day_first: true;
}

static NUMERIC_ONLY: LazyLock<Tables> =
    LazyLock::new(|| Tables { grammar: Grammar::compile("", &[numeric_rules()]), day_first: true });

pub fn supports(language: Language) -> bool {
    LANGUAGES.contains(&language)
}

/// The phrases under one name in every language's `query.txt`. A query is too short to tell its language.
pub fn query_phrases(name: &str) -> impl Iterator<Item = &'static str> {
    let lines = QUERY_TABLES.iter().copied().flat_map(entries).filter(move |&(other, _)| other == name);
    lines.flat_map(|(_, phrases)| phrases.split("; "))
}
