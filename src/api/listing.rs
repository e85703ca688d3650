//! Pages of documents.

use super::{Host, Session};
use crate::collection::{ClassId, DocumentId};
use crate::error::{Error, Result};
use crate::project::{Collection, DocumentPage, Scope, Selection};

/// A document, with the class predicted for it and the confidence, if it has them.
type Match = (DocumentId, Option<ClassId>, Option<f32>);

impl<H: Host> Session<H> {
    pub fn documents(&self, selection: &Selection, offset: usize, limit: usize) -> Result<DocumentPage> {
        let project = self.project()?;
        let collection = &project.collection;
        let admits = |document| selection.admits(collection, document, collection.dataset.class(document));
        Ok(match selection.scope {
            Scope::Tested { method, predicted } => {
                let answers =
                    project.evaluation.borrow().as_ref().ok_or(Error::StaleResults)?.borrow().answers(method);
                let matches = answers.into_iter().filter(|&(document, answer)| {
                    admits(document) && predicted.is_none_or(|class| class == answer)
                });
                page(
                    collection,
                    matches.map(|(document, answer)| (document, Some(answer), None)),
                    offset,
                    limit,
                )
            }
            Scope::Labelled => {
                let labelling = project.labelling.borrow();
                let labelling = labelling.as_ref().ok_or(Error::StaleResults)?;
                let labelled = labelling
                    .documents
                    .iter()
                    .zip(&labelling.labels)
                    .map(|(&document, label)| (document, Some(label.class), Some(label.confidence)));
                page(
                    &labelling.target,
                    labelled
                        .filter(|&(document, class, _)| selection.admits(&labelling.target, document, class)),
                    offset,
                    limit,
                )
            }
            _ => page(
                collection,
                collection
                    .dataset
                    .documents()
                    .filter(|&document| admits(document))
                    .map(|document| (document, None, None)),
                offset,
                limit,
            ),
        })
    }
}

fn page(
    collection: &Collection,
    matches: impl Iterator<Item = Match>,
    offset: usize,
    limit: usize,
) -> DocumentPage {
    let (mut total, mut shown) = (0, Vec::new());
    for found in matches {
        if total >= offset && shown.len() < limit {
            shown.push(found);
        }
        total += 1;
    }
    let mut documents = collection.views(&shown.iter().map(|found| found.0).collect::<Vec<_>>());
    for (view, (_, predicted, confidence)) in documents.iter_mut().zip(shown) {
        (view.predicted, view.confidence) = (predicted, confidence);
    }
    DocumentPage { total, offset, documents }
}
