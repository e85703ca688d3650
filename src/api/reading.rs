//! Opening files, and reading them again in another way.

use std::sync::Arc;

use super::session::report;
use super::{Host, Listener, Output, Session, Task};
use crate::error::{Error, Result};
use crate::import::{ColumnChoices, DateOrder, Imported, Mapping};
use crate::project::{Collection, Source, SourceSummary};
use crate::simulate::Simulation;
use crate::text::{Language, TextOptions};

/// Each task stems its words anew, so there are few tasks: this many for each worker.
const TASKS_PER_WORKER: usize = 2;
const MOST_BLOCKS_PER_TASK: usize = 64;

impl<H: Host> Session<H> {
    pub async fn open(
        &self,
        files: Vec<H::File>,
        columns: &ColumnChoices,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<()> {
        let mut sources = Vec::new();
        let total = files.len() as f64;
        for (done, file) in files.into_iter().enumerate() {
            let progress = |fraction| report(listener, "Reading", (done as f64 + fraction) / total);
            sources.push(source(self.host.read(file, &progress).await?, columns)?);
        }
        self.replace_project(self.parse(sources, text, listener).await?, None);
        Ok(())
    }

    pub async fn simulate(&self, simulation: Simulation, listener: Listener<'_>) -> Result<()> {
        report(listener, "Simulating", 0.0);
        let file = self.run(None, Task::Simulate(simulation), Output::try_as_imported).await?;
        let sources = vec![source(file, &ColumnChoices::default())?];
        self.replace_project(self.parse(sources, TextOptions::default(), listener).await?, None);
        Ok(())
    }

    /// Takes one mapping for each file.
    pub async fn reread(
        &self,
        mappings: Vec<Mapping>,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<()> {
        let old = self.collection()?;
        let sources = old
            .sources
            .iter()
            .zip(mappings)
            .map(|(source, mapping)| Source { mapping, ..source.clone() })
            .collect();
        let mut collection = self.parse(sources, text, listener).await?;
        (collection.dating, collection.corrections) = (old.dating, old.corrections.clone());
        collection.event_edits = old.event_edits.clone();
        let collection = self.dated(collection, listener).await?;
        let input = match self.input()? {
            Some(input) => Some(self.parse_like(&collection, input.sources.clone(), listener).await?),
            None => None,
        };
        self.replace_project(collection, input);
        Ok(())
    }

    /// Opens a second file, to be labelled. Where it has the first file's columns, it uses those.
    pub async fn open_input(
        &self,
        file: H::File,
        date_order: Option<DateOrder>,
        listener: Listener<'_>,
    ) -> Result<SourceSummary> {
        let file = self.host.read(file, &|fraction| report(listener, "Reading", fraction)).await?;
        let columns = self.collection()?.sources[0].choices_for(&file.table, date_order);
        self.set_input(source(file, &columns)?, listener).await
    }

    pub async fn reread_input(&self, mapping: Mapping, listener: Listener<'_>) -> Result<SourceSummary> {
        let input = self.input()?.ok_or(Error::NothingOpen)?;
        self.set_input(Source { mapping, ..input.sources[0].clone() }, listener).await
    }

    async fn set_input(&self, source: Source, listener: Listener<'_>) -> Result<SourceSummary> {
        let project = self.project()?;
        let input = self.parse_like(&project.collection, vec![source], listener).await?;
        let summary = SourceSummary::new(&input.sources[0], input.date_doubts[0].clone());
        project.input.replace(Some(input.into()));
        project.labelling.take();
        Ok(summary)
    }

    /// Reads a second file so that its terms and its dates match a collection's.
    async fn parse_like(
        &self,
        model: &Collection,
        sources: Vec<Source>,
        listener: Listener<'_>,
    ) -> Result<Collection> {
        let mut input = self
            .parse(sources, TextOptions { language: Some(model.language), ..model.text_options }, listener)
            .await?;
        (input.text_options, input.dating) = (model.text_options, model.dating);
        self.dated(input, listener).await
    }

    pub(super) async fn parse(
        &self,
        sources: Vec<Source>,
        text: TextOptions,
        listener: Listener<'_>,
    ) -> Result<Collection> {
        let language = text.language.unwrap_or_else(|| {
            Language::detect(&sources.iter().flat_map(Source::sample_texts).collect::<Vec<_>>())
        });
        let options = TextOptions { language: Some(language), ..text };
        let mut runs = Vec::new();
        for source in &sources {
            let blocks = &source.file.table.blocks;
            let per_task = blocks
                .len()
                .div_ceil(self.host.workers(None) * TASKS_PER_WORKER)
                .clamp(1, MOST_BLOCKS_PER_TASK);
            let tasks = blocks.chunks(per_task).map(|blocks| Task::Parse {
                blocks: blocks.to_vec(),
                mapping: source.mapping.clone(),
                options,
            });
            runs.push(self.run_all(None, tasks, Output::try_as_parsed, "Counting words", listener).await?);
        }
        Ok(Collection::assemble(sources, runs, text, language))
    }
}

fn source(file: Imported, columns: &ColumnChoices) -> Result<Source> {
    let mapping = Mapping::guess(&file.table, columns).map_err(|error| error.in_file(&file.report.name))?;
    Ok(Source { file: Arc::new(file), mapping })
}
