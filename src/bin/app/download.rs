use gloo::file::{Blob, ObjectUrl};
use gloo::timers::callback::Timeout;
use gloo::utils::document;
use wasm_bindgen::JsCast;
use web_sys::HtmlAnchorElement;

pub fn save(name: &str, media_type: &str, bytes: &[u8]) {
    save_blob(name, Blob::new_with_options(bytes, Some(media_type)).into());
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
