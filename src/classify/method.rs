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
    /// The temporal SVM's features and class weights, without time.
    RichSvm,
    TemporalSvm,
    /// Chosen among the others, and tuned, by validation.
    #[default]
    Auto,
}

/// Methods that share one fit.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, VariantArray)]
pub enum Family {
    Rocchio,
    Knn,
    Svm,
    RichSvm,
    TemporalSvm,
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
        Self::VARIANTS.iter().copied().filter(|method| method.family().is_some())
    }

    pub fn family(self) -> Option<Family> {
        match self {
            Self::Rocchio | Self::RocchioDocuments | Self::RocchioScores => Some(Family::Rocchio),
            Self::Knn | Self::KnnDocuments | Self::KnnScores => Some(Family::Knn),
            Self::Svm => Some(Family::Svm),
            Self::RichSvm => Some(Family::RichSvm),
            Self::TemporalSvm => Some(Family::TemporalSvm),
            Self::Auto => None,
        }
    }

    pub fn adjustment(self) -> Adjustment {
        match self {
            Self::RocchioDocuments | Self::KnnDocuments => Adjustment::InDocuments,
            Self::RocchioScores | Self::KnnScores => Adjustment::InScores,
            Self::TemporalSvm => Adjustment::InKernel,
            Self::Rocchio | Self::Knn | Self::Svm | Self::RichSvm | Self::Auto => Adjustment::None,
        }
    }

    pub fn uses_factor(self) -> bool {
        matches!(self.adjustment(), Adjustment::InDocuments | Adjustment::InScores)
    }

    /// Whether it sees word pairs and character n-grams, and not only terms.
    pub fn is_rich(self) -> bool {
        matches!(self, Self::RichSvm | Self::TemporalSvm)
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
            Self::RichSvm => "Rich SVM",
            Self::TemporalSvm => "Temporal SVM",
            Self::Auto => "Best by validation",
        }
    }
}
