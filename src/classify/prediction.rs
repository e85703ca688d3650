use std::cmp::Reverse;

use serde::{Deserialize, Serialize};

use crate::collection::ClassId;

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Prediction {
    pub class: ClassId,
    pub runner_up: Option<ClassId>,
    /// The three highest scores. With fewer classes, the last is repeated.
    pub scores: [f32; 3],
}

impl Prediction {
    /// The model knew nothing of the document, and gave the largest class.
    pub fn is_blind(self) -> bool {
        self.scores == [0.0; 3]
    }
}

/// Turns scores into predictions. Ties go to the larger class.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Ranking {
    sizes: Vec<u32>,
    /// The classes that have training documents, the largest first.
    known: Vec<ClassId>,
}

impl Ranking {
    /// From the training documents of each class.
    pub fn new(sizes: Vec<u32>) -> Self {
        let mut known: Vec<ClassId> =
            (0..).map(ClassId).zip(&sizes).filter(|&(_, &size)| size > 0).map(|(class, _)| class).collect();
        known.sort_by_key(|class| Reverse(sizes[class.index()]));
        Self { sizes, known }
    }

    pub fn classes(&self) -> usize {
        self.sizes.len()
    }

    pub fn known_classes(&self) -> usize {
        self.known.len()
    }

    /// A class's share of the training documents.
    pub fn share(&self, class: ClassId) -> f32 {
        self.sizes[class.index()] as f32 / self.sizes.iter().sum::<u32>() as f32
    }

    pub fn decide(&self, scores: &[f32]) -> Prediction {
        let score = |class: ClassId| scores[class.index()];
        let best_but = |taken: &[ClassId]| {
            let others = self.known.iter().copied().filter(|class| !taken.contains(class));
            others.reduce(|best, other| if score(other) > score(best) { other } else { best })
        };
        let class = best_but(&[]).expect("there are training documents");
        let runner_up = best_but(&[class]);
        let second = runner_up.unwrap_or(class);
        let third = best_but(&[class, second]).unwrap_or(second);
        Prediction { class, runner_up, scores: [class, second, third].map(score) }
    }
}
