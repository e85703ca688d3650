use std::cell::RefCell;
use std::sync::{Arc, Weak};

use async_lock::{Mutex, Semaphore};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use tidemark::api::{Host, Output, Task};
use tidemark::collection::{Dataset, Table};
use tidemark::error::{Error, Result};
use tidemark::import::Contents;
use wasm_bindgen::JsValue;

use crate::runner::{Order, Packed, Reply};
use crate::scope;
use crate::wire::{Connection, FileHandle, encode, stopped};

const MOST_WORKERS: usize = 16;

/// What the pool's workers may use between them.
const MEMORY_BUDGET: u64 = 2_500_000_000;

/// About what a worker needs for each term of each document: counts, vectors, index and history.
const BYTES_PER_ENTRY: u64 = 40;

/// Tasks that need much memory of their own take it in this many parts of the budget.
const MEMORY_PARTS: u64 = 10;

/// Workers that are started when needed. One that is abandoned mid-task is dropped, which terminates it.
pub struct Pool {
    script_url: String,
    cores: usize,
    vacancies: Semaphore,
    memory: Semaphore,
    /// Held while parts of memory are gathered, so that two tasks cannot each wait with half.
    gathering: Mutex<()>,
    idle: RefCell<Vec<Runner>>,
}

struct Runner {
    connection: Connection,
    replies: UnboundedReceiver<Result<JsValue>>,
    holds: Weak<Dataset>,
}

impl Runner {
    fn start(script_url: &str) -> Result<Self> {
        let (sender, replies) = unbounded();
        let connection = Connection::open(script_url, move |reply| drop(sender.unbounded_send(reply)))?;
        // The compiled module is shared, and with it the browser's optimised code.
        connection.worker.post_message(&wasm_bindgen::module()).map_err(|cause| stopped(&cause))?;
        Ok(Self { connection, replies, holds: Weak::new() })
    }

    fn send(&self, order: &Order) -> Result<()> {
        self.connection.worker.post_message(&encode(order)).map_err(|cause| stopped(&cause))
    }
}

impl Pool {
    pub fn new(script_url: String) -> Self {
        let cores = (scope().navigator().hardware_concurrency() as usize).clamp(1, MOST_WORKERS);
        // One more than a job uses, so that a quick request need not wait for a long task to end.
        Self {
            script_url,
            cores,
            vacancies: Semaphore::new(cores + 1),
            memory: Semaphore::new(MEMORY_PARTS as usize),
            gathering: Mutex::new(()),
            idle: RefCell::default(),
        }
    }

    async fn carry_out(
        &self,
        dataset: Option<&Arc<Dataset>>,
        order: Order,
        progress: &dyn Fn(f64),
    ) -> Result<Output> {
        let _vacancy = self.vacancies.acquire().await;
        let idle = self.idle.borrow_mut().pop();
        let mut runner = idle.map_or_else(|| Runner::start(&self.script_url), Ok)?;
        if let Some(dataset) = dataset.filter(|dataset| runner.holds.as_ptr() != Arc::as_ptr(dataset)) {
            runner.send(&Order::Hold(Packed::new(dataset)))?;
            runner.holds = Arc::downgrade(dataset);
        }
        runner.send(&order)?;
        loop {
            let reply = runner.replies.next().await.expect("the runner keeps its sender")?;
            match serde_wasm_bindgen::from_value(reply)
                .map_err(|error| Error::WorkerStopped(error.to_string()))?
            {
                Reply::Progress(fraction) => progress(fraction),
                Reply::Done(outcome) => {
                    self.idle.borrow_mut().push(runner);
                    return outcome.unpack();
                }
            }
        }
    }
}

impl Host for Pool {
    type File = FileHandle;

    async fn read(&self, file: FileHandle, progress: &dyn Fn(f64)) -> Result<Contents> {
        let output = self.carry_out(None, Order::Read(file), progress).await?;
        Ok(output.try_as_contents().expect("reading gives a file"))
    }

    async fn write_workbook(&self, table: Table) -> Result<Vec<u8>> {
        let output = self.carry_out(None, Order::WriteWorkbook(Packed::new(&table)), &|_| {}).await?;
        Ok(output.try_as_bytes().expect("writing gives bytes"))
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        let parts = dataset.map_or(0, |dataset| task.extra_memory(dataset)) * MEMORY_PARTS / MEMORY_BUDGET;
        let mut held = Vec::new();
        if parts > 0 {
            let _turn = self.gathering.lock().await;
            while held.len() < parts.min(MEMORY_PARTS) as usize {
                held.push(self.memory.acquire().await);
            }
        }
        let output = self.carry_out(dataset, Order::Run(Packed::new(&task)), &|_| {}).await;
        if parts > 1 {
            // A worker's memory never shrinks, so the one that has just come back is let go.
            self.idle.borrow_mut().pop();
        }
        output
    }

    fn workers(&self, dataset: Option<&Dataset>) -> usize {
        let each = dataset.map_or(0, |dataset| dataset.counts.entries() as u64 * BYTES_PER_ENTRY);
        (MEMORY_BUDGET / each.max(1)).clamp(1, self.cores as u64) as usize
    }
}
