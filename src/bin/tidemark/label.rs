//! What the `label` command does around the classifier: corrections, the audit and the export.

use std::io::IsTerminal;
use std::path::PathBuf;

use anyhow::{Result, ensure};
use clap::Args;
use serde_json::{Value, json};
use tidemark::api::{ReviewAction, Session};
use tidemark::error::Error;
use tidemark::export::{CsvOptions, WhichRows};
use tidemark::project::{AuditReport, Desk, LabelReport, Queue, ReadBack, Share};

use crate::messages::{self, note, progress};
use crate::output::{pretty, write};
use crate::threads::Threads;

#[derive(Args)]
#[command(next_help_heading = "Review and export")]
pub struct ReviewArguments {
    /// An earlier output with edits in final_label, or any table of ids and labels; may be repeated
    #[arg(long, value_name = "FILE")]
    corrections: Vec<PathBuf>,
    /// Print a random sample of so many rows, to be labelled blind in final_label
    #[arg(long, value_name = "SIZE", conflicts_with_all = ["audit", "all_rows"])]
    draw_audit: Option<usize>,
    /// That sample, labelled: print accuracy, kappa and corrected class shares as JSON
    #[arg(long, value_name = "FILE", conflicts_with = "all_rows")]
    audit: Option<PathBuf>,
    /// Write a methods paragraph to this file
    #[arg(long, value_name = "FILE")]
    methods: Option<PathBuf>,
    /// Without --input, also print the rows that came with a label
    #[arg(long)]
    all_rows: bool,
    /// Print an Excel workbook instead of CSV
    #[arg(long, conflicts_with_all = ["audit", "verbatim"])]
    xlsx: bool,
    /// Put no apostrophe before cells that a spreadsheet would run as formulas
    #[arg(long)]
    verbatim: bool,
}

impl ReviewArguments {
    /// `label` trains the classifier and labels the documents.
    pub async fn run(
        self,
        session: &Session<Threads>,
        seed: u32,
        label: impl AsyncFn() -> tidemark::error::Result<LabelReport>,
    ) -> Result<Vec<u8>> {
        ensure!(
            !(self.xlsx && std::io::stdout().is_terminal()),
            "a workbook cannot be shown here. Add `> labelled.xlsx`."
        );
        // An edit in predicted_label shows only beside what the classifier said before any correction.
        if !self.corrections.is_empty() && session.with_desk(true, |desk| desk.lacks_predictions())? {
            label().await?;
        }
        for file in &self.corrections {
            read(&session.read_corrections(file.clone(), true, &progress).await?);
        }
        match label().await {
            Err(Error::NothingToLabel) if !self.corrections.is_empty() => {}
            labelled => messages::labelling(&labelled?),
        }
        session.with_desk(true, several)?.iter().for_each(|remark| note(remark));

        let options = CsvOptions { byte_order_mark: false, verbatim: self.verbatim };
        let rows = async |which| {
            if self.xlsx {
                session.export_workbook(true, which).await
            } else {
                session.export_labels(true, which, options)
            }
        };
        let output = if let Some(size) = self.draw_audit {
            session.review(true, Queue::Audit, ReviewAction::Audit { size, seed })?;
            rows(WhichRows::AuditSample).await?
        } else if let Some(file) = self.audit.clone() {
            read(&session.read_audit(file, true, seed, &progress).await?);
            pretty(&session.with_desk(true, |desk| desk.audit().map(|report| audit(desk, &report)))?)?
        } else {
            rows(if self.all_rows { WhichRows::All } else { WhichRows::Unlabelled }).await?
        };
        if let Some(path) = self.methods {
            write(&path, session.methods(true)? + "\n")?;
        }
        Ok(output)
    }
}

fn read(read: &ReadBack) {
    note(&read.sentences().join(" "));
    read.problems
        .iter()
        .for_each(|problem| note(&format!("{}: line {} {}.", read.file, problem.line, problem.reason)));
}

fn several(desk: &Desk) -> Option<String> {
    let names: Vec<String> =
        desk.several().into_iter().map(|class| format!("\"{}\"", desk.classes.name(class))).collect();
    let shown = names[..names.len().min(10)].join(", ");
    (!names.is_empty()).then(|| {
        format!(
            "Labels that seem to be several, each learned as a class of its own: {}, such as {shown}.",
            names.len()
        )
    })
}

fn audit(desk: &Desk, report: &AuditReport) -> Value {
    let share = |share: &Share| json!({ "as_labelled": share.as_labelled, "corrected": share.corrected });
    let shares = report.shares.iter().map(|shares| {
        let by_period = Value::from_iter(shares.by_era.iter().map(share));
        json!({ "class": desk.classes.name(shares.class), "overall": share(&shares.overall), "by_period": by_period })
    });
    json!({
        "sample": report.agreement.documents,
        "population": report.population,
        "accuracy": report.agreement.accuracy,
        "kappa": report.agreement.kappa,
        "periods": Value::from_iter(report.eras.iter().map(crate::drift::era)),
        "shares": Value::from_iter(shares),
    })
}
