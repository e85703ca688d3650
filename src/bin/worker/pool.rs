use std::cell::RefCell;
use std::sync::{Arc, Weak};

use async_lock::{Mutex, Semaphore};
use futures::StreamExt;
use futures::channel::mpsc::{UnboundedReceiver, unbounded};
use tidemark::api::{Host, Output, Task};
use tidemark::classify::Budget;
use tidemark::collection::{Dataset, Table};
use tidemark::error::{Error, Result};
use tidemark::import::Contents;
use wasm_bindgen::JsValue;

use crate::packed::Packed;
use crate::runner::{Order, Reply};
use crate::scope;
use crate::wire::{Connection, FileHandle, encode, stopped};

const MOST_WORKERS: usize = 16;

/// What the pool's workers may use between them.
const MEMORY_BUDGET: u64 = 2_500_000_000;

/// Tasks take their memory in this many parts of the budget.
const MEMORY_PARTS: u64 = 10;

/// A worker that has grown past this is kept only for the dataset that it holds.
const SMALL_MEGABYTES: u32 = 256;

/// About what a worker needs for a dataset and for one task on it that is not costly.
fn bytes_for(dataset: &Dataset) -> u64 {
    150_000_000 + 13 * dataset.counts.entries() as u64 + 150 * dataset.documents().len() as u64
}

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
    has_wording: bool,
    is_large: bool,
}

impl Runner {
    fn start(script_url: &str) -> Result<Self> {
        let (sender, replies) = unbounded();
        let connection = Connection::open(script_url, move |reply| drop(sender.unbounded_send(reply)))?;
        // The compiled module is shared, and with it the browser's optimised code.
        connection.worker.post_message(&wasm_bindgen::module()).map_err(|cause| stopped(&cause))?;
        Ok(Self { connection, replies, holds: Weak::new(), has_wording: false, is_large: false })
    }

    fn send(&self, order: &Order) -> Result<()> {
        let sent = self.connection.worker.post_message_with_transfer(&encode(order), &order.transferred());
        sent.map_err(|cause| stopped(&cause))
    }

    fn has(&self, dataset: &Arc<Dataset>) -> bool {
        self.holds.as_ptr() == Arc::as_ptr(dataset)
    }

    fn hold(&mut self, dataset: &Arc<Dataset>, needs_wording: bool) -> Result<()> {
        if !self.has(dataset) {
            self.send(&Order::Hold(Packed::new(&Dataset {
                wording: Default::default(),
                ..Dataset::clone(dataset)
            })))?;
            (self.holds, self.has_wording) = (Arc::downgrade(dataset), false);
        }
        if needs_wording && !self.has_wording {
            self.send(&Order::AddWording(Packed::new(&dataset.wording)))?;
            self.has_wording = true;
        }
        Ok(())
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

    /// Prefers a worker that has the dataset already.
    fn runner_for(&self, dataset: Option<&Arc<Dataset>>) -> Result<Runner> {
        let mut idle = self.idle.borrow_mut();
        if let Some(dataset) = dataset {
            idle.retain(|runner| !runner.is_large || runner.has(dataset));
            idle.sort_by_key(|runner| runner.has(dataset));
        }
        idle.pop().map_or_else(|| Runner::start(&self.script_url), Ok)
    }

    async fn carry_out(&self, order: Order, progress: &dyn Fn(f64)) -> Result<Output> {
        let _vacancy = self.vacancies.acquire().await;
        self.carry_out_on(self.runner_for(None)?, order, progress, true).await
    }

    async fn carry_out_on(
        &self,
        mut runner: Runner,
        order: Order,
        progress: &dyn Fn(f64),
        may_stay: bool,
    ) -> Result<Output> {
        runner.send(&order)?;
        loop {
            let reply = runner.replies.next().await.expect("the runner keeps its sender")?;
            match serde_wasm_bindgen::from_value(reply)
                .map_err(|error| Error::WorkerStopped(error.to_string()))?
            {
                Reply::Progress(fraction) => progress(fraction),
                Reply::Done { outcome, megabytes } => {
                    runner.is_large = megabytes > SMALL_MEGABYTES;
                    let stays = !runner.is_large || (may_stay && runner.holds.strong_count() > 0);
                    self.idle.borrow_mut().extend(stays.then_some(runner));
                    return outcome.unpack();
                }
            }
        }
    }
}

impl Host for Pool {
    type File = FileHandle;

    async fn read(&self, file: FileHandle, progress: &dyn Fn(f64)) -> Result<Contents> {
        let output = self.carry_out(Order::Read(file), progress).await?;
        Ok(output.try_as_contents().expect("reading gives a file"))
    }

    async fn write_workbook(&self, table: Table) -> Result<Vec<u8>> {
        let output = self.carry_out(Order::WriteWorkbook(Packed::new(&table)), &|_| {}).await?;
        Ok(output.try_as_bytes().expect("writing gives bytes"))
    }

    async fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> Result<Output> {
        let Some(dataset) = dataset else {
            return self.carry_out(Order::Run(Packed::new(&task)), &|_| {}).await;
        };
        let bytes = match task.is_costly() {
            true => dataset.counts.entries() as u64 * 9 + Budget::WORKER.bytes(dataset),
            false => bytes_for(dataset),
        };
        let parts = (bytes * MEMORY_PARTS / MEMORY_BUDGET).min(MEMORY_PARTS);
        let mut held = Vec::new();
        if parts > 0 {
            let _turn = self.gathering.lock().await;
            while held.len() < parts as usize {
                held.push(self.memory.acquire().await);
            }
        }
        let _vacancy = self.vacancies.acquire().await;
        let mut runner = self.runner_for(Some(dataset))?;
        if 2 * parts > MEMORY_PARTS {
            self.idle.borrow_mut().retain(|other| !other.is_large);
        }
        runner.hold(dataset, task.needs_wording())?;
        let may_stay = !task.is_costly() || parts <= 1;
        self.carry_out_on(runner, Order::Run(Packed::new(&task)), &|_| {}, may_stay).await
    }

    fn workers(&self, dataset: Option<&Dataset>) -> usize {
        (MEMORY_BUDGET / dataset.map_or(1, bytes_for)).clamp(1, self.cores as u64) as usize
    }
}
