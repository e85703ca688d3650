//! How texts became features, in the words of both methods paragraphs.

use crate::text::{Language, TextOptions, Weighting};
use crate::time::Unit;

/// What the temporal SVM adds to [`rich_features`].
pub(super) const TIME_FEATURES: &str =
    "copies of the words in overlapping windows of time, and the date itself";

fn with(is_used: bool) -> &'static str {
    if is_used { "with" } else { "without" }
}

/// The paper's representation, as a sentence.
pub(super) fn term_features(
    language: Language,
    text: TextOptions,
    weighting: Weighting,
    unit: Unit,
) -> String {
    format!(
        "Words were read as {language}, {} stop words and {} stemming, and weighted by {}. Time was counted in {unit}s.",
        with(!text.drop_stop_words),
        with(text.stem),
        if weighting == Weighting::Tf { "their counts" } else { "TF-IDF" },
    )
}

pub(super) fn rich_features(text: TextOptions) -> String {
    format!("terms {} stemming, words, punctuation, word pairs and character 4-grams", with(text.stem))
}
