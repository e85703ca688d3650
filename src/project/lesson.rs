//! What a classifier is to learn from and to label, once the user's corrections are counted in.

use std::sync::Arc;

use super::Desk;
use super::collection::learnable;
use crate::collection::{Dataset, DocumentId};
use crate::error::{Error, Result};
use crate::evaluate::Split;

pub struct Lesson {
    /// The collection's documents, followed by those of the second file.
    pub dataset: Arc<Dataset>,
    /// The collection's classes, followed by those that the user coined.
    pub classes: Vec<String>,
    pub split: Split,
    /// The split to validate within. Reviewed documents were picked for being doubtful and lie among
    /// those to label, so they are no fair test; it has them only where they are most of the labels.
    pub for_validation: Split,
    /// The test documents as the target numbers them.
    pub documents: Vec<DocumentId>,
}

impl Desk<'_> {
    pub fn lesson(&self) -> Result<Lesson> {
        let (collection, has_second_file) = (self.collection, self.has_second_file());
        collection.require_settled()?;
        self.target.require_settled()?;
        let (mut dataset, offset) = if has_second_file {
            (Arc::new(collection.followed_by(self.target)), collection.dataset.documents().end)
        } else {
            (collection.dataset.clone(), 0)
        };
        let corrected = self.corrected.iter().map(|(&document, class)| (document + offset, class));
        for (document, &class) in
            self.mended.iter().map(|(&document, class)| (document, class)).chain(corrected)
        {
            let dataset = Arc::make_mut(&mut dataset);
            dataset.classes[document as usize] = Some(class);
            dataset.class_count = dataset.class_count.max(class.index() + 1);
        }
        let classes = self.classes.names[..dataset.class_count].to_vec();
        let train = learnable(&dataset, &classes)?;
        let documents: Vec<DocumentId> = self
            .open()
            .filter(|standing| standing.corrected.is_none())
            .map(|standing| standing.document)
            .collect();
        if documents.is_empty() {
            return Err(Error::NothingToLabel);
        }
        let split =
            Split { train, test: documents.iter().map(|document| document + offset).collect(), cut: None };
        let given = collection.examples().ok().filter(|given| 2 * given.len() >= split.train.len());
        let for_validation = Split { train: given.unwrap_or_else(|| split.train.clone()), ..split.clone() };
        Ok(Lesson { dataset, classes, split, for_validation, documents })
    }

    /// Whether texts of two classes have labels.
    pub fn can_learn(&self) -> bool {
        let (own, target) = (&self.collection.dataset, &self.target.dataset);
        let given = own
            .documents()
            .filter(|&document| own.original(document).is_some())
            .filter_map(|document| self.mended.get(&document).copied().or(own.class(document)));
        let corrected = self.corrected.iter().filter(|&(&document, _)| target.original(document).is_some());
        let mut classes = given.chain(corrected.map(|(_, &class)| class));
        classes.next().is_some_and(|first| classes.any(|class| class != first))
    }
}
