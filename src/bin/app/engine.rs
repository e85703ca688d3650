//! Calls to the worker that owns the project.

use std::cell::{Cell, OnceCell, RefCell};
use std::collections::BTreeMap;

use gloo::utils::document;
use tidemark::api::{Response, Update};
use tidemark::error::{Error, Result};
use wasm_bindgen::JsValue;

use crate::wire::{Connection, FileHandle, FromOwner, ToOwner, encode, stopped};

pub type Request = tidemark::api::Request<FileHandle>;

/// `None` if the call was cancelled.
pub type Outcome = Option<Result<Response>>;

#[derive(Clone, Copy, PartialEq)]
pub struct Call(u32);

pub enum Event {
    Update(Update),
    Ended(Box<Outcome>),
}

type Listener = Box<dyn Fn(Call, Event)>;

thread_local! {
    static OWNER: RefCell<Option<Connection>> = const { RefCell::new(None) };
    static HAS_ANSWERED: Cell<bool> = const { Cell::new(false) };
    static LISTENERS: RefCell<BTreeMap<u32, Listener>> = const { RefCell::new(BTreeMap::new()) };
    static ON_SAVED_WORK_CHANGED: OnceCell<Box<dyn Fn()>> = const { OnceCell::new() };
    static LAST_CALL: Cell<u32> = const { Cell::new(0) };
}

/// The listener always hears of the call's end, and never before this returns.
pub fn call(request: Request, listener: impl Fn(Call, Event) + 'static) -> Call {
    let call = LAST_CALL.get() + 1;
    LAST_CALL.set(call);
    let changes_saved_work = request.changes_saved_work();
    let listener = move |call, event| {
        let has_succeeded = matches!(&event, Event::Ended(outcome) if matches!(**outcome, Some(Ok(_))));
        listener(call, event);
        if changes_saved_work && has_succeeded {
            ON_SAVED_WORK_CHANGED.with(|watcher| watcher.get().into_iter().for_each(|watcher| watcher()));
        }
    };
    LISTENERS.with_borrow_mut(|listeners| listeners.insert(call, Box::new(listener)));
    post(&ToOwner::Call(call, request));
    Call(call)
}

/// A call that nothing cancels. `partial` gets each partial result.
pub async fn ask(request: Request, partial: impl Fn(Response) + 'static) -> Result<Response> {
    let (sender, receiver) = futures::channel::oneshot::channel();
    let sender = Cell::new(Some(sender));
    call(request, move |_, event| match event {
        Event::Update(Update::Partial(response)) => partial(*response),
        Event::Update(Update::Progress(_)) => {}
        Event::Ended(outcome) => drop(sender.take().map(|sender| sender.send(outcome))),
    });
    receiver.await.ok().and_then(|outcome| *outcome).expect("every call ends, and this one is not cancelled")
}

pub fn on_saved_work_changed(watcher: impl Fn() + 'static) {
    ON_SAVED_WORK_CHANGED.with(|only| drop(only.set(Box::new(watcher))));
}

pub fn cancel(call: Call) {
    post(&ToOwner::Cancel(call.0));
}

fn post(message: &ToOwner) {
    let posted = OWNER.with_borrow_mut(|owner| {
        let owner = match owner {
            Some(owner) => owner,
            None => owner.insert(Connection::open(&script_url(), receive)?),
        };
        owner.worker.post_message(&encode(message)).map_err(|cause| stopped(&cause))
    });
    if let Err(error) = posted {
        leptos::task::spawn_local(async move { receive(Err(error)) });
    }
}

fn script_url() -> String {
    let path = document().get_element_by_id("worker-script").and_then(|meta| meta.get_attribute("content"));
    let url = web_sys::Url::new_with_base(
        &path.expect("index.html names the script"),
        &document().url().unwrap_or_default(),
    );
    url.expect("the page has an address").href()
}

fn receive(message: Result<JsValue>) {
    match message.and_then(|message| {
        serde_wasm_bindgen::from_value(message).map_err(|error| Error::WorkerStopped(error.to_string()))
    }) {
        Ok(message) => {
            HAS_ANSWERED.set(true);
            match message {
                FromOwner::Update(call, update) => tell(call, Event::Update(update)),
                FromOwner::Ended(call, outcome) => tell(call, Event::Ended(outcome)),
            }
        }
        Err(error) => {
            // An owner that never started holds nothing, so the next call may try a new one.
            if !HAS_ANSWERED.get() {
                OWNER.take();
            }
            for (call, listener) in LISTENERS.take() {
                listener(Call(call), Event::Ended(Box::new(Some(Err(error.clone())))));
            }
        }
    }
}

fn tell(call: u32, event: Event) {
    // Taken out while it runs, since a listener may make another call.
    let Some(listener) = LISTENERS.with_borrow_mut(|listeners| listeners.remove(&call)) else { return };
    let goes_on = matches!(event, Event::Update(_));
    listener(Call(call), event);
    if goes_on {
        LISTENERS.with_borrow_mut(|listeners| listeners.insert(call, listener));
    }
}
