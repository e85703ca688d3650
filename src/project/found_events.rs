//! The events of a collection as the user sees them: what was found, with their edits made.

use std::rc::Rc;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::{Collection, DocumentTimes};
use crate::collection::DocumentId;
use crate::error::{Error, Result};
use crate::events::{Agreement, Clustering, Edit, EventId, EventSettings, Partition};
use crate::extract::{EventOptions, event_time};
use crate::similarity::{Days, Times, date_order};
use crate::text::{Weigher, Weighting};
use crate::time::Period;

pub struct FoundEvents {
    pub settings: EventSettings,
    pub partition: Partition,
    pub(super) times: Arc<Vec<Times>>,
    /// For each event, from the first day that its documents report to the last.
    pub(super) periods: Vec<Option<Days>>,
    pub(super) weigher: Weigher,
    unedited: Rc<Clustering>,
    edits: usize,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct EventsReport {
    pub documents: usize,
    pub events: usize,
    /// The events of one document.
    pub alone: usize,
    pub largest: usize,
    pub undated: usize,
    pub edits: usize,
    /// Against the labels, if there are any: these events, and every document left alone.
    pub agreement: Option<[Agreement; 2]>,
}

/// What the user asks for. Each event is named by one of its documents.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub enum EventAction {
    Merge {
        event: DocumentId,
        into: DocumentId,
    },
    /// Into a new event, if none is given.
    Move {
        documents: Vec<DocumentId>,
        into: Option<DocumentId>,
    },
    Rename {
        event: DocumentId,
        title: String,
    },
    Undo,
}

impl EventsReport {
    pub fn against_labels(&self) -> Option<String> {
        let [found, alone] = self.agreement?;
        Some(format!(
            "Taking the labels as the true events, F1 is {:.3} and B-cubed F1 is {:.3}. Leaving every document alone gives {:.3} and {:.3}.",
            found.f1, found.b_cubed_f1, alone.f1, alone.b_cubed_f1
        ))
    }
}

impl Collection {
    /// Each document's times as they are compared.
    pub fn comparable_times(&self, extracted: &[DocumentTimes]) -> Vec<Times> {
        let times = self.dataset.dates.iter().zip(extracted).map(|(&date, found)| {
            let fallback = || Some(event_time(&[], date, EventOptions::default())?.period);
            Times {
                published: date.map(|date| Period::from(date).into()),
                event: found.event.or_else(fallback).map(Days::from),
                is_event_stated: found.event.is_some(),
                entities: found.entities.clone(),
            }
        });
        times.collect()
    }
}

impl FoundEvents {
    pub fn new(
        collection: &Collection,
        settings: EventSettings,
        times: Arc<Vec<Times>>,
        unedited: Rc<Clustering>,
    ) -> Self {
        let edits = collection.event_edits.borrow();
        let edits =
            Vec::from_iter(edits.iter().map(|edit| edit.renumbered(|record| collection.document_at(record))));
        let dataset = &collection.dataset;
        let partition = Clustering::clone(&unedited).edited(&edits, &date_order(&times));
        let period = |event| {
            partition
                .members(event)
                .iter()
                .filter_map(|&document| times[document as usize].reported())
                .reduce(Days::hull)
        };
        Self {
            periods: partition.events().map(period).collect(),
            weigher: Weigher::fit(Weighting::TfIdf, dataset.term_count, dataset.counts.rows()),
            edits: edits.len(),
            settings,
            partition,
            times,
            unedited,
        }
    }

    pub fn event_with(&self, document: DocumentId) -> Result<EventId> {
        self.partition.event_of.get(document as usize).copied().ok_or(Error::StaleResults)
    }

    /// Records the action in the collection, and gives the events after it.
    pub fn after(&self, action: EventAction, collection: &Collection) -> Result<Self> {
        let fellows = |document| Ok::<_, Error>(self.partition.members(self.event_with(document)?).to_vec());
        let edit = match action {
            EventAction::Merge { event, into } => {
                let beside = fellows(into)?;
                Some(Edit::Move { documents: [fellows(event)?, beside.clone()].concat(), beside })
            }
            EventAction::Move { documents, into } => {
                documents.iter().try_for_each(|&document| self.event_with(document).map(drop))?;
                Some(Edit::Move { documents, beside: into.map(fellows).transpose()?.unwrap_or_default() })
            }
            EventAction::Rename { event, title } => {
                Some(Edit::Rename { documents: fellows(event)?, title: title.trim().into() })
            }
            EventAction::Undo => None,
        };
        match edit {
            Some(edit) => collection
                .event_edits
                .borrow_mut()
                .push(edit.renumbered(|document| collection.records.get(document as usize).copied())),
            None => drop(collection.event_edits.borrow_mut().pop()),
        }
        Ok(Self::new(collection, self.settings, self.times.clone(), self.unedited.clone()))
    }

    pub fn report(&self, collection: &Collection) -> EventsReport {
        let (partition, topics) = (&self.partition, &collection.dataset.classes);
        let sizes = partition.events().map(|event| partition.members(event).len());
        let agreement =
            Agreement::new(topics, partition.event_of.iter().copied()).zip(Agreement::new(topics, 0..));
        EventsReport {
            documents: partition.event_of.len(),
            events: partition.events().len(),
            alone: sizes.clone().filter(|&size| size == 1).count(),
            largest: sizes.max().unwrap_or(0),
            undated: self.periods.iter().filter(|period| period.is_none()).count(),
            edits: self.edits,
            agreement: agreement.map(Into::into),
        }
    }
}
