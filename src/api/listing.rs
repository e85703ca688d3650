//! Pages of documents.

use super::{Host, Session};
use crate::collection::{ClassId, DocumentId};
use crate::error::{Error, Result};
use crate::project::{Collection, DocumentPage, Scope, Selection};

/// A document, with the class predicted for it, if it has one.
type Match = (DocumentId, Option<ClassId>);

impl<H: Host> Session<H> {
    pub fn documents(&self, selection: &Selection, offset: usize, limit: usize) -> Result<DocumentPage> {
        let project = self.project()?;
        let collection = &project.collection;
        let admits = |document| selection.admits(collection, document, collection.dataset.class(document));
        Ok(match selection.scope {
            Scope::Amended(number) => collection.amended_page(number, offset, limit)?,
            Scope::Tested { method, predicted } => {
                let answers =
                    project.evaluation.borrow().as_ref().ok_or(Error::StaleResults)?.borrow().answers(method);
                let matches = answers.into_iter().filter(|&(document, answer)| {
                    admits(document) && predicted.is_none_or(|class| class == answer)
                });
                page(collection, matches.map(|(document, answer)| (document, Some(answer))), offset, limit)
            }
            Scope::Labelled { use_input, stage } => self.with_desk(use_input, |desk| {
                let matches = desk.open().filter(|standing| {
                    stage.is_none_or(|stage| desk.is_in(stage, standing))
                        && selection.admits(
                            desk.target,
                            standing.document,
                            standing.outcome().map(|(class, _)| class),
                        )
                });
                let mut page =
                    page(desk.target, matches.map(|standing| (standing.document, None)), offset, limit);
                page.documents.iter_mut().for_each(|view| desk.describe(view));
                page
            })?,
            _ => page(
                collection,
                collection
                    .dataset
                    .documents()
                    .filter(|&document| admits(document))
                    .map(|document| (document, None)),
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
    for (view, (_, predicted)) in documents.iter_mut().zip(shown) {
        view.predicted = predicted;
    }
    DocumentPage { total, offset, documents }
}
