//! A random sample of the unreviewed labels, which the user labels blind.
//!
//! Documents that are reviewed later leave the population and the sample alike, so what is left of
//! the sample stays a random one.

use serde::{Deserialize, Serialize};

use super::{Desk, Standing};
use crate::collection::{ClassId, DocumentId};
use crate::drift::{Era, Eras};
use crate::review::{Agreement, Estimate, ShareEvidence};

/// With fewer sampled documents than about this, a period's interval says little.
const SAMPLED_PER_ERA: usize = 50;

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditReport {
    /// The unreviewed documents, for which the sample speaks.
    pub population: usize,
    pub agreement: Agreement,
    pub eras: Vec<Era>,
    /// Among all documents that came with no label, largest first.
    pub shares: Vec<AuditedShares>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct AuditedShares {
    pub class: ClassId,
    pub overall: Share,
    pub by_era: Vec<Share>,
}

#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Share {
    pub as_labelled: f64,
    pub corrected: Estimate,
}

impl Desk<'_> {
    /// The documents of the sample that are still to be labelled, in their random order.
    pub fn audit_queue(&self) -> Vec<DocumentId> {
        let audit = &self.review.audit;
        let missing = audit.size.saturating_sub(self.audited.len());
        if missing == 0 {
            return Vec::new();
        }
        let unseen = self.open().filter(|standing| standing.by_user().is_none());
        let mut lots: Vec<(u64, DocumentId)> = unseen
            .map(|standing| {
                (self.target.row_keys()[standing.document as usize].lot(audit.seed), standing.document)
            })
            .collect();
        lots.sort_unstable();
        lots.into_iter().take(missing).map(|(_, document)| document).collect()
    }

    /// `None` until the whole sample is labelled: one who stops when the figures look good biases them.
    pub fn audit(&self) -> Option<AuditReport> {
        if self.audited.is_empty()
            || self.labelling.is_none()
            || self.lacks_predictions()
            || !self.audit_queue().is_empty()
        {
            return None;
        }
        let unreviewed = self.open().filter(|standing| standing.corrected.is_none());
        let pairs: Vec<(ClassId, ClassId)> = unreviewed
            .clone()
            .filter_map(|standing| Some((standing.audited?, standing.predicted?.class)))
            .collect();
        let (agreement, population) = (Agreement::new(&pairs)?, unreviewed.count());

        let documents: Vec<DocumentId> = self.open().map(|standing| standing.document).collect();
        let size = documents.len().div_ceil((pairs.len() / SAMPLED_PER_ERA).max(1));
        let eras = Eras::cut(
            &self.target.dataset,
            &documents,
            self.target.natural_unit,
            size.saturating_sub(1).max(1),
            1,
        );
        let by_era: Vec<Vec<Share>> = (0..eras.count())
            .map(|era| self.shares(eras.documents(era).map(|document| self.standing(document))))
            .collect();
        let shares = (0..).map(ClassId).zip(self.shares(self.open())).map(|(class, overall)| AuditedShares {
            class,
            overall,
            by_era: by_era.iter().map(|shares| shares[class.index()]).collect(),
        });
        let mut shares: Vec<AuditedShares> = shares
            .filter(|shares| shares.overall.as_labelled + shares.overall.corrected.value > 0.0)
            .collect();
        shares.sort_by(|one, other| other.overall.corrected.value.total_cmp(&one.overall.corrected.value));
        Some(AuditReport { population, agreement, eras: eras.all(), shares })
    }

    /// For each class.
    fn shares(&self, documents: impl Iterator<Item = Standing>) -> Vec<Share> {
        let mut all = ShareEvidence::default();
        let mut classes = vec![all; self.classes.names.len()];
        for standing in documents {
            let Some(class) = standing.corrected.or(standing.predicted.map(|label| label.class)) else {
                continue;
            };
            all.documents += 1;
            classes[class.index()].labelled += 1;
            if standing.corrected.is_none() {
                all.unreviewed += 1;
                all.sampled += usize::from(standing.audited.is_some());
                if let Some(answer) = standing.audited.filter(|&answer| answer != class) {
                    classes[answer.index()].missed += 1;
                    classes[class.index()].intruding += 1;
                }
            }
        }
        let shares = classes.into_iter().map(|ShareEvidence { labelled, missed, intruding, .. }| {
            let evidence = ShareEvidence { labelled, missed, intruding, ..all };
            Share { as_labelled: evidence.as_labelled(), corrected: evidence.corrected() }
        });
        shares.collect()
    }
}
