//! The heavy parsers' module, as a worker of the pool sees it.

use std::cell::RefCell;

use js_sys::{Function, Promise};
use tidemark::error::{Error, Result};
use tidemark::import::Item;
use wasm_bindgen::prelude::*;

use crate::wire::stopped;

#[wasm_bindgen]
extern "C" {
    type Module;

    #[wasm_bindgen(method, catch)]
    fn parse(this: &Module, format: usize, file: &[u8]) -> std::result::Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn write_workbook(this: &Module, table: &[u8]) -> std::result::Result<Vec<u8>, JsValue>;

    #[wasm_bindgen(method, catch)]
    fn discard(this: &Module) -> std::result::Result<(), JsValue>;

    #[wasm_bindgen(method, catch)]
    fn restart(this: &Module) -> std::result::Result<(), JsValue>;
}

/// A module's memory never shrinks, so it is also discarded after a file as large as this.
const LARGE_FILE_BYTES: usize = 32 << 20;

thread_local! {
    static MODULE: RefCell<Option<Module>> = const { RefCell::new(None) };
}

/// `loader` is a function of the boot script, which fetches and starts the module.
pub async fn load(loader: &Function) -> Result<()> {
    let loading: Promise = loader.call0(&JsValue::NULL).map_err(|cause| stopped(&cause))?.unchecked_into();
    let module = wasm_bindgen_futures::JsFuture::from(loading).await.map_err(|_| Error::ParserNotLoaded)?;
    MODULE.set(Some(module.unchecked_into()));
    Ok(())
}

/// The table is packed.
pub fn write_workbook(table: &[u8]) -> Result<Vec<u8>> {
    MODULE.with_borrow(|module| {
        let module = module.as_ref().ok_or(Error::ParserNotLoaded)?;
        let packed = module.write_workbook(table);
        module.discard().and_then(|()| module.restart()).map_err(|cause| stopped(&cause))?;
        let packed = packed.map_err(|_| Error::Unwritten("it may be too large for memory".into()))?;
        postcard::from_bytes(&packed).expect("it was packed by this build")
    })
}

pub fn parse(format: usize, file: &[u8]) -> Result<Vec<Item>> {
    MODULE.with_borrow(|module| {
        let module = module.as_ref().ok_or(Error::ParserNotLoaded)?;
        let packed = module.parse(format, file);
        if packed.is_err() || file.len() > LARGE_FILE_BYTES {
            module.discard().and_then(|()| module.restart()).map_err(|cause| stopped(&cause))?;
        }
        postcard::from_bytes(&packed.map_err(|_| Error::ParserStopped)?).map_err(|_| Error::ParserStopped)?
    })
}
