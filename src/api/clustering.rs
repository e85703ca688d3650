//! Finding, listing, editing and exporting events.

use std::cell::RefCell;
use std::rc::Rc;
use std::sync::Arc;

use futures::TryStreamExt;
use serde::{Deserialize, Serialize};
use strum::VariantArray;

use super::session::{Project, report};
use super::{EventTask, Host, Listener, Output, Response, Session, Task, Update};
use crate::collection::DocumentId;
use crate::error::{Error, Result};
use crate::events::{EventSettings, Links};
use crate::export::{CsvOptions, EventFormat};
use crate::project::{CURVE_THRESHOLDS, CurvePoint, EventAction, EventFilter, EventsReport, FoundEvents};
use crate::similarity::{Similarity, Times};
use crate::text::Sparse;

const BLOCKS_PER_TASK: usize = 8;

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum EventRequest {
    Find(EventSettings),
    List { filter: EventFilter, offset: usize, limit: usize },
    Detail { document: DocumentId, offset: usize, limit: usize },
    Edit(EventAction),
    Curve(EventSettings),
    Export(EventFormat, CsvOptions),
}

/// Each stage is kept, so that another tightness or threshold repeats only the last.
#[derive(Default)]
pub(super) struct EventStages {
    times: RefCell<Option<Arc<Vec<Times>>>>,
    names: RefCell<Option<Arc<Vec<Sparse<u16>>>>>,
    links: RefCell<Option<Arc<Links>>>,
    found: RefCell<Option<Rc<FoundEvents>>>,
}

impl<H: Host> Session<H> {
    pub(super) async fn handle_events(
        &self,
        request: EventRequest,
        listener: Listener<'_>,
    ) -> Result<Response> {
        let collection = self.collection()?;
        Ok(match request {
            EventRequest::Find(settings) => Response::Events(self.find_events(settings, listener).await?),
            EventRequest::List { filter, offset, limit } => {
                Response::EventList(self.events()?.list(&collection, &filter, offset, limit))
            }
            EventRequest::Detail { document, offset, limit } => {
                let found = self.events()?;
                Response::EventDetail(found.detail(&collection, found.event_with(document)?, offset, limit))
            }
            EventRequest::Edit(action) => Response::Events(self.edit_events(action)?),
            EventRequest::Curve(settings) => Response::Curve(self.threshold_curve(settings, listener).await?),
            EventRequest::Export(format, options) => Response::File(self.export_events(format, options)?),
        })
    }

    /// The events that were last found.
    pub fn events(&self) -> Result<Rc<FoundEvents>> {
        self.project()?.events.found.borrow().clone().ok_or(Error::StaleResults)
    }

    pub async fn find_events(&self, settings: EventSettings, listener: Listener<'_>) -> Result<EventsReport> {
        settings.check()?;
        let project = self.project()?;
        let times = self.comparable_times(&project, listener).await?;
        let (dataset, task) = match settings.similarity {
            Some(similarity) => (
                Some(&project.collection.dataset),
                EventTask::SinglePass { times: times.clone(), settings, similarity },
            ),
            None => (
                None,
                EventTask::Group {
                    links: self.links(&project, settings, listener).await?,
                    tightness: settings.tightness,
                },
            ),
        };
        report(listener, "Grouping documents", 0.0);
        let clustering = self.run(dataset, Task::Events(task), Output::try_as_clustering).await?;
        Ok(keep(&project, FoundEvents::new(&project.collection, settings, times, Rc::new(clustering))))
    }

    pub fn edit_events(&self, action: EventAction) -> Result<EventsReport> {
        let project = self.project()?;
        Ok(keep(&project, self.events()?.after(action, &project.collection)?))
    }

    pub fn export_events(&self, format: EventFormat, options: CsvOptions) -> Result<Vec<u8>> {
        Ok(format.write(&*self.collection()?, &*self.events()?, options))
    }

    /// The pairs that `auto` compares, with the evidence on each, as CSV.
    pub async fn export_pairs(&self, listener: Listener<'_>) -> Result<Vec<u8>> {
        let project = self.project()?;
        let (times, names) =
            (self.comparable_times(&project, listener).await?, self.names(&project, listener).await?);
        self.run(
            Some(&project.collection.dataset),
            Task::Events(EventTask::Pairs { names, times }),
            Output::try_as_bytes,
        )
        .await
    }

    /// Figure 1. The listener hears of the points so far.
    pub async fn threshold_curve(
        &self,
        settings: EventSettings,
        listener: Listener<'_>,
    ) -> Result<Vec<CurvePoint>> {
        settings.check()?;
        let project = self.project()?;
        if project.collection.classes.is_empty() {
            return Err(Error::NoTopics);
        }
        let times = self.comparable_times(&project, listener).await?;
        let wanted = CURVE_THRESHOLDS.iter().flat_map(|&threshold| {
            Similarity::VARIANTS.iter().map(move |&similarity| (similarity, threshold))
        });
        let total = wanted.clone().count() as f64;
        let tasks =
            wanted.map(|point| Task::Events(EventTask::CurvePoint { times: times.clone(), settings, point }));
        let mut running = std::pin::pin!(self.run_each(
            Some(&project.collection.dataset),
            tasks,
            Output::try_as_curve_point
        ));
        let mut points: Vec<CurvePoint> = Vec::new();
        while let Some((_, point)) = running.try_next().await? {
            points.push(point);
            points.sort_by_key(|point| (point.similarity as u8, point.threshold));
            report(listener, "Trying thresholds", points.len() as f64 / total);
            listener(Update::Partial(Box::new(Response::Curve(points.clone()))));
        }
        Ok(points)
    }

    pub(super) async fn comparable_times(
        &self,
        project: &Project,
        listener: Listener<'_>,
    ) -> Result<Arc<Vec<Times>>> {
        let (collection, kept) = (&project.collection, &project.events.times);
        collection.require_settled()?;
        if let Some(times) = kept.borrow().clone() {
            return Ok(times);
        }
        let times = collection.comparable_times(&self.times(collection, listener).await?);
        Ok(kept.borrow_mut().insert(Arc::new(times)).clone())
    }

    async fn names(&self, project: &Project, listener: Listener<'_>) -> Result<Arc<Vec<Sparse<u16>>>> {
        let (collection, kept) = (&project.collection, &project.events.names);
        if let Some(names) = kept.borrow().clone() {
            return Ok(names);
        }
        let runs = collection.passages(collection.dataset.documents(), BLOCKS_PER_TASK).into_iter();
        let tasks =
            runs.map(|passages| Task::Events(EventTask::Names { passages, language: collection.language }));
        let names = self.run_all(None, tasks, Output::try_as_names, "Finding names", listener).await?;
        Ok(kept.borrow_mut().insert(Arc::new(names)).clone())
    }

    pub(super) async fn links(
        &self,
        project: &Project,
        EventSettings { stories, .. }: EventSettings,
        listener: Listener<'_>,
    ) -> Result<Arc<Links>> {
        if let Some(links) = project.events.links.borrow().clone().filter(|links| links.stories == stories) {
            return Ok(links);
        }
        let (times, names) =
            (self.comparable_times(project, listener).await?, self.names(project, listener).await?);
        report(listener, "Comparing documents", 0.0);
        let task = Task::Events(EventTask::Link { names, times, stories });
        let links = self.run(Some(&project.collection.dataset), task, Output::try_as_links).await?;
        Ok(project.events.links.borrow_mut().insert(Arc::new(links)).clone())
    }
}

fn keep(project: &Project, found: FoundEvents) -> EventsReport {
    project.events.found.borrow_mut().insert(Rc::new(found)).report(&project.collection)
}
