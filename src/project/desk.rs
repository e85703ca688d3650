//! The documents to label, with all that the file, the classifier and the user say of each.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use strum::{Display, IntoStaticStr};
use xxhash_rust::xxh3::xxh3_64_with_seed;

use super::amendments::Effect;
use super::{Collection, DocumentView, Labelling};
use crate::collection::{ClassId, DocumentId};
use crate::review::{ClassNames, Ledger, Review, RowKey};
use crate::select::{CoveragePoint, Label};

/// Who gave a row its final label.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Display, IntoStaticStr)]
#[strum(serialize_all = "kebab-case")]
pub enum LabelOrigin {
    Given,
    /// The user set or confirmed it.
    Corrected,
    Predicted,
    /// The user left the row out of the collection, and it has no label.
    Excluded,
}

/// Groups of the documents to label. The first three part them.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub enum Stage {
    Accepted,
    Waiting,
    Reviewed,
    NoKnownWord,
}

#[derive(Clone, Copy, Debug)]
pub struct Standing {
    pub document: DocumentId,
    pub given: Option<ClassId>,
    /// Whether the user has put that in the place of the file's.
    pub is_relabelled: bool,
    pub predicted: Option<Label>,
    pub corrected: Option<ClassId>,
    pub audited: Option<ClassId>,
}

impl Standing {
    pub fn by_user(&self) -> Option<ClassId> {
        self.corrected.or(self.audited)
    }

    pub fn outcome(&self) -> Option<(ClassId, LabelOrigin)> {
        match (self.by_user(), self.given) {
            (Some(class), given) if given != Some(class) => Some((class, LabelOrigin::Corrected)),
            (_, Some(class)) if self.is_relabelled => Some((class, LabelOrigin::Corrected)),
            (_, Some(class)) => Some((class, LabelOrigin::Given)),
            _ => Some((self.predicted?.class, LabelOrigin::Predicted)),
        }
    }
}

pub struct Desk<'a> {
    /// The one that is learned from.
    pub collection: &'a Collection,
    /// That, or the second file.
    pub target: &'a Collection,
    pub labelling: Option<&'a Labelling>,
    pub review: &'a Review,
    pub classes: ClassNames,
    /// The point of the coverage curve down to which labels are accepted unseen.
    pub accepted: Option<CoveragePoint>,
    /// The user's labels in the collection, and in the target.
    pub(super) mended: BTreeMap<DocumentId, ClassId>,
    pub(super) corrected: BTreeMap<DocumentId, ClassId>,
    pub(super) audited: BTreeMap<DocumentId, ClassId>,
}

impl<'a> Desk<'a> {
    /// The labelling must be of the target.
    pub fn new(
        collection: &'a Collection,
        target: &'a Collection,
        labelling: Option<&'a Labelling>,
        review: &'a Review,
    ) -> Self {
        let report = labelling.map(|labelling| &labelling.report);
        let mut classes = ClassNames::new(report.map_or(&collection.classes, |report| &report.classes));
        for amendment in collection.shelf.amendments.iter().rev() {
            if let Effect::Merge { labels, into } = &amendment.effect {
                labels.iter().for_each(|label| classes.redirect(label, into));
            }
        }
        let mut placed = |ledger: &Ledger, rows: &Collection| -> BTreeMap<DocumentId, ClassId> {
            if ledger.decisions().is_empty() {
                return BTreeMap::new();
            }
            let decided = (0..)
                .zip(rows.row_keys())
                .filter_map(|(document, row)| Some((document, ledger.decisions().get(row)?)));
            decided.map(|(document, decision)| (document, classes.find_or_coin(&decision.label))).collect()
        };
        let (mended, corrected) =
            (placed(&review.corrections, collection), placed(&review.corrections, target));
        let audited = placed(&review.audit.answers, target);
        let accepted = report
            .and_then(|report| report.coverage.iter().rfind(|point| point.accuracy >= review.wanted_accuracy))
            .copied();
        Self { collection, target, labelling, review, classes, accepted, mended, corrected, audited }
    }

    pub fn has_second_file(&self) -> bool {
        !std::ptr::eq(self.collection, self.target)
    }

    pub fn standing(&self, document: DocumentId) -> Standing {
        let predicted = |labelling: &Labelling| {
            Some(labelling.labels[labelling.documents.binary_search(&document).ok()?])
        };
        Standing {
            document,
            given: self.given(document),
            is_relabelled: self.target.is_relabelled(document),
            predicted: self.labelling.and_then(predicted),
            corrected: self.corrected.get(&document).copied(),
            audited: self.audited.get(&document).copied(),
        }
    }

    fn given(&self, document: DocumentId) -> Option<ClassId> {
        self.target.dataset.class(document).filter(|_| !self.has_second_file())
    }

    /// The documents that came with no label.
    pub fn open(&self) -> impl Iterator<Item = Standing> + Clone {
        let documents = self.target.dataset.documents().filter(|&document| self.given(document).is_none());
        documents.map(|document| self.standing(document))
    }

    pub fn is_in(&self, stage: Stage, standing: &Standing) -> bool {
        let is_confident = standing
            .predicted
            .zip(self.accepted)
            .is_some_and(|(label, point)| label.has_known_words && label.confidence >= point.threshold);
        match stage {
            Stage::Reviewed => standing.corrected.is_some(),
            _ if standing.corrected.is_some() => false,
            Stage::Accepted => is_confident,
            Stage::Waiting => !is_confident,
            Stage::NoKnownWord => standing.predicted.is_some_and(|label| !label.has_known_words),
        }
    }

    /// Whether some document has no label though a classifier could give it one.
    pub fn lacks_predictions(&self) -> bool {
        self.open().any(|standing| standing.corrected.is_none() && standing.predicted.is_none())
            && self.can_learn()
    }

    /// Adds what the classifier and the user say to a view of one of the target's documents.
    pub fn describe(&self, view: &mut DocumentView) {
        let standing = self.standing(view.document);
        (view.class, view.label, view.corrected) = (standing.given, standing.predicted, standing.by_user());
    }
}

impl Collection {
    pub fn row_keys(&self) -> &[RowKey] {
        self.row_keys.get_or_init(|| {
            let (mut keys, mut copies) = (Vec::new(), foldhash::HashMap::<u64, u32>::default());
            self.visit(&self.dataset.documents().collect::<Vec<_>>(), |_, source, record| {
                let cells =
                    (0..self.sources[source].file.table.columns.len()).map(|column| record.cell(column));
                let hash = cells.fold(0, |hash, cell| xxh3_64_with_seed(cell.as_bytes(), hash));
                keys.push(RowKey::new(hash, *copies.entry(hash).and_modify(|seen| *seen += 1).or_default()));
            });
            keys
        })
    }

    pub(super) fn document_of(&self, row: RowKey) -> Option<DocumentId> {
        self.row_keys().iter().position(|&other| other == row).map(|document| document as DocumentId)
    }
}
