//! The commands that question, save and apply a model.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use clap::Args;
use serde_json::{Value, json};
use tidemark::api::Session;
use tidemark::error::Error;
use tidemark::export::CsvOptions;
use tidemark::project::{SavedModel, Settings, Why};
use tidemark::time::Date;

use crate::arguments::Reading;
use crate::commands::open;
use crate::messages::{note, progress};
use crate::output::{json_lines, pretty, write};
use crate::threads::Threads;

#[derive(Args)]
#[command(next_help_heading = "The model's reasons and file")]
pub struct ModelArguments {
    /// Instead of the rows, print as JSON why the document with this id got its label; may be repeated
    #[arg(long, value_name = "ID", conflicts_with_all = ["audit", "draw_audit"])]
    why: Vec<String>,
    /// Write the model to this file, for `tidemark apply` or the site
    #[arg(long, value_name = "FILE")]
    save_model: Option<PathBuf>,
}

impl ModelArguments {
    /// Follows a labelling, and gives what to print in place of `output`.
    pub async fn run(self, session: &Session<Threads>, output: Vec<u8>) -> Result<Vec<u8>> {
        if let Some(path) = self.save_model {
            write(&path, session.save_model()?)?;
            let disclosure = session.with_desk(true, |desk| Some(desk.labelling?.report.disclosure()))?;
            disclosure.iter().for_each(|disclosure| note(disclosure));
        }
        if self.why.is_empty() {
            return Ok(output);
        }
        let mut reasons = Vec::new();
        for id in self.why {
            let document = session.with_desk(true, |desk| desk.target.document_named(&id))?;
            let document = document.with_context(|| format!("No document to label has the id \"{id}\"."))?;
            reasons.push(why(&id, &session.why(document).await?));
        }
        pretty(&reasons)
    }
}

fn why(id: &str, why: &Why) -> Value {
    let precedents = why.precedents.iter().map(|precedent| {
        json!({
            "id": precedent.document.name,
            "date": precedent.document.date.map(Date::iso),
            "label": precedent.label,
            "similarity": precedent.similarity,
            "weight": precedent.weight,
            "text": precedent.document.text,
        })
    });
    json!({
        "id": id,
        "label": why.label,
        "runner_up": why.runner_up,
        "words": why.words,
        "date_lead": why.date_lead,
        "without_time": why.without_time,
        "nearest": Value::from_iter(precedents),
    })
}

#[derive(Args)]
pub struct ApplyArguments {
    /// A model saved by `label --save-model` or by the site
    #[arg(long, value_name = "FILE")]
    model: PathBuf,
    #[arg(required = true)]
    files: Vec<PathBuf>,
    /// Put no apostrophe before cells that a spreadsheet would run as formulas
    #[arg(long)]
    verbatim: bool,
    #[command(flatten)]
    reading: Reading,
}

impl ApplyArguments {
    pub async fn run(self) -> Result<Vec<u8>> {
        let model = read(&self.model).map_err(|error| error.in_file(&self.model.display().to_string()))?;
        let columns = self.reading.columns();
        let its_columns = columns.text.is_empty() && columns.date.is_none();
        let options = CsvOptions { byte_order_mark: false, verbatim: self.verbatim };
        let session = open(self.files, &self.reading).await?;
        let applied = session.apply_model(model, false, its_columns, options, &progress).await?;
        note(&format!("Documents labelled: {}. {}", applied.documents, applied.notes.join(" ")));
        Ok(applied.csv)
    }
}

fn read(path: &Path) -> tidemark::error::Result<SavedModel> {
    SavedModel::from_bytes(&std::fs::read(path).map_err(|error| Error::Unopened(error.to_string()))?)
}

pub async fn suspects(session: &Session<Threads>, settings: Settings) -> Result<Vec<u8>> {
    let suspects = session.suspects(settings, &progress).await?;
    let (checked, found, listed) = (suspects.checked, suspects.found, suspects.listed.len());
    note(&format!("Labels checked: {checked}. In doubt: {found}. Listed: {listed}."));
    let lines = suspects.listed.iter().map(|suspect| {
        json!({
            "id": suspect.document.name,
            "label": suspect.given,
            "suggested": suspect.suggested,
            "confidence": suspect.confidence,
            "text": suspect.document.text,
        })
    });
    Ok(json_lines(lines))
}
