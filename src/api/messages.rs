//! A session's methods as data, for a front end that talks to it by messages.

use std::future::poll_fn;
use std::pin::{Pin, pin};
use std::task::{Context, Poll};

use serde::{Deserialize, Serialize};
use strum::EnumTryAs;

use super::{
    ChangeRequest, EventRequest, Head, Host, Listener, ModelRequest, Opened, ReviewAction, ReviewRequest,
    SaveRequest, Session, annotate,
};
use crate::classify::Method;
use crate::collection::DocumentId;
use crate::drift::{DriftReport, Effects};
use crate::error::Result;
use crate::evaluate::{Ageing, Evaluation};
use crate::export::ExpressionFormat;
use crate::extract::EventOptions;
use crate::import::Mapping;
use crate::project::{
    Amend, Annotated, Applied, Chronicle, Correction, CurvePoint, Dating, DocumentPage, EventDetail,
    EventList, EventsReport, ExpressionKey, LabelReport, MishapPage, NamedValues, Outcome, Plan, ReadBack,
    ReviewReport, Scope, Search, SearchPage, Selection, Settings, SourceSummary, Summary, Suspects,
    TermReport, Why, WorkedTable, worked_event_time, worked_factor,
};
use crate::select::FittedFactors;
use crate::text::{Language, TextOptions};
use crate::time::{Date, Period, Unit};

#[derive(Clone, Debug, Serialize, Deserialize)]
pub enum Request<File> {
    // With no files, it opens the simulator's collection.
    Open { files: Vec<File>, settings: NamedValues },
    Rehearse,
    Save(SaveRequest),
    WorkFactor { lines: String, alpha: f64 },
    WorkEventTime { text: String, published: String, event: EventOptions },
    Add { files: Vec<File>, unit: Option<Unit> },
    Amend { amend: Amend, unit: Option<Unit> },
    Mishaps { outcome: Outcome, limit: usize },
    Reread { mappings: Vec<Mapping>, text: TextOptions, unit: Option<Unit> },
    Summarise { unit: Option<Unit> },
    Redate { dating: Dating, unit: Option<Unit> },
    Correct { document: DocumentId, key: ExpressionKey, correction: Option<Correction>, unit: Option<Unit> },
    Chronicle { window: Option<Period> },
    Annotate { document: DocumentId, part: usize },
    AnnotateText { text: String, published: String, language: Option<Language> },
    ExportExpressions(ExpressionFormat),
    Events(EventRequest),
    Search { search: Search, offset: usize, limit: usize },
    Drift { settings: Settings, reference: Option<Date> },
    Change(ChangeRequest, Settings),
    Evaluate(Plan),
    OpenInput { file: File },
    RereadInput { mapping: Mapping },
    Label { settings: Settings, method: Method, use_input: bool },
    Model(ModelRequest),
    Documents { selection: Selection, offset: usize, limit: usize },
    Review { request: ReviewRequest<File>, use_input: bool },
}

