//! Saving a project, and opening one or an example with its settings.

use std::cell::RefCell;
use std::sync::{Arc, Weak};

use futures::{StreamExt, TryStreamExt, stream};
use serde::{Deserialize, Serialize};

use super::session::report;
use super::{Host, Listener, Output, Response, Session, Task, Update};
use crate::error::{Error, Result};
use crate::export::ProjectPiece;
use crate::import::{ColumnChoices, Imported, Omissions};
use crate::project::{
    NamedValues, Notebook, Preferences, SavedShelf, SavedWork, Shelf, SourceSummary, Summary,
};
use crate::review::Review;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum SaveRequest {
    Head(Notebook),
    /// Comes in pieces, as partial results. It is refused if the files are no longer of this edition.
    Body {
        edition: u32,
    },
}

/// The start of a project file.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Head {
    #[serde(with = "serde_bytes")]
    pub bytes: Vec<u8>,
    /// Changes when the files do, and so tells when the body must be saved again.
    pub edition: u32,
}

#[derive(Debug, Serialize, Deserialize)]
pub struct Opened {
    pub summary: Summary,
    pub input: Option<SourceSummary>,
    /// If what was opened is a project.
    pub notebook: Option<Notebook>,
}

/// The files as they were when last asked for, and the number of that edition.
#[derive(Default)]
pub(super) struct Edition(RefCell<(Vec<Weak<Imported>>, u32)>);

impl<H: Host> Session<H> {
    pub(super) async fn handle_save(&self, request: SaveRequest, listener: Listener<'_>) -> Result<Response> {
        match request {
            SaveRequest::Head(notebook) => Ok(Response::Head(self.project_head(notebook)?)),
            SaveRequest::Body { edition } => {
                let pass_on = |piece| listener(Update::Partial(Box::new(Response::File(piece))));
                self.project_body(edition, pass_on, listener).await?;
                Ok(Response::File(Vec::new()))
            }
        }
    }

    pub async fn project_file(&self, notebook: Notebook, listener: Listener<'_>) -> Result<Vec<u8>> {
        let Head { mut bytes, edition } = self.project_head(notebook)?;
        self.project_body(edition, |piece| bytes.extend(piece), listener).await?;
        Ok(bytes)
    }

    pub fn project_head(&self, notebook: Notebook) -> Result<Head> {
        let work = SavedWork {
            notebook,
            collection: SavedShelf::new(&*self.collection()?),
            second_file: self.input()?.as_deref().map(SavedShelf::new),
            review: self.review_record(),
        };
        Ok(Head { bytes: ProjectPiece::head(&work).bytes(), edition: self.files()?.1 })
    }

    async fn project_body(
        &self,
        edition: u32,
        mut receive: impl FnMut(Vec<u8>),
        listener: Listener<'_>,
    ) -> Result<()> {
        let (files, current) = self.files()?;
        if current != edition {
            return Err(Error::StaleResults);
        }
        let pieces = ProjectPiece::body(files.iter().map(Arc::as_ref));
        let (total, mut done) = (pieces.len() as f64, 0.0);
        let packing =
            stream::iter(pieces).map(|piece| self.run(None, Task::Pack(piece), Output::try_as_bytes));
        let mut packing = std::pin::pin!(packing.buffered(self.host.workers(None)));
        while let Some(piece) = packing.try_next().await? {
            receive(piece);
            done += 1.0;
            report(listener, "Saving", done / total);
        }
        Ok(())
    }

    fn files(&self) -> Result<(Vec<Arc<Imported>>, u32)> {
        let shelves = [Some(self.collection()?), self.input()?]
            .into_iter()
            .flatten()
            .map(|collection| collection.shelf());
        let files: Vec<Arc<Imported>> =
            shelves.flat_map(|shelf| shelf.sources).map(|source| source.file).collect();
        let (known, edition) = &mut *self.edition.0.borrow_mut();
        if !known.iter().map(Weak::as_ptr).eq(files.iter().map(Arc::as_ptr)) {
            (*known, *edition) = (files.iter().map(Arc::downgrade).collect(), *edition + 1);
        }
        Ok((files, *edition))
    }

    /// Opens files, or with none the simulator's collection, under the given settings.
    pub(super) async fn open_under(
        &self,
        files: Vec<H::File>,
        settings: &NamedValues,
        listener: Listener<'_>,
    ) -> Result<Opened> {
        let preferences = Preferences::from_named(settings)?;
        let read = if files.is_empty() {
            self.simulated(preferences.simulation, listener).await?
        } else {
            self.read_all(files, listener).await?
        };
        let notebook = self.begin(read, &ColumnChoices::default(), preferences.clone(), listener).await?;
        let preferences = notebook
            .as_ref()
            .map_or(Ok(preferences), |notebook| Preferences::from_named(&notebook.settings))?;
        Ok(Opened {
            summary: self.summary(preferences.settings.unit)?,
            input: self.input()?.as_deref().map(SourceSummary::of_input),
            notebook,
        })
    }

    /// Makes a new project of what was read. A saved one brings its own settings, and gives its notebook.
    pub(super) async fn begin(
        &self,
        (mut tables, omissions): (Vec<Imported>, Omissions),
        columns: &ColumnChoices,
        mut preferences: Preferences,
        listener: Listener<'_>,
    ) -> Result<Option<Notebook>> {
        let (mut shelf, mut input, mut review, mut notebook) =
            (Shelf::default(), None, Review::default(), None);
        if let Some(json) = tables[0].project.take() {
            let (work, mut tables) = (SavedWork::from_json(&json)?, tables.into_iter());
            shelf = work.collection.with_tables(&mut tables)?;
            input = work.second_file.map(|shelf| shelf.with_tables(&mut tables)).transpose()?;
            if tables.next().is_some()
                || omissions != Omissions::default()
                || *columns != ColumnChoices::default()
            {
                return Err(Error::ProjectNotAlone);
            }
            let (saved, text) = (Preferences::from_named(&work.notebook.settings)?, preferences.text);
            preferences = if text == Default::default() { saved } else { Preferences { text, ..saved } };
            (review, notebook) = (work.review, Some(work.notebook));
        } else {
            columns.check(&tables)?;
            shelf.add((tables, omissions), |_| columns.clone())?;
        }
        preferences.dating.check()?;
        let mut collection = self.parse(shelf, preferences.text, listener).await?;
        collection.dating = preferences.dating;
        let collection = self.dated(collection, listener).await?;
        let input = match input {
            Some(shelf) => Some(self.parse_like(&collection, shelf, listener).await?),
            None => None,
        };
        self.replace_project(collection, input);
        self.restore_review(review);
        Ok(notebook)
    }
}
