//! A worker of the pool, and what it is sent. Large values travel as bytes, which copy fast.

use std::cell::{Cell, RefCell};

use js_sys::{Function, Uint8Array};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use tidemark::api::{Output, Task};
use tidemark::collection::Dataset;
use tidemark::error::{Error, Result};
use tidemark::import;

use crate::file_reader::FileReader;
use crate::wire::FileHandle;
use crate::{parser, reply, scope};

#[derive(Clone, Serialize, Deserialize)]
pub struct Packed(#[serde(with = "serde_wasm_bindgen::preserve")] Uint8Array);

impl Packed {
    pub fn new(value: &impl Serialize) -> Self {
        Self(postcard::to_allocvec(value).expect("our values can be encoded").as_slice().into())
    }

    pub fn unpack<T: DeserializeOwned>(&self) -> T {
        postcard::from_bytes(&self.0.to_vec()).expect("it was packed by this build")
    }
}

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// A [`Dataset`] for the tasks that follow. It gets no reply.
    Hold(Packed),
    Run(Packed),
    Read(FileHandle),
    WriteWorkbook(Packed),
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Progress(f64),
    /// A `Result<Output>`.
    Done(Packed),
}

thread_local! {
    static DATASET: RefCell<Dataset> = RefCell::default();
}

pub fn receive(order: Order, load_parser: Function) {
    let outcome: Result<Output> = match order {
        Order::Hold(dataset) => {
            // The old one goes first, so that the two are never in memory together.
            DATASET.take();
            return DATASET.set(dataset.unpack());
        }
        Order::Run(task) => {
            let clock = scope().performance().expect("workers have a clock");
            DATASET.with_borrow(|dataset| task.unpack::<Task>().run(dataset, || clock.now() / 1000.0))
        }
        Order::WriteWorkbook(table) => {
            return wasm_bindgen_futures::spawn_local(async move {
                let file = parser::load(&load_parser).await.and_then(|()| parser::write_workbook(&table.0));
                let file = file.map_err(|error| match error {
                    Error::ParserNotLoaded => Error::Unwritten("its writer did not load".into()),
                    other => other,
                });
                reply(&Reply::Done(Packed::new(&file.map(Output::Bytes))));
            });
        }
        Order::Read(FileHandle(file)) => {
            return wasm_bindgen_futures::spawn_local(async move {
                reply(&Reply::Done(Packed::new(&read(&file, &load_parser).await.map(Output::Contents))));
            });
        }
    };
    reply(&Reply::Done(Packed::new(&outcome)));
}

/// Reading cannot pause while the heavy parsers load, so it starts again once they have.
async fn read(file: &web_sys::File, load_parser: &Function) -> Result<import::Contents> {
    let reported = Cell::new(0.0);
    let progress = |fraction: f64| {
        if fraction > reported.get() + 0.01 {
            reply(&Reply::Progress(reported.replace(fraction)));
        }
    };
    let attempt = || import::read(&file.name(), FileReader::new(file), &parser::parse, &progress);
    match attempt() {
        Err(Error::ParserNotLoaded) => parser::load(load_parser).await.and_then(|()| attempt()),
        outcome => outcome,
    }
}
