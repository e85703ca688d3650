//! Opening files, and reading them again in another way.

use std::cell::Cell;

use futures::{StreamExt, stream};

use super::session::report;
use super::{Host, Listener, Output, Session, Task};
use crate::error::{Error, Result};
use crate::import::{ColumnChoices, DateOrder, Gatherer, Imported, Mapping, Omissions};
use crate::project::{Amend, Assembly, Collection, Notebook, Preferences, Shelf, Source, SourceSummary};
use crate::simulate::Simulation;
use crate::text::{Language, TextOptions};

/// Each task stems its words anew, so a worker gets one task unless that would be larger than this.
const MOST_BLOCKS_PER_TASK: usize = 64;

/// The most tables whose texts are sampled to tell the language.
const TABLES_SAMPLED: usize = 20;

impl<H: Host> Session<H> {
    /// Gives a project file's notebook.
    pub async fn open(
        &self,
        files: Vec<H::File>,
        columns: &ColumnChoices,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<Option<Notebook>> {
        let read = self.read_all(files, listener).await?;
        self.begin(read, columns, Preferences { text, ..Preferences::default() }, listener).await
    }

    /// Adds files to the open collection, whose corrections and amendments stay.
    pub async fn add(&self, files: Vec<H::File>, listener: Listener<'_>) -> Result<()> {
        let (read, old) = (self.read_all(files, listener).await?, self.collection()?);
        let mut shelf = old.shelf();
        shelf.add(read, |_| ColumnChoices::default())?;
        self.rebuild(shelf, old.text_options, listener).await
    }

    pub async fn amend(&self, amend: Amend, listener: Listener<'_>) -> Result<()> {
        let old = self.collection()?;
        self.rebuild(old.amended(amend)?, old.text_options, listener).await
    }

    pub(super) async fn simulated(
        &self,
        simulation: Simulation,
        listener: Listener<'_>,
    ) -> Result<(Vec<Imported>, Omissions)> {
        report(listener, "Simulating", 0.0);
        Ok((
            vec![self.run(None, Task::Simulate(simulation), Output::try_as_imported).await?],
            Omissions::default(),
        ))
    }

    /// Takes one mapping for each table, whether or not it is left out.
    pub async fn reread(
        &self,
        mappings: Vec<Mapping>,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<()> {
        let mut shelf = self.collection()?.shelf();
        shelf.sources.iter_mut().zip(mappings).for_each(|(source, mapping)| source.mapping = mapping);
        self.rebuild(shelf, text, listener).await
    }

    async fn rebuild(&self, shelf: Shelf, text: TextOptions, listener: Listener<'_>) -> Result<()> {
        let old = self.collection()?;
        let mut collection = self.parse(shelf, text, listener).await?;
        collection.dating = old.dating;
        let collection = self.dated(collection, listener).await?;
        let input = match self.input()? {
            Some(input) => Some(self.parse_like(&collection, input.shelf(), listener).await?),
            None => None,
        };
        self.replace_project(collection, input);
        Ok(())
    }

    /// Opens a second file or folder, to be labelled. Where it has the first file's columns, it uses those.
    pub async fn open_input(
        &self,
        file: H::File,
        date_order: Option<DateOrder>,
        listener: Listener<'_>,
    ) -> Result<SourceSummary> {
        let (read, model) = (self.read_all(vec![file], listener).await?, self.collection()?);
        let mut shelf = Shelf::default();
        shelf.add(read, |file| model.sources[0].choices_for(&file.table, date_order))?;
        self.set_input(shelf, listener).await
    }

    /// The mapping is the first table's, and that of any other with the same columns.
    pub async fn reread_input(&self, mapping: Mapping, listener: Listener<'_>) -> Result<SourceSummary> {
        let input = self.input()?.ok_or(Error::NothingOpen)?;
        let (mut shelf, columns) = (input.shelf(), &input.sources[0].file.table.columns);
        let is_alike =
            |source: &&mut Source| !source.mapping.is_left_out && source.file.table.columns == *columns;
        shelf.sources.iter_mut().filter(is_alike).for_each(|source| source.mapping = mapping.clone());
        self.set_input(shelf, listener).await
    }

    async fn set_input(&self, shelf: Shelf, listener: Listener<'_>) -> Result<SourceSummary> {
        let project = self.project()?;
        let input = self.parse_like(&project.collection, shelf, listener).await?;
        let summary = SourceSummary::of_input(&input);
        project.input.replace(Some(input.into()));
        project.labelling.take();
        Ok(summary)
    }

    /// The first table in a file that is not to join the collection.
    pub(super) async fn read_table(&self, file: H::File, listener: Listener<'_>) -> Result<Imported> {
        Ok(self.read_all(vec![file], listener).await?.0.swap_remove(0))
    }

    /// Reads files side by side, and gathers what they hold in their order.
    pub(super) async fn read_all(
        &self,
        given: Vec<H::File>,
        listener: Listener<'_>,
    ) -> Result<(Vec<Imported>, Omissions)> {
        let mut files = Vec::new();
        for file in given {
            files.extend(self.host.files_in(file)?);
        }
        let (total, done, shown) = (files.len() as f64, &Cell::new(0.0), &Cell::new(-1.0));
        let show = &|within_file: f64| {
            let fraction = (done.get() + within_file) / total;
            if fraction >= shown.get() + 0.005 {
                shown.set(fraction);
                report(listener, "Reading", fraction);
            }
        };
        let reading = stream::iter(files).map(|file| self.host.read(file, show));
        let mut reading = std::pin::pin!(reading.buffered(self.host.workers(None)));
        let mut gatherer = Gatherer::default();
        show(0.0);
        while let Some(contents) = reading.next().await {
            gatherer.add(contents)?;
            done.set(done.get() + 1.0);
            show(0.0);
        }
        gatherer.finish()
    }

    /// Reads a second file so that its terms and its dates match a collection's.
    pub(super) async fn parse_like(
        &self,
        model: &Collection,
        shelf: Shelf,
        listener: Listener<'_>,
    ) -> Result<Collection> {
        let mut input = self
            .parse(shelf, TextOptions { language: Some(model.language), ..model.text_options }, listener)
            .await?;
        (input.text_options, input.dating) = (model.text_options, model.dating);
        self.dated(input, listener).await
    }

    pub(super) async fn parse(
        &self,
        shelf: Shelf,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<Collection> {
        let in_use = shelf.in_use()?;
        let sources = &in_use.sources;
        let language = text.language.unwrap_or_else(|| {
            let sampled = sources.iter().step_by(sources.len().div_ceil(TABLES_SAMPLED));
            Language::detect(&sampled.flat_map(Source::sample_texts).collect::<Vec<_>>())
        });
        let options = TextOptions { language: Some(language), ..text };
        let blocks: usize = sources.iter().map(|source| source.file.table.blocks.len()).sum();
        let runs = blocks.div_ceil(MOST_BLOCKS_PER_TASK).next_multiple_of(self.host.workers(None));
        let per_task = blocks.div_ceil(runs);
        let tasks = sources.iter().flat_map(|source| {
            let runs = source.file.table.blocks.chunks(per_task);
            runs.map(move |blocks| Task::Parse {
                blocks: blocks.to_vec(),
                mapping: source.mapping.clone(),
                options,
            })
        });
        let (tasks, mut assembly) = (Vec::from_iter(tasks).into_iter(), Assembly::default());
        let add = |run| assembly.add(run);
        self.run_in_order(None, tasks, Output::try_as_parsed, ("Counting words", listener), add).await?;
        Ok(assembly.finish(shelf, in_use, text, language))
    }
}
