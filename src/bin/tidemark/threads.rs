use std::fs::File;
use std::io::{Cursor, Read};
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Instant;

use futures::channel::oneshot;
use tidemark::api::{Host, Output, Task};
use tidemark::collection::{Dataset, Table};
use tidemark::error::{Error, Result};
use tidemark::export::table_xlsx;
use tidemark::import::{self, Contents};
use walkdir::WalkDir;

/// Reads files from disk and runs tasks on rayon's threads.
pub struct Threads;

impl Host for Threads {
    type File = PathBuf;

    fn files_in(&self, path: PathBuf) -> Result<Vec<PathBuf>> {
        if !path.metadata().map_err(|error| unopened(&path, error))?.is_dir() {
            return Ok(vec![path]);
        }
        // What cannot be listed is kept, so that reading it names the fault.
        let entries = WalkDir::new(&path).follow_links(true).sort_by_file_name().into_iter();
        let files = entries.filter_map(|entry| match entry {
            Ok(entry) => entry.file_type().is_file().then(|| entry.into_path()),
            Err(error) => error.path().map(PathBuf::from),
        });
        Ok(files.collect())
    }

    async fn read(&self, path: PathBuf, _: &dyn Fn(f64)) -> Result<Contents> {
        on_a_thread(move || {
            let name = path.display().to_string();
            let mut file = File::open(&path).map_err(|error| unopened(&path, error))?;
            if path.is_file() {
                return import::read(&name, file, &import::parse_guarded, &|_| {});
            }
            // A pipe cannot be read twice.
            let mut bytes = Vec::new();
            file.read_to_end(&mut bytes).map_err(|error| unopened(&path, error))?;
            import::read(&name, Cursor::new(bytes), &import::parse_guarded, &|_| {})
        })
        .await
    }

    async fn write_workbook(&self, table: Table) -> Result<Vec<u8>> {
        table_xlsx(&table)
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        let dataset = dataset.cloned().unwrap_or_default();
        on_a_thread(move || {
            let start = Instant::now();
            task.run(&dataset, || start.elapsed().as_secs_f64())
        })
        .await
    }

    fn workers(&self, _: Option<&Dataset>) -> usize {
        rayon::current_num_threads()
    }
}

fn unopened(path: &Path, error: std::io::Error) -> Error {
    Error::Unopened(error.to_string()).in_file(&path.display().to_string())
}

async fn on_a_thread<T: Send + 'static>(work: impl FnOnce() -> Result<T> + Send + 'static) -> Result<T> {
    let (sender, receiver) = oneshot::channel();
    // Nobody is listening if other work has failed.
    rayon::spawn(move || drop(sender.send(work())));
    receiver.await.map_err(|error| Error::WorkerStopped(error.to_string()))?
}
