//! A worker of the pool, and what it is sent.

use std::cell::{Cell, RefCell};

use js_sys::{Array, Function};
use serde::{Deserialize, Serialize};
use tidemark::api::{Output, Task};
use tidemark::collection::Dataset;
use tidemark::error::{Error, Result};
use tidemark::import;

use crate::file_reader::FileReader;
use crate::packed::Packed;
use crate::wire::{FileHandle, encode};
use crate::{parser, reply, scope};

#[derive(Serialize, Deserialize)]
pub enum Order {
    /// A [`Dataset`] for the tasks that follow, without its wording. It gets no reply.
    Hold(Packed),
    /// Nor does this.
    AddWording(Packed),
    Run(Packed),
    Read(FileHandle),
    WriteWorkbook(Packed),
}

impl Order {
    pub fn transferred(&self) -> Array {
        match self {
            Self::Hold(packed)
            | Self::AddWording(packed)
            | Self::Run(packed)
            | Self::WriteWorkbook(packed) => packed.0.clone(),
            Self::Read(_) => Array::new(),
        }
    }
}

#[derive(Serialize, Deserialize)]
pub enum Reply {
    Progress(f64),
    Done {
        /// A `Result<Output>`.
        outcome: Packed,
        /// The size of the worker's memory, which never shrinks.
        megabytes: u32,
    },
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
        Order::AddWording(wording) => return DATASET.with_borrow_mut(|held| held.wording = wording.unpack()),
        Order::Run(task) => {
            let clock = scope().performance().expect("workers have a clock");
            DATASET.with_borrow(|dataset| task.unpack::<Task>().run(dataset, || clock.now() / 1000.0))
        }
        Order::WriteWorkbook(table) => {
            return wasm_bindgen_futures::spawn_local(async move {
                let file = parser::load(&load_parser)
                    .await
                    .and_then(|()| parser::write_workbook(&table.into_bytes()));
                let file = file.map_err(|error| match error {
                    Error::ParserNotLoaded => Error::Unwritten("its writer did not load".into()),
                    other => other,
                });
                finish(file.map(Output::Bytes));
            });
        }
        Order::Read(FileHandle(file)) => {
            return wasm_bindgen_futures::spawn_local(async move {
                finish(read(&file, &load_parser).await.map(Output::Contents));
            });
        }
    };
    finish(outcome);
}

fn finish(outcome: Result<Output>) {
    let packed = Packed::new(&outcome);
    let pieces = packed.0.clone();
    // A page is 64 kB.
    let megabytes = std::arch::wasm32::memory_size::<0>() as u32 / 16;
    scope()
        .post_message_with_transfer(&encode(&Reply::Done { outcome: packed, megabytes }), &pieces)
        .expect("our messages can be cloned");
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
