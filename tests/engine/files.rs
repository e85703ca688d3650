//! Opening named files in a test.

use std::io::{Cursor, Write};
use std::path::PathBuf;
use std::sync::Arc;

use pollster::block_on;
use tidemark::api::{Host, Output, Session, Task};
use tidemark::collection::Dataset;
use tidemark::collection::Table;
use tidemark::error::Result;
use tidemark::import::{self, ColumnChoices, Contents};
use tidemark::project::{DocumentView, Outcome, Scope, Selection};
use zip::write::SimpleFileOptions;

use crate::support::Inline;

pub type File = (String, Vec<u8>);

pub struct Named;

impl Host for Named {
    type File = File;

    async fn read(&self, (name, bytes): File, _: &dyn Fn(f64)) -> Result<Contents> {
        import::read(&name, Cursor::new(bytes), &import::parse_guarded, &|_| {})
    }

    async fn write_workbook(&self, table: Table) -> Result<Vec<u8>> {
        Inline(1).write_workbook(table).await
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        Inline(2).run(dataset, task).await
    }

    fn workers(&self, _: Option<&Dataset>) -> usize {
        2
    }
}

pub fn file(name: &str, contents: impl AsRef<[u8]>) -> File {
    (name.into(), contents.as_ref().into())
}

pub fn fixtures() -> PathBuf {
    [env!("CARGO_MANIFEST_DIR"), "tests/data/formats"].iter().collect()
}

pub fn fixture(name: &str) -> File {
    file(name, std::fs::read(fixtures().join(name)).unwrap())
}

pub fn zipped(files: &[File]) -> Vec<u8> {
    let mut archive = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        archive.start_file(name, SimpleFileOptions::default()).unwrap();
        archive.write_all(contents).unwrap();
    }
    archive.finish().unwrap().into_inner()
}

pub fn unzipped(archive: &[u8]) -> Option<Vec<File>> {
    let mut archive = zip::ZipArchive::new(Cursor::new(archive)).ok()?;
    let members = (0..archive.len()).map(|index| {
        let (mut member, mut contents) = (archive.by_index(index).ok()?, Vec::new());
        std::io::copy(&mut member, &mut contents).ok()?;
        Some((member.name().ok()?.into(), contents))
    });
    members.collect()
}

pub fn try_open(files: impl Into<Vec<File>>, choices: &ColumnChoices) -> Result<Session<Named>> {
    let session = Session::new(Named);
    block_on(session.open(files.into(), choices, Default::default(), &|_| {}))?;
    Ok(session)
}

#[track_caller]
pub fn opened(files: impl Into<Vec<File>>) -> Session<Named> {
    try_open(files, &ColumnChoices::default()).unwrap()
}

pub fn refusal(files: impl Into<Vec<File>>) -> String {
    try_open(files, &ColumnChoices::default()).err().expect("it should be refused").to_string()
}

pub fn views(session: &Session<Named>, scope: Scope) -> Vec<DocumentView> {
    session.documents(&Selection::of(scope), 0, usize::MAX).unwrap().documents
}

pub fn texts(session: &Session<Named>) -> Vec<String> {
    views(session, Scope::All).into_iter().map(|view| view.text.trim().into()).collect()
}

/// Each document as "date|label|text", with its white space made uniform.
pub fn digest(session: &Session<Named>) -> Vec<String> {
    let classes = session.collection().unwrap().classes.clone();
    let lines = views(session, Scope::All).into_iter().map(|view| {
        let date = view.date.map(|date| date.to_string()).unwrap_or_default();
        let label = view.class.map_or("", |class| &classes[class.index()]);
        format!("{date}|{label}|{}", view.text.split_whitespace().collect::<Vec<_>>().join(" "))
    });
    lines.collect()
}

pub fn mishaps(session: &Session<Named>, outcome: Outcome) -> Vec<String> {
    session.collection().unwrap().mishaps(outcome).map(|mishap| mishap.message).collect()
}

/// Each text must start with the beginning in the same place.
#[track_caller]
pub fn assert_start(texts: &[String], beginnings: &[&str]) {
    let all_do = texts.iter().zip(beginnings).all(|(text, beginning)| text.starts_with(beginning));
    assert!(all_do && texts.len() == beginnings.len(), "{texts:#?}");
}
