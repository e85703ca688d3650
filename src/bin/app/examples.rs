//! The examples that the host lists in examples/manifest.json.

use std::sync::Arc;

use gloo::utils::window;
use js_sys::Array;
use leptos::prelude::*;
use leptos::task::spawn_local;
use serde::Deserialize;
use tidemark::error::{Error, Result};
use tidemark::project::Preferences;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{File, Response};

use crate::state::{App, app};

/// It needs no manifest, so that the first screen's button always works.
pub const SIMULATOR: &str = "town";

#[derive(Clone, Deserialize)]
pub struct Example {
    name: String,
    title: String,
    file: Option<String>,
    screen: Option<String>,
    #[serde(default)]
    description: String,
    #[serde(default)]
    credit: String,
    #[serde(default)]
    questions: Vec<String>,
}

pub type Examples = RwSignal<Option<Result<Arc<Vec<Example>>>>>;

async fn fetched(
    file: &str,
    body: fn(&Response) -> std::result::Result<js_sys::Promise, JsValue>,
) -> Result<JsValue> {
    let failure = |reason: &str| Error::Unopened(reason.into()).in_file(&format!("examples/{file}"));
    let response = JsFuture::from(window().fetch_with_str(&format!("examples/{file}"))).await;
    let response: Response = response.map_err(|_| failure("the site could not be reached"))?.unchecked_into();
    let body =
        body(&response).ok().filter(|_| response.ok()).ok_or_else(|| failure("the site does not have it"))?;
    JsFuture::from(body).await.map_err(|_| failure("it is damaged, or not valid JSON"))
}

async fn manifest() -> Result<Vec<Example>> {
    let listed = fetched("manifest.json", Response::json).await?;
    serde_wasm_bindgen::from_value(listed)
        .map_err(|error| Error::Unopened(error.to_string()).in_file("examples/manifest.json"))
}

async fn file_of(name: &str) -> Result<File> {
    let example = manifest().await?.into_iter().find(|example| example.name == name);
    let path = example
        .and_then(|example| example.file)
        .ok_or_else(|| Error::NoSuchExample(name.chars().take(40).collect()))?;
    let blob = fetched(&path, Response::blob).await?;
    Ok(File::new_with_blob_sequence(&Array::of1(&blob), &path).expect("a blob makes a file"))
}

impl App {
    pub fn list_examples(self) {
        spawn_local(async move { self.examples.set(Some(manifest().await.map(Arc::new))) });
    }

    pub fn open_example(self, name: String, preferences: Preferences) {
        if !self.may_replace_collection() {
            return self.example.notify();
        }
        if name == SIMULATOR {
            return self.open_as_example(name, Vec::new(), preferences);
        }
        let wanted = name.clone();
        self.loading.wait_for("Fetching the example", async move { file_of(&wanted).await }, move |file| {
            self.open_as_example(name, vec![file], preferences)
        });
    }
}

/// Those besides the simulator.
pub fn example_list() -> AnyView {
    let app = app();
    let card = move |example: &Example| {
        let link = format!(
            "#/{}?example={}",
            example.screen.as_deref().unwrap_or("collection"),
            js_sys::encode_uri_component(&example.name)
        );
        view! {
            <li>
                <h3><button class="link" on:click=move |_| app.visit(&link)>{example.title.clone()}</button></h3>
                <p>{example.description.clone()}</p>
                <p class="hint">{example.credit.clone()}</p>
            </li>
        }
    };
    let list = move || {
        match app.examples.get()? {
        Ok(examples) => Some(view! { <ul>{examples.iter().filter(|example| example.file.is_some()).map(card).collect_view()}</ul> }.into_any()),
        Err(error) => Some(view! { <p class="hint">{error.to_string()}</p> }.into_any()),
    }
    };
    view! { <section class="examples"><h2>"More examples"</h2>{list}</section> }.into_any()
}

/// The open example's origin and guiding questions.
pub fn questions() -> Option<AnyView> {
    let app = app();
    let (name, examples) = (app.example.get()?, app.examples.get()?.ok()?);
    let example = examples.iter().find(|example| example.name == name)?.clone();
    let questions =
        example.questions.into_iter().map(|question| view! { <li>{question}</li> }).collect_view();
    let view = view! {
        <details class="questions">
            <summary><b>{example.title}</b>" "<span>{example.credit}</span>" "<u>"Questions to try"</u></summary>
            <ol>{questions}</ol>
        </details>
    };
    Some(view.into_any())
}
