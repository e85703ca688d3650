use serde::{Deserialize, Serialize};

use super::{Adjustment, Method};

/// What is made of the measured factor.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum Shape {
    /// Raised to a power: zero makes it flat, and one leaves it as measured.
    Power(f32),
    /// Raised to each term's own power.
    PerTerm,
}

impl Shape {
    pub const MEASURED: Self = Self::Power(1.0);
}

/// A method with its parameters.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Candidate {
    pub method: Method,
    /// The number of neighbours, where they vote.
    pub k: Option<usize>,
    pub factor: Shape,
    /// C of a rich SVM.
    pub cost: f64,
    /// The weight with which KNN's shares of the vote are added to a rich SVM's scores.
    pub votes: f32,
}

impl Candidate {
    /// With the parameters that serve most collections.
    pub fn of(method: Method) -> Self {
        Self {
            method,
            k: None,
            factor: Shape::MEASURED,
            cost: if method.is_rich() { 0.2 } else { 1.0 },
            votes: 0.0,
        }
    }

    /// The part of it that works on the training documents' terms, and the weight of its scores.
    pub fn on_terms(self) -> Option<(Self, f32)> {
        if !self.method.is_rich() {
            return Some((self, 1.0));
        }
        let method =
            if self.method.adjustment() == Adjustment::None { Method::Knn } else { Method::KnnScores };
        (self.votes > 0.0).then(|| (Self { k: self.k, factor: self.factor, ..Self::of(method) }, self.votes))
    }

    pub fn title(self) -> String {
        let cost = self.method.is_rich().then(|| format!("C = {}", self.cost));
        let factor = match self.factor {
            Shape::MEASURED => None,
            Shape::Power(0.0) => Some("flat factor".into()),
            Shape::Power(power) => Some(format!("factor to the power {power}")),
            Shape::PerTerm => Some("a factor for each term".into()),
        };
        let parameters: Vec<String> =
            [cost, self.k.map(|k| format!("k = {k}")), factor].into_iter().flatten().collect();
        let title =
            format!("{}{}", self.method.title(), if self.votes > 0.0 { " with KNN’s votes" } else { "" });
        if parameters.is_empty() { title } else { format!("{title} ({})", parameters.join(", ")) }
    }
}
