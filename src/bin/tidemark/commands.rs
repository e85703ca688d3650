use std::io::{ErrorKind, IsTerminal, Write};
use std::path::PathBuf;

use anyhow::{Result, bail, ensure};
use tidemark::api::Session;
use tidemark::classify::{FactorShape, Method};
use tidemark::export::{CsvOptions, table_csv};
use tidemark::import::WrittenDate;
use tidemark::project::{Notebook, Plan, Preferences, Settings};

use crate::arguments::{Command, Reading};
use crate::messages::{self, progress};
use crate::output::pretty;
use crate::threads::Threads;
use crate::{json, tables};

pub async fn run(command: Command) -> Result<()> {
    let output = match command {
        Command::Inspect { files, reading } => {
            let (session, notebook) = open_project(files, &reading).await?;
            let mut inspection = json::inspection(&*session.collection()?, &session.summary(None)?);
            if let Some(notebook) = notebook {
                inspection["project"] = json::notebook(&notebook);
            }
            pretty(&inspection)?
        }
        Command::Extract { files, format, reading } => {
            open(files, &reading).await?.export_expressions(format, &progress).await?
        }
        Command::Factor { files, reference, reading, time } => {
            let reference = match reference.as_deref().map(WrittenDate::read) {
                None => None,
                Some(WrittenDate::Known(date)) => Some(date),
                Some(_) => bail!("--reference must be a date such as 1996, 1996-03 or 1996-03-15."),
            };
            let (session, settings) = (open(files, &reading).await?, time.settings());
            let drift = session.drift(settings, reference).await?;
            drift.caveat().iter().for_each(|caveat| messages::note(caveat));
            let mut printed = json::factor(&drift);
            if settings.shape != FactorShape::Measured {
                printed["powers"] = serde_json::to_value(session.fitted_factors(settings).await?)?;
            }
            pretty(&printed)?
        }
        Command::Drift(arguments) => {
            let session = open(arguments.files.clone(), &arguments.reading).await?;
            pretty(&crate::drift::report(&session, &arguments).await?)?
        }
        Command::Evaluate { files, mut methods, protocol, folds, json, reading, model } => {
            if methods.is_empty() {
                methods.extend(Method::classifiers());
            }
            methods.sort();
            methods.dedup();
            let plan = Plan { settings: Settings { folds, ..model.settings() }, protocol, methods };
            let evaluation = open(files, &reading).await?.evaluate(plan, &progress).await?;
            evaluation.notes.iter().for_each(|note| messages::note(note));
            if json { pretty(&evaluation)? } else { tables::evaluation(&evaluation).into() }
        }
        Command::Label { train, input, method, review, extras, reading, model } => {
            let session = open(train, &reading).await?;
            if let Some(input) = input {
                session.open_input(input, reading.date_order, &progress).await?;
            }
            if let Some(input) = session.input()? {
                input.require_settled()?;
                messages::reading(&input);
            }
            let label = async || session.label(model.settings(), method, true, &progress).await;
            extras.run(&session, review.run(&session, model.settings().seed, label).await?).await?
        }
        Command::Apply(arguments) => arguments.run().await?,
        Command::Suspects { files, seed, reading } => {
            crate::models::suspects(&open(files, &reading).await?, Settings { seed, ..Settings::default() })
                .await?
        }
        Command::Events(events) => events.run().await?,
        Command::Search(query) => query.run().await?,
        Command::Save { files, reading, model } => {
            ensure!(
                !std::io::stdout().is_terminal(),
                "A project file is not text. Send it to a file, as in: > work.tidemark"
            );
            let (session, notebook) = open_project(files, &reading).await?;
            let notebook = notebook.unwrap_or_default();
            let saved = Preferences::from_named(&notebook.settings)?;
            let settings = Settings { folds: saved.settings.folds, ..model.settings() };
            let preferences =
                Preferences { text: reading.text(), dating: reading.dates.dating(), settings, ..saved };
            session.project_file(Notebook { settings: preferences.named(), ..notebook }, &progress).await?
        }
        Command::Simulate(simulator) => {
            table_csv(&simulator.simulation().generate()?.table, CsvOptions::default())
        }
    };
    messages::clear_progress();
    match std::io::stdout().write_all(&output) {
        // The reader has all it wants, as with `| head`.
        Err(error) if error.kind() == ErrorKind::BrokenPipe => Ok(()),
        written => Ok(written?),
    }
}

pub async fn open(files: Vec<PathBuf>, reading: &Reading) -> Result<Session<Threads>> {
    Ok(open_project(files, reading).await?.0)
}

async fn open_project(
    files: Vec<PathBuf>,
    reading: &Reading,
) -> Result<(Session<Threads>, Option<Notebook>)> {
    let session = Session::new(Threads);
    let notebook = session.open(files, &reading.columns(), reading.text(), &progress).await?;
    if reading.dates.dating() != session.collection()?.dating {
        session.redate(reading.dates.dating(), &progress).await?;
    }
    session.collection()?.require_settled()?;
    for amend in reading.amendments() {
        session.amend(amend, &progress).await?;
    }
    let collection = session.collection()?;
    messages::reading(&collection);
    Ok((session, notebook))
}
