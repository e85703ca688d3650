//! Given labels that are probably wrong.

use serde::{Deserialize, Serialize};

use super::{Desk, DocumentView};
use crate::classify::{Prediction, Ranking};
use crate::collection::{ClassId, DocumentId};
use crate::review::RowKey;
use crate::select::Calibration;

/// A label is suspect when a model that never saw it is this confident of another.
const SUSPECT_FROM: f32 = 0.75;
const MOST_LISTED: usize = 1_000;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspects {
    /// The labelled documents, each judged by a model trained without it.
    pub checked: usize,
    /// Those whose label is suspect and that the user has not yet decided on.
    pub found: usize,
    /// The surest first, up to a thousand.
    pub listed: Vec<Suspect>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Suspect {
    pub row: RowKey,
    pub document: DocumentView,
    pub given: String,
    pub suggested: String,
    pub confidence: f32,
}

impl Desk<'_> {
    /// From an out-of-sample prediction for each of the collection's examples.
    pub fn suspects(&self, predictions: &[(DocumentId, Prediction)]) -> Suspects {
        let (collection, dataset) = (self.collection, &self.collection.dataset);
        let ranking = Ranking::new(dataset.class_sizes(predictions.iter().map(|&(document, _)| document)));
        let calibration = Calibration::fit(
            predictions.iter().map(|&(document, prediction)| (prediction, dataset.gold(document))),
        );
        let disputed = predictions.iter().filter(|&&(document, prediction)| {
            prediction.class != dataset.gold(document)
                && !prediction.is_blind()
                && !self.mended.contains_key(&document)
        });
        let mut found: Vec<_> = disputed
            .map(|&(document, prediction)| (document, calibration.label(prediction, &ranking, true)))
            .collect();
        found.retain(|(_, label)| label.confidence >= SUSPECT_FROM);
        found.sort_by(|one, other| other.1.confidence.total_cmp(&one.1.confidence).then(one.0.cmp(&other.0)));

        let shown = &found[..found.len().min(MOST_LISTED)];
        let documents: Vec<DocumentId> = shown.iter().map(|&(document, _)| document).collect();
        let views = collection.views_in_order(&documents);
        let name = |class: ClassId| collection.classes[class.index()].clone();
        let listed = shown.iter().zip(views).map(|(&(document, label), view)| Suspect {
            row: collection.row_keys()[document as usize],
            document: view,
            given: name(dataset.gold(document)),
            suggested: name(label.class),
            confidence: label.confidence,
        });
        Suspects { checked: predictions.len(), found: found.len(), listed: listed.collect() }
    }
}
