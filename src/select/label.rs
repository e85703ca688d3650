use serde::{Deserialize, Serialize};

use crate::collection::ClassId;

/// What a classifier says of one document.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Label {
    pub class: ClassId,
    /// The chance that the class is right, from 0 to 1.
    pub confidence: f32,
    /// The second choice, with the chance that it is right. `None` when only one class was learned.
    pub runner_up: Option<(ClassId, f32)>,
    /// False when the document shares no word with the training documents. Its class is then a
    /// guess from parts of its words, or else the largest class, with that class's share as its confidence.
    pub has_known_words: bool,
}
