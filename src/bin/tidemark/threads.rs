use std::fs::File;
use std::io::{Cursor, Read};
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Instant;

use futures::channel::oneshot;
use tidemark::api::{Host, Output, Task};
use tidemark::collection::Dataset;
use tidemark::error::{Error, Result};
use tidemark::import::{self, Imported};

/// Reads files from disk and runs tasks on rayon's threads.
pub struct Threads;

impl Host for Threads {
    type File = PathBuf;

    async fn read(&self, path: PathBuf, _: &dyn Fn(f64)) -> Result<Imported> {
        let name = path.display().to_string();
        let unopened = |error: std::io::Error| Error::Unopened(error.to_string()).in_file(&name);
        let mut file = File::open(&path).map_err(unopened)?;
        if path.is_file() {
            return import::read(&name, file, |_| {});
        }
        // A pipe cannot be read twice.
        let mut bytes = Vec::new();
        file.read_to_end(&mut bytes).map_err(unopened)?;
        import::read(&name, Cursor::new(bytes), |_| {})
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        let dataset = dataset.cloned().unwrap_or_default();
        let (sender, receiver) = oneshot::channel();
        rayon::spawn(move || {
            let start = Instant::now();
            // Nobody is listening if another task has failed.
            sender.send(task.run(&dataset, || start.elapsed().as_secs_f64())).ok();
        });
        receiver.await.map_err(|error| Error::WorkerStopped(error.to_string()))?
    }

    fn workers(&self, _: Option<&Dataset>) -> usize {
        rayon::current_num_threads()
    }
}
