use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;
use std::sync::Arc;

use futures::{Stream, StreamExt, TryStreamExt, stream};

use super::clustering::EventStages;
use super::reviewing::Reviewing;
use super::saving::Edition;
use super::{Output, Progress, Task, Update};
use crate::collection::{Dataset, Table};
use crate::error::{Error, Result};
use crate::import::Contents;
use crate::project::{Catalogue, Collection, EvaluationRun, Labelling, Summary};
use crate::time::Unit;

/// Where work runs. Dropping one of its futures abandons that work.
pub trait Host {
    type File;

    /// The files that one stands for, which are many if it is a folder.
    fn files_in(&self, file: Self::File) -> Result<Vec<Self::File>> {
        Ok(vec![file])
    }

    /// `progress` hears the share of the file that has been read.
    fn read(&self, file: Self::File, progress: &dyn Fn(f64)) -> impl Future<Output = Result<Contents>>;

    /// [`table_xlsx`](crate::export::table_xlsx), whose code a host may keep apart from the rest.
    fn write_workbook(&self, table: Table) -> impl Future<Output = Result<Vec<u8>>>;

    fn run(&self, dataset: Option<&Arc<Dataset>>, task: Task) -> impl Future<Output = Result<Output>>;

    /// How many tasks on this dataset are worth running at once.
    fn workers(&self, dataset: Option<&Dataset>) -> usize;
}

pub type Listener<'a> = &'a dyn Fn(Update);

/// A collection and all that was computed from it. Results go when their collection does, so none
/// can be stale.
pub(super) struct Project {
    pub collection: Rc<Collection>,
    pub input: RefCell<Option<Rc<Collection>>>,
    pub evaluation: RefCell<Option<Rc<RefCell<EvaluationRun>>>>,
    pub labelling: RefCell<Option<Labelling>>,
    pub events: EventStages,
    pub catalogue: OnceCell<Catalogue>,
}

impl Project {
    pub fn new(collection: Collection, input: Option<Collection>) -> Self {
        let (collection, input) = (Rc::new(collection), RefCell::new(input.map(Rc::new)));
        Self {
            collection,
            input,
            evaluation: RefCell::default(),
            labelling: RefCell::default(),
            events: EventStages::default(),
            catalogue: OnceCell::new(),
        }
    }
}

/// Its methods change the project only as their last step, so to cancel one is to drop its future.
pub struct Session<H> {
    pub(super) host: H,
    pub(super) reviewing: Reviewing,
    pub(super) edition: Edition,
    project: RefCell<Option<Rc<Project>>>,
}

pub(super) fn report(listener: Listener, stage: &str, fraction: f64) {
    listener(Update::Progress(Progress { stage: stage.into(), fraction }));
}

impl<H: Host> Session<H> {
    pub fn new(host: H) -> Self {
        Self {
            host,
            reviewing: Reviewing::default(),
            edition: Edition::default(),
            project: RefCell::default(),
        }
    }

    pub(super) fn project(&self) -> Result<Rc<Project>> {
        self.project.borrow().clone().ok_or(Error::NothingOpen)
    }

    pub(super) fn replace_project(&self, collection: Collection, input: Option<Collection>) {
        self.project.replace(Some(Rc::new(Project::new(collection, input))));
    }

    pub fn collection(&self) -> Result<Rc<Collection>> {
        Ok(self.project()?.collection.clone())
    }

    /// The second file, if one is open.
    pub fn input(&self) -> Result<Option<Rc<Collection>>> {
        Ok(self.project()?.input.borrow().clone())
    }

    pub fn summary(&self, unit: Option<Unit>) -> Result<Summary> {
        Ok(Summary { decisions: self.decisions(), ..Summary::new(&self.project()?.collection, unit) })
    }

    /// Runs tasks side by side, and yields each one's number and output as it ends. A task is made
    /// only when a worker is free for it.
    pub(super) fn run_each<'a, T: 'a>(
        &'a self,
        dataset: Option<&'a Arc<Dataset>>,
        tasks: impl Iterator<Item = Task> + 'a,
        unwrap: fn(Output) -> Option<T>,
    ) -> impl Stream<Item = Result<(usize, T)>> + 'a {
        let running = stream::iter(tasks.enumerate())
            .map(move |(number, task)| async move { Ok((number, self.run(dataset, task, unwrap).await?)) });
        running.buffer_unordered(self.host.workers(dataset.map(Arc::as_ref)))
    }

    /// Runs tasks side by side, and gives their outputs in order.
    pub(super) async fn run_all<T>(
        &self,
        dataset: Option<&Arc<Dataset>>,
        tasks: impl ExactSizeIterator<Item = Task>,
        unwrap: fn(Output) -> Option<T>,
        stage: &str,
        listener: Listener<'_>,
    ) -> Result<Vec<T>> {
        let mut outputs = Vec::new();
        self.run_in_order(dataset, tasks, unwrap, (stage, listener), |output| outputs.push(output)).await?;
        Ok(outputs)
    }

    /// Runs tasks side by side, and hands over each output once those before it have been.
    pub(super) async fn run_in_order<T>(
        &self,
        dataset: Option<&Arc<Dataset>>,
        tasks: impl ExactSizeIterator<Item = Task>,
        unwrap: fn(Output) -> Option<T>,
        (stage, listener): (&str, Listener<'_>),
        mut take: impl FnMut(T),
    ) -> Result<()> {
        let (total, mut taken, mut waiting) = (tasks.len(), 0, BTreeMap::new());
        let mut running = std::pin::pin!(self.run_each(dataset, tasks, unwrap));
        report(listener, stage, 0.0);
        while let Some((number, output)) = running.try_next().await? {
            waiting.insert(number, output);
            report(listener, stage, (taken + waiting.len()) as f64 / total as f64);
            while let Some(output) = waiting.remove(&taken) {
                take(output);
                taken += 1;
            }
        }
        Ok(())
    }

    pub(super) async fn run<T>(
        &self,
        dataset: Option<&Arc<Dataset>>,
        task: Task,
        unwrap: fn(Output) -> Option<T>,
    ) -> Result<T> {
        Ok(unwrap(self.host.run(dataset, task).await?).expect("each kind of task has one kind of output"))
    }
}
