//! The ways in which files reach the page. A file in a folder is named by its whole path.

use js_sys::{Array, Function, Promise, Reflect};
use leptos::prelude::*;
use wasm_bindgen::{JsCast, JsValue};
use wasm_bindgen_futures::JsFuture;
use web_sys::{
    DataTransfer, File, FileList, FileSystemDirectoryEntry, FileSystemEntry, FileSystemFileEntry,
    HtmlInputElement,
};

/// The same file under another name. Nothing is read or copied.
fn renamed(file: File, path: &str) -> File {
    if path.is_empty() {
        file
    } else {
        File::new_with_blob_sequence(&Array::of1(&file), path).unwrap_or(file)
    }
}

fn files_of(list: Option<FileList>) -> Vec<File> {
    let files = list.iter().flat_map(|list| (0..list.length()).filter_map(|place| list.get(place)));
    let path =
        |file: &File| Reflect::get(file, &"webkitRelativePath".into()).ok().and_then(|path| path.as_string());
    let mut files: Vec<(String, File)> = files.map(|file| (path(&file).unwrap_or_default(), file)).collect();
    files.sort_by(|(one, _), (other, _)| one.split('/').cmp(other.split('/')));
    files.into_iter().map(|(path, file)| renamed(file, &path)).collect()
}

/// Empties the picker, so that choosing the same file again is a change too.
pub fn take_files(picker: &HtmlInputElement) -> Vec<File> {
    let files = files_of(picker.files());
    picker.set_value("");
    files
}

/// What was dropped, with each folder as the files in it.
pub fn on_dropped(transfer: &DataTransfer, receive: impl FnOnce(Vec<File>) + 'static) {
    // The browser empties the list as soon as the event has been handled.
    let items = transfer.items();
    let entries = (0..items.length()).filter_map(|place| items.get(place)?.webkit_get_as_entry().ok()?);
    let mut pending: Vec<FileSystemEntry> = entries.rev().collect();
    if !pending.iter().any(FileSystemEntry::is_directory) {
        return receive(files_of(transfer.files()));
    }
    leptos::task::spawn_local(async move {
        let mut files = Vec::new();
        while let Some(entry) = pending.pop() {
            let path = entry.full_path().trim_start_matches('/').to_owned();
            let opened = if entry.is_directory() {
                entries_in(entry.unchecked_ref()).await.map(|inner| pending.extend(inner.into_iter().rev()))
            } else {
                let entry: &FileSystemFileEntry = entry.unchecked_ref();
                let file =
                    called_back(&mut |give, fail| entry.file_with_callback_and_callback(&give, &fail)).await;
                file.map(|file| files.push(renamed(file.unchecked_into(), &path)))
            };
            // One that cannot be opened goes on empty, so that it is listed among the skipped.
            files.extend(opened.err().and_then(|_| File::new_with_blob_sequence(&Array::new(), &path).ok()));
        }
        receive(files);
    });
}

fn called_back(mut call: &mut dyn FnMut(Function, Function)) -> JsFuture {
    Promise::new(&mut call).into()
}

/// In the order of their names, as on the command line.
async fn entries_in(folder: &FileSystemDirectoryEntry) -> Result<Vec<FileSystemEntry>, JsValue> {
    let (reader, mut entries) = (folder.create_reader(), std::collections::BTreeMap::new());
    loop {
        let read =
            called_back(&mut |give, fail| drop(reader.read_entries_with_callback_and_callback(&give, &fail)));
        let batch: Array = read.await?.unchecked_into();
        if batch.length() == 0 {
            return Ok(entries.into_values().collect());
        }
        entries
            .extend(batch.iter().map(FileSystemEntry::unchecked_from_js).map(|entry| (entry.name(), entry)));
    }
}

#[component]
pub fn FilePicker(
    label: &'static str,
    #[prop(optional)] multiple: bool,
    #[prop(optional)] primary: bool,
    #[prop(optional)] folder: bool,
    #[prop(into)] on_pick: Callback<(Vec<File>,)>,
) -> impl IntoView {
    let pick = move |event| {
        let files = take_files(&event_target(&event));
        if !files.is_empty() {
            on_pick.run((files,));
        }
    };
    let input = view! { <input class="unseen" type="file" multiple=multiple on:change=pick /> };
    view! {
        <label class="button" class:primary=primary>
            {label}
            {input.attr("webkitdirectory", folder)}
        </label>
    }
}