#[derive(Debug, Serialize, Deserialize, EnumTryAs)]
pub enum Response {
    Opened(Box<Opened>),
    Rehearsed,
    Head(Head),
    Worked(Vec<WorkedTable>),
    Summary(Summary),
    Mishaps(MishapPage),
    Input(SourceSummary),
    Chronicle(Chronicle),
    Annotated(Annotated),
    Events(EventsReport),
    EventList(EventList),
    EventDetail(EventDetail),
    Curve(Vec<CurvePoint>),
    Search(SearchPage),
    Drift(DriftReport),
    Effects(Effects),
    Ageing(Ageing),
    Term(TermReport),
    Evaluation(Evaluation),
    Labels(LabelReport),
    Why(Why),
    Suspects(Suspects),
    Factors(FittedFactors),
    Applied(Applied),
    Review(ReviewReport),
    ReadBack(ReadBack),
    Documents(DocumentPage),
    File(#[serde(with = "serde_bytes")] Vec<u8>),
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Progress {
    pub stage: String,
    /// From 0 to 1, within the stage.
    pub fraction: f64,
}

#[derive(Debug, Serialize, Deserialize)]
pub enum Update {
    Progress(Progress),
    /// The result so far.
    Partial(Box<Response>),
}

impl<File> Request<File> {
    /// Two of these must not run at once, or the later to end would undo the other.
    pub fn changes_project(&self) -> bool {
        use Request::*;
        matches!(
            self,
            Open { .. }
                | Add { .. }
                | Amend { .. }
                | Reread { .. }
                | Redate { .. }
                | Correct { .. }
                | Events(EventRequest::Edit(_))
                | OpenInput { .. }
                | RereadInput { .. }
        )
    }

    /// Whether a saved project may be out of date after it.
    pub fn changes_saved_work(&self) -> bool {
        match self {
            Self::Review { request: ReviewRequest::Act(_, action), .. } => {
                !matches!(action, ReviewAction::Look | ReviewAction::Open(_) | ReviewAction::Show(_))
            }
            Self::Review { request, .. } => matches!(request, ReviewRequest::ReadBack(_)),
            _ => self.changes_project(),
        }
    }
}

/// Keeps a future's code out of its caller's. A browser optimises a function that is polled often
/// as a whole, and would spend longer on all the requests together than a small file takes to open.
async fn apart<T>(work: impl Future<Output = T>) -> T {
    #[inline(never)]
    fn poll<T>(work: Pin<&mut impl Future<Output = T>>, context: &mut Context) -> Poll<T> {
        work.poll(context)
    }
    let mut work = pin!(work);
    poll_fn(|context| poll(work.as_mut(), context)).await
}

impl<H: Host> Session<H> {
    pub async fn handle(&self, request: Request<H::File>, listener: Listener<'_>) -> Result<Response> {
        Ok(match request {
            Request::Open { files, settings } => {
                Response::Opened(Box::new(apart(self.open_under(files, &settings, listener)).await?))
            }
            Request::Rehearse => apart(self.rehearse()).await.map(|()| Response::Rehearsed)?,
            Request::Save(request) => apart(self.handle_save(request, listener)).await?,
            Request::WorkFactor { lines, alpha } => Response::Worked(worked_factor(&lines, alpha)?),
            Request::WorkEventTime { text, published, event } => {
                Response::Worked(worked_event_time(&text, &published, event)?)
            }
            Request::Add { files, unit } => {
                apart(self.add(files, listener)).await?;
                Response::Summary(self.summary(unit)?)
            }
            Request::Amend { amend, unit } => {
                apart(self.amend(amend, listener)).await?;
                Response::Summary(self.summary(unit)?)
            }
            Request::Mishaps { outcome, limit } => {
                Response::Mishaps(self.collection()?.mishap_page(outcome, limit))
            }
            Request::Reread { mappings, text, unit } => {
                apart(self.reread(mappings, text, listener)).await?;
                Response::Summary(self.summary(unit)?)
            }
            Request::Summarise { unit } => Response::Summary(self.summary(unit)?),
            Request::Redate { dating, unit } => {
                apart(self.redate(dating, listener)).await?;
                Response::Summary(self.summary(unit)?)
            }
            Request::Correct { document, key, correction, unit } => {
                apart(self.correct(document, key, correction, listener)).await?;
                Response::Summary(self.summary(unit)?)
            }
            Request::Chronicle { window } => {
                Response::Chronicle(apart(self.chronicle(window, listener)).await?)
            }
            Request::Annotate { document, part } => {
                Response::Annotated(self.annotated(document, part).await?)
            }
            Request::AnnotateText { text, published, language } => {
                Response::Annotated(annotate(&text, &published, language)?)
            }
            Request::Events(request) => apart(self.handle_events(request, listener)).await?,
            Request::Search { search, offset, limit } => {
                Response::Search(apart(self.search(&search, offset, limit, listener)).await?)
            }
            Request::ExportExpressions(format) => {
                Response::File(apart(self.export_expressions(format, listener)).await?)
            }
            Request::Drift { settings, reference } => {
                Response::Drift(apart(self.drift(settings, reference)).await?)
            }
            Request::Change(request, settings) => {
                apart(self.handle_change(request, settings, listener)).await?
            }
            Request::Evaluate(plan) => Response::Evaluation(apart(self.evaluate(plan, listener)).await?),
            Request::OpenInput { file } => {
                Response::Input(apart(self.open_input(file, None, listener)).await?)
            }
            Request::RereadInput { mapping } => {
                Response::Input(apart(self.reread_input(mapping, listener)).await?)
            }
            Request::Label { settings, method, use_input } => {
                Response::Labels(apart(self.label(settings, method, use_input, listener)).await?)
            }
            Request::Model(request) => apart(self.handle_model(request, listener)).await?,
            Request::Documents { selection, offset, limit } => {
                if matches!(
                    selection.scope,
                    Scope::WithExpressions | Scope::WithEventTime | Scope::InTime(..)
                ) {
                    self.times(&*self.collection()?, listener).await?;
                }
                Response::Documents(self.documents(&selection, offset, limit)?)
            }
            Request::Review { request, use_input } => {
                apart(self.handle_review(request, use_input, listener)).await?
            }
        })
    }
}
