//! Time expressions: finding, reading, correcting and exporting them, and dating documents by them.

use std::rc::Rc;

use super::{Host, Listener, Output, Session, Task};
use crate::collection::DocumentId;
use crate::error::{Error, Result};
use crate::export::ExpressionFormat;
use crate::import::WrittenDate;
use crate::project::{
    Annotated, Chronicle, Collection, Correction, DateSource, Dating, DocumentTimes, ExpressionKey, Passages,
    Tagger,
};
use crate::text::Language;
use crate::time::Period;

const BLOCKS_PER_TASK: usize = 4;

/// Tags a text that is in no collection. An empty `published` means that it has no date.
pub fn annotate(text: &str, published: &str, language: Option<Language>) -> Result<Annotated> {
    let published = WrittenDate::typed(published)?;
    Ok(Annotated::new("", &Tagger { language, ..Tagger::default() }.tag(text, published, None, None)?, 0))
}

fn passage(collection: &Collection, document: DocumentId) -> Result<Passages> {
    collection.passages(document..document.saturating_add(1), 1).pop().ok_or(Error::StaleResults)
}

impl<H: Host> Session<H> {
    /// The counts of expressions, and the timeline within a window.
    pub async fn chronicle(&self, window: Option<Period>, listener: Listener<'_>) -> Result<Chronicle> {
        let collection = self.collection()?;
        collection.require_settled()?;
        Ok(Chronicle::new(&collection, &self.times(&collection, listener).await?, window))
    }

    pub async fn annotated(&self, document: DocumentId, part: usize) -> Result<Annotated> {
        let passages = passage(&*self.collection()?, document)?;
        self.run(None, Task::Annotate { passages, part }, Output::try_as_annotated).await
    }

    pub async fn export_expressions(
        &self,
        format: ExpressionFormat,
        listener: Listener<'_>,
    ) -> Result<Vec<u8>> {
        let collection = self.collection()?;
        collection.require_settled()?;
        let tasks = collection
            .passages(collection.dataset.documents(), BLOCKS_PER_TASK)
            .into_iter()
            .map(|passages| Task::Export { passages, format });
        let mut parts =
            self.run_all(None, tasks, Output::try_as_bytes, "Writing time expressions", listener).await?;
        let (opening, closing) = format.frame();
        parts.insert(0, opening.into());
        parts.push(closing.into());
        Ok(parts.concat())
    }

    /// Changes how time is read from the texts, and where moments come from.
    pub async fn redate(&self, dating: Dating, listener: Listener<'_>) -> Result<()> {
        dating.check()?;
        let redated = async |collection: &Collection| {
            let mut collection = collection.clone();
            if (Dating { source: dating.source, ..collection.dating }) != dating {
                collection.times.take();
            }
            collection.dating = dating;
            self.dated(collection, listener).await
        };
        let collection = redated(&*self.collection()?).await?;
        let input = match self.input()? {
            Some(input) => Some(redated(&input).await?),
            None => None,
        };
        self.replace_project(collection, input);
        Ok(())
    }

    /// With no correction, the expression goes back to what was found.
    pub async fn correct(
        &self,
        document: DocumentId,
        key: ExpressionKey,
        correction: Option<Correction>,
        listener: Listener<'_>,
    ) -> Result<()> {
        let mut collection = Collection::clone(&*self.collection()?);
        let corrections = collection.corrections.entry(document).or_default();
        match correction {
            Some(correction) => corrections.insert(key, correction),
            None => corrections.remove(&key),
        };
        let corrected =
            self.run(None, Task::Extract(passage(&collection, document)?), Output::try_as_times).await?;
        if let Some(times) = collection.times.get_mut() {
            Rc::make_mut(times).splice(document as usize..=document as usize, corrected);
        }
        let collection = self.dated(collection, listener).await?;
        self.replace_project(collection, self.input()?.map(Rc::unwrap_or_clone));
        Ok(())
    }

    pub(super) async fn dated(&self, collection: Collection, listener: Listener<'_>) -> Result<Collection> {
        let times = if collection.dating.source == DateSource::Published {
            Rc::default()
        } else {
            self.times(&collection, listener).await?
        };
        Ok(collection.with_dates_from(&times))
    }

    pub(super) async fn times(
        &self,
        collection: &Collection,
        listener: Listener<'_>,
    ) -> Result<Rc<Vec<DocumentTimes>>> {
        if let Some(times) = collection.times.borrow().clone() {
            return Ok(times);
        }
        let tasks = collection
            .passages(collection.dataset.documents(), BLOCKS_PER_TASK)
            .into_iter()
            .map(Task::Extract);
        let runs =
            self.run_all(None, tasks, Output::try_as_times, "Finding time expressions", listener).await?;
        let times = Rc::new(runs.into_iter().flatten().collect());
        Ok(collection.times.borrow_mut().insert(times).clone())
    }
}
