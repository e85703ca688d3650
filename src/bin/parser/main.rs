//! The heavy parsers and the workbook writer, in a module of their own. A worker loads it when it
//! first needs one, and a crash in here leaves that worker's memory untouched.

use wasm_bindgen::prelude::*;

fn main() {}

/// Gives a `Result<Vec<Item>>`, packed.
#[wasm_bindgen]
pub fn parse(format: usize, file: &[u8]) -> Vec<u8> {
    postcard::to_allocvec(&tidemark::import::parse(format, file)).expect("items can be encoded")
}

/// Takes a `Table` and gives a `Result<Vec<u8>>`, both packed.
#[wasm_bindgen]
pub fn write_workbook(table: &[u8]) -> Vec<u8> {
    let table = postcard::from_bytes(table).expect("it was packed by this build");
    postcard::to_allocvec(&tidemark::export::table_xlsx(&table)).expect("bytes can be encoded")
}

/// Makes the next call run in a new instance, with a new memory. That call must be [`restart`], since
/// the bindings would copy any argument into the old memory.
#[wasm_bindgen]
pub fn discard() {
    wasm_bindgen::handler::schedule_reinit();
}

#[wasm_bindgen]
pub fn restart() {}
