//! The extractor alone, built as the worker is, for timing beside a peer's `parse` in a browser.
#![cfg(target_arch = "wasm32")]

use std::hint::black_box;

use tidemark::extract::{Context, extract};
use tidemark::import::WrittenDate;
use tidemark::text::Language;
use wasm_bindgen::prelude::*;

#[wasm_bindgen]
pub struct Texts(Vec<(String, Context)>);

#[wasm_bindgen]
impl Texts {
    #[wasm_bindgen(constructor)]
    pub fn new(texts: Vec<String>, dates: Vec<String>, language: &str) -> Self {
        let language = Language::named(language).unwrap_or(Language::Other);
        let contexts = dates.iter().map(|date| {
            let published =
                if let WrittenDate::Known(date) = WrittenDate::read(date) { Some(date) } else { None };
            Context { language, published, day_first: None }
        });
        Self(texts.into_iter().zip(contexts).collect())
    }

    /// Finds and resolves every expression, and gives their number.
    pub fn extract(&self) -> usize {
        self.0.iter().map(|(text, context)| black_box(extract(text, *context)).len()).sum()
    }
}
