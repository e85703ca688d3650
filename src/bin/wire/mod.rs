//! What the page and the workers share: their messages, and the way a worker is started.

use gloo::events::{EventListener, EventListenerOptions};
use gloo::file::{Blob, ObjectUrl};
use serde::{Deserialize, Serialize};
use tidemark::api::{Request, Response, Update};
use tidemark::error::{Error, Result};
use wasm_bindgen::{JsCast, JsValue};
use web_sys::{ErrorEvent, MessageEvent, Worker, WorkerOptions, WorkerType};

/// A larger [`Response::File`] reaches the page in pieces of this size, and ends with a shorter one:
/// copying it whole would hold up the page.
pub const FILE_PIECE_BYTES: usize = 1 << 20;

/// A handle to a file, which is passed on without being read.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct FileHandle(#[serde(with = "serde_wasm_bindgen::preserve")] pub web_sys::File);

#[derive(Serialize, Deserialize)]
pub enum ToOwner {
    Call(u32, Request<FileHandle>),
    Cancel(u32),
}

/// Every call ends with `Ended`, which holds `None` if it was cancelled in time.
#[derive(Serialize, Deserialize)]
pub enum FromOwner {
    Update(u32, Update),
    Ended(u32, Box<Option<Result<Response>>>),
}

pub fn encode(message: &impl Serialize) -> JsValue {
    serde_wasm_bindgen::to_value(message).expect("our messages can be encoded")
}

pub fn stopped(cause: &JsValue) -> Error {
    Error::WorkerStopped(
        cause.dyn_ref::<js_sys::Error>().map_or_else(|| format!("{cause:?}"), |error| error.message().into()),
    )
}

/// A worker, which is terminated when this is dropped.
pub struct Connection {
    pub worker: Worker,
    _listeners: [EventListener; 2],
    _boot: ObjectUrl,
}

impl Connection {
    /// `receive` hears each of the worker's messages, and its failure.
    pub fn open(script_url: &str, receive: impl Fn(Result<JsValue>) + Clone + 'static) -> Result<Self> {
        // A worker started from a blob is bound by the page's Content-Security-Policy. One started
        // from its own address is not.
        let address = js_sys::JSON::stringify(&script_url.into()).map_err(|cause| stopped(&cause))?;
        let source = format!("import {};", String::from(address));
        let boot = ObjectUrl::from(Blob::new_with_options(source.as_str(), Some("text/javascript")));
        let options = WorkerOptions::new();
        options.set_type(WorkerType::Module);
        let worker = Worker::new_with_options(&boot, &options).map_err(|cause| stopped(&cause))?;

        let fail = receive.clone();
        let on_message = EventListener::new(&worker, "message", move |event| {
            receive(Ok(event.unchecked_ref::<MessageEvent>().data()))
        });
        let on_error = EventListener::new_with_options(
            &worker,
            "error",
            EventListenerOptions::enable_prevent_default(),
            move |event| {
                // Unhandled, the error would also be raised in whoever started this worker.
                event.prevent_default();
                fail(Err(Error::WorkerStopped(
                    event
                        .dyn_ref::<ErrorEvent>()
                        .map_or("its script did not load".into(), ErrorEvent::message),
                )));
            },
        );
        Ok(Self { worker, _listeners: [on_message, on_error], _boot: boot })
    }
}

impl Drop for Connection {
    fn drop(&mut self) {
        self.worker.terminate();
    }
}
