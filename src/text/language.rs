use std::sync::LazyLock;

use foldhash::HashMap;
use rust_stemmers::{Algorithm, Stemmer};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use whatlang::Lang;

use super::{fold, for_each_word};

/// Declares each language once: its name, its ISO 639-1 code and its name in whatlang.
macro_rules! languages {
    ($($name:ident $code:literal $detected:ident,)*) => {
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, Display, VariantArray)]
        #[serde(rename_all = "lowercase")]
        pub enum Language {
            $($name,)*
            /// Any other language: words are neither dropped nor stemmed.
            Other,
        }

        impl Language {
            pub fn code(self) -> &'static str {
                match self {
                    $(Self::$name => $code,)*
                    Self::Other => "other",
                }
            }

            pub(super) fn stemmer(self) -> Option<Stemmer> {
                match self {
                    $(Self::$name => Some(Stemmer::create(Algorithm::$name)),)*
                    Self::Other => None,
                }
            }

            fn from_detected(language: Lang) -> Self {
                match language {
                    $(Lang::$detected => Self::$name,)*
                    _ => Self::Other,
                }
            }
        }
    };
}

languages! {
    English "en" Eng,
    Spanish "es" Spa,
    Portuguese "pt" Por,
    French "fr" Fra,
    German "de" Deu,
    Italian "it" Ita,
    Dutch "nl" Nld,
    Swedish "sv" Swe,
    Danish "da" Dan,
    Norwegian "no" Nob,
    Finnish "fi" Fin,
    Russian "ru" Rus,
}

impl Language {
    pub(super) fn stop_words(self) -> &'static [&'static str] {
        stop_words::lookup(self.code()).unwrap_or_default()
    }

    /// The language that most ballots name. Short texts share a ballot, since a title alone is too
    /// little to go on. With no sure ballot the stop words decide, and with none of those it is English.
    pub fn detect(texts: &[String]) -> Self {
        const BALLOT_CHARACTERS: usize = 600;
        const BALLOTS: usize = 25;
        let (mut sure, mut by_stop_words) = (Votes::default(), Votes::default());
        for voters in texts.chunks(texts.len().div_ceil(BALLOTS).max(8)) {
            let share = BALLOT_CHARACTERS.div_ceil(voters.len().min(4));
            let characters = voters.iter().flat_map(|text| text.chars().take(share).chain([' ']));
            let ballot: String = characters.take(BALLOT_CHARACTERS).collect();
            if let Some(found) = whatlang::detect(&ballot).filter(whatlang::Info::is_reliable) {
                sure.0[Self::from_detected(found.lang()) as usize] += 1;
            }
            by_stop_words.add_stop_words(&ballot);
        }
        sure.leaders().chain(by_stop_words.leaders()).next().unwrap_or(Self::English)
    }

    /// From a code such as "pt-BR" or "spa", or a name in English or in the language itself.
    pub fn named(name: &str) -> Option<Self> {
        let name = fold(name.trim().split(['-', '_']).next()?);
        if name.is_empty() {
            return None;
        }
        let is_named = |language: &&Lang| {
            [language.code(), language.eng_name(), language.name()].iter().any(|known| fold(known) == name)
        };
        let by_code = Self::VARIANTS.iter().copied().find(|language| language.code() == name);
        by_code.or_else(|| Lang::all().iter().find(is_named).copied().map(Self::from_detected))
    }
}

/// A count for each language.
#[derive(Default)]
pub struct Votes([u32; Language::VARIANTS.len()]);

/// For each stop word, a bit for each language that has it.
static STOP_WORDS: LazyLock<HashMap<&str, u32>> = LazyLock::new(|| {
    let mut languages: HashMap<&str, u32> = HashMap::default();
    for &language in Language::VARIANTS {
        language
            .stop_words()
            .iter()
            .for_each(|word| *languages.entry(word).or_default() |= 1 << language as u32);
    }
    languages
});

impl Votes {
    /// Each stop word votes for the languages that have it. This is rough, and fast enough for every document.
    pub fn add_stop_words(&mut self, text: &str) {
        for_each_word(text, |word| {
            if let Some(languages) = STOP_WORDS.get(word) {
                self.0.iter_mut().zip(0..).for_each(|(votes, language)| *votes += languages >> language & 1);
            }
        });
    }

    pub fn of(&self, language: Language) -> u32 {
        self.0[language as usize]
    }

    /// The languages that share the most votes, if there are any votes.
    pub fn leaders(&self) -> impl Iterator<Item = Language> {
        let most = self.0.iter().copied().max().unwrap_or(0).max(1);
        Language::VARIANTS.iter().copied().filter(move |&language| self.of(language) == most)
    }
}
