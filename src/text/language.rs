use rust_stemmers::{Algorithm, Stemmer};
use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};
use whatlang::Lang;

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

    /// The language that most ballots name. Short texts share a ballot, since a title alone is
    /// too little to go on.
    pub fn detect(texts: &[String]) -> Self {
        const BALLOT_CHARACTERS: usize = 600;
        const BALLOTS: usize = 25;
        let mut votes = vec![0; Self::VARIANTS.len()];
        for voters in texts.chunks(texts.len().div_ceil(BALLOTS).max(8)) {
            let share = BALLOT_CHARACTERS.div_ceil(voters.len().min(4));
            let ballot: String = voters
                .iter()
                .flat_map(|text| text.chars().take(share).chain([' ']))
                .take(BALLOT_CHARACTERS)
                .collect();
            if let Some(language) = whatlang::detect_lang(&ballot) {
                votes[Self::from_detected(language) as usize] += 1;
            }
        }
        let winner = Self::VARIANTS.iter().max_by_key(|&&language| votes[language as usize]);
        winner.copied().unwrap_or(Self::Other)
    }
}
