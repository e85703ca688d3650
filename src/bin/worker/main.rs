//! The api behind postMessage. The first worker owns the project and is never terminated; it starts
//! a pool of others from the same module, which are disposable.

mod file_reader;
mod owner;
mod packed;
mod parser;
mod pool;
mod runner;
#[path = "../wire/mod.rs"]
mod wire;

use wasm_bindgen::prelude::*;
use web_sys::DedicatedWorkerGlobalScope;

fn main() {
    console_error_panic_hook::set_once();
}

/// A message from the page. `script_url` is what the pool's workers are started from.
#[wasm_bindgen]
pub fn receive_call(message: JsValue, script_url: String) -> Result<(), JsValue> {
    owner::receive(serde_wasm_bindgen::from_value(message)?, script_url);
    Ok(())
}

/// A message from the owner. `load_parser` gives a promise of the heavy parsers' module.
#[wasm_bindgen]
pub fn receive_order(message: JsValue, load_parser: js_sys::Function) -> Result<(), JsValue> {
    runner::receive(serde_wasm_bindgen::from_value(message)?, load_parser);
    Ok(())
}

fn scope() -> DedicatedWorkerGlobalScope {
    js_sys::global().unchecked_into()
}

fn reply(message: &impl serde::Serialize) {
    scope().post_message(&wire::encode(message)).expect("our messages can be cloned");
}
