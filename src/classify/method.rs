use serde::{Deserialize, Serialize};
use strum::{Display, VariantArray};

#[derive(
    Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize, Display, VariantArray,
)]
#[serde(rename_all = "kebab-case")]
#[strum(serialize_all = "kebab-case")]
pub enum Method {
    Rocchio,
    RocchioDocuments,
    RocchioScores,
    Knn,
    KnnDocuments,
    KnnScores,
    Svm,
    /// Whichever of the others does best in validation.
    #[default]
    Auto,
}

/// Methods that share one fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Family {
    Rocchio,
    Knn,
    Svm,
}

/// Where the temporal adjustment factor is applied.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Adjustment {
    None,
    InDocuments,
    InScores,
}

impl Method {
    /// Every method but [`Auto`](Self::Auto).
    pub fn classifiers() -> impl Iterator<Item = Self> {
        Self::VARIANTS.iter().copied().filter(|method| method.family().is_some())
    }

    pub fn family(self) -> Option<Family> {
        match self {
            Self::Rocchio | Self::RocchioDocuments | Self::RocchioScores => Some(Family::Rocchio),
            Self::Knn | Self::KnnDocuments | Self::KnnScores => Some(Family::Knn),
            Self::Svm => Some(Family::Svm),
            Self::Auto => None,
        }
    }

    pub fn adjustment(self) -> Adjustment {
        match self {
            Self::RocchioDocuments | Self::KnnDocuments => Adjustment::InDocuments,
            Self::RocchioScores | Self::KnnScores => Adjustment::InScores,
            Self::Rocchio | Self::Knn | Self::Svm | Self::Auto => Adjustment::None,
        }
    }

    pub fn title(self) -> &'static str {
        match self {
            Self::Rocchio => "Rocchio",
            Self::RocchioDocuments => "Rocchio, factor in documents",
            Self::RocchioScores => "Rocchio, factor in scores",
            Self::Knn => "KNN",
            Self::KnnDocuments => "KNN, factor in documents",
            Self::KnnScores => "KNN, factor in scores",
            Self::Svm => "Linear SVM",
            Self::Auto => "Best by validation",
        }
    }
}

/// A method with its number of neighbours, if it has one.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Candidate {
    pub method: Method,
    pub k: Option<usize>,
}

impl Candidate {
    pub fn title(self) -> String {
        let title = self.method.title();
        self.k.map_or(title.into(), |k| format!("{title} (k = {k})"))
    }
}
