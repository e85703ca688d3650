use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use js_sys::Array;
use tidemark::api::Response;
use wasm_bindgen::JsCast;
use web_sys::{BlobPropertyBag, HtmlAnchorElement};

use crate::wire::FILE_PIECE_BYTES;

pub fn save(name: &str, media_type: &str, bytes: &[u8]) {
    save_blob(name, Blob::new_with_options(bytes, Some(media_type)).into());
}

/// Receives the pieces of a file from a job, and saves it after the last.
pub fn saver(name: String, media_type: &'static str) -> impl Fn(Response, bool) {
    let pieces = Array::new();
    move |response, _| {
        let Some(piece) = response.try_as_file() else { return };
        pieces.push(Blob::new(piece.as_slice()).as_ref());
        if piece.len() < FILE_PIECE_BYTES {
            let options = BlobPropertyBag::new();
            options.set_type(media_type);
            let file = web_sys::Blob::new_with_blob_sequence_and_options(&pieces, &options);
            save_blob(&name, file.expect("blobs make a blob"));
        }
    }
}

pub fn save_blob(name: &str, blob: web_sys::Blob) {
    let url = ObjectUrl::from(blob);
    save_url(name, &url);
    // The browser fetches the address some time after the click.
    Timeout::new(60_000, move || drop(url)).forget();
}

pub fn save_url(name: &str, url: &str) {
    let link: HtmlAnchorElement = document().create_element("a").expect("`a` is an element").unchecked_into();
    link.set_href(url);
    link.set_download(name);
    link.click();
}
