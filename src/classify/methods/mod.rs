//! The classifiers. One that works on terms is a file here with a `score`, and a line in the table.

use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

use super::on_terms::Scorer;

macro_rules! methods {
    ($($method:ident: $title:literal, $family:ident, $adjustment:ident $(, $file:ident)?;)*) => {
        $($(mod $file;)?)*

        #[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord)]
        #[derive(Serialize, Deserialize, Display, VariantArray)]
        #[serde(rename_all = "kebab-case")]
        #[strum(serialize_all = "kebab-case")]
        pub enum Method {
            $($method,)*
            /// Chosen among the others, and tuned, by validation.
            #[default]
            Auto,
        }

        impl Method {
            fn facts(self) -> (&'static str, Self, Adjustment) {
                match self {
                    $(Self::$method => ($title, Self::$family, Adjustment::$adjustment),)*
                    Self::Auto => ("Best by validation", Self::Auto, Adjustment::None),
                }
            }

            pub(super) fn scorer(self) -> Option<Scorer> {
                match self.family() {
                    $($(Self::$method => Some($file::score),)?)*
                    _ => None,
                }
            }
        }
    };
}

// Title, family, use of time and file. Saved models know a method by its place, so new ones go last.
methods! {
    Rocchio: "Rocchio", Rocchio, None, rocchio;
    RocchioDocuments: "Rocchio, factor in documents", Rocchio, InDocuments;
    RocchioScores: "Rocchio, factor in scores", Rocchio, InScores;
    Knn: "KNN", Knn, None, knn;
    KnnDocuments: "KNN, factor in documents", Knn, InDocuments;
    KnnScores: "KNN, factor in scores", Knn, InScores;
    Svm: "Linear SVM", Svm, None, svm;
    RichSvm: "Rich SVM", RichSvm, None;
    TemporalSvm: "Temporal SVM", TemporalSvm, InKernel;
}

/// How a method takes time into account.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    None,
    InDocuments,
    InScores,
    InKernel,
}

impl Method {
    /// Every method but [`Auto`](Self::Auto).
    pub fn classifiers() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|&method| method != Self::Auto)
    }

    pub fn title(self) -> &'static str {
        self.facts().0
    }

    /// The first of the methods with which it shares one fit.
    pub fn family(self) -> Self {
        self.facts().1
    }

    pub fn adjustment(self) -> Adjustment {
        self.facts().2
    }

    pub fn uses_factor(self) -> bool {
        matches!(self.adjustment(), Adjustment::InDocuments | Adjustment::InScores)
    }

    /// Whether it sees word pairs and character n-grams, and not only terms.
    pub fn is_rich(self) -> bool {
        matches!(self, Self::RichSvm | Self::TemporalSvm)
    }

    /// Whether a rich SVM is fitted for it, which takes far more time and memory than the others.
    pub fn is_costly(self) -> bool {
        self.is_rich() || self == Self::Auto
    }
}
