//! Kept projects in the browser's storage. Nothing here is created until the user has agreed.

use gloo::utils::window;
use idb::{
    Database, DatabaseEvent, Factory, ObjectStoreParams, Transaction, TransactionMode, TransactionResult,
};
use js_sys::Array;
use serde::{Deserialize, Serialize};
use wasm_bindgen::JsValue;
use web_sys::{Blob, File, IdbTransaction, Storage};

/// Each has a project's id for its key. A head and a body, joined, are a project file.
const STORES: [&str; 3] = ["entries", "heads", "bodies"];

#[derive(Clone, PartialEq, Serialize, Deserialize)]
pub struct Entry {
    pub id: String,
    pub name: String,
    pub documents: usize,
    /// Milliseconds since 1970.
    pub saved: f64,
    /// Counts the saves, so that one tab cannot write over another's.
    pub revision: u32,
}

#[derive(Clone, PartialEq)]
pub enum Trouble {
    /// It was changed or erased in another tab.
    Overtaken,
    Refused(String),
}

impl From<idb::Error> for Trouble {
    fn from(error: idb::Error) -> Self {
        let is_full = format!("{error:?}").contains("Quota");
        Self::Refused(
            if is_full {
                "this device, or the browser’s share of it, is full"
            } else {
                "the browser refused to store it"
            }
            .into(),
        )
    }
}

type Result<T> = std::result::Result<T, Trouble>;

/// Two copies of the site on one host keep their things apart.
pub fn site_name() -> String {
    let path = window().location().pathname().unwrap_or_default();
    format!("tidemark {}/", path.rsplit_once('/').map_or("", |(folder, _)| folder))
}

fn recall(storage: std::result::Result<Option<Storage>, JsValue>) -> Option<String> {
    storage.ok()??.get_item(&site_name()).ok()?
}

fn note(storage: std::result::Result<Option<Storage>, JsValue>, value: Option<&str>) -> Option<()> {
    let storage = storage.ok()??;
    value
        .map_or_else(|| storage.remove_item(&site_name()), |value| storage.set_item(&site_name(), value))
        .ok()
}

/// Whether later files are kept without asking; `None` if nothing was ever kept.
pub fn keeps_new_files() -> Option<bool> {
    recall(window().local_storage()).map(|choice| choice == "keep")
}

pub fn set_keeps_new_files(keeps: bool) -> Result<()> {
    note(window().local_storage(), Some(if keeps { "keep" } else { "ask" }))
        .ok_or(Trouble::Refused("the browser does not let this site store anything".into()))
}

/// The project that a reload of this tab opens again.
pub fn of_this_tab() -> Option<String> {
    recall(window().session_storage())
}

pub fn set_of_this_tab(id: Option<&str>) {
    note(window().session_storage(), id);
}

/// A connection is held for one transaction only, so that none blocks another tab's erasing.
async fn transact<T>(mode: TransactionMode, work: impl AsyncFnOnce(&Transaction) -> Result<T>) -> Result<T> {
    keeps_new_files().ok_or(Trouble::Overtaken)?;
    let mut opening = Factory::new()?.open(&site_name(), Some(1))?;
    opening.on_upgrade_needed(|event| {
        if let Ok(database) = event.database() {
            STORES.iter().for_each(|name| drop(database.create_object_store(name, ObjectStoreParams::new())));
        }
    });
    let database: Database = opening.await?;
    let transaction = database.transaction(&STORES, mode);
    database.close();
    let transaction = transaction?;
    match work(&transaction).await {
        Ok(outcome) => {
            // A full disk shows only when the transaction ends.
            let raw = IdbTransaction::from(transaction);
            match Transaction::from(raw.clone()).await? {
                TransactionResult::Committed => Ok(outcome),
                TransactionResult::Aborted => {
                    Err(raw.error().map_or(idb::Error::DomExceptionNotFound, idb::Error::DomException).into())
                }
            }
        }
        Err(trouble) => {
            transaction.abort().ok();
            Err(trouble)
        }
    }
}

async fn entry(transaction: &Transaction, id: &str) -> Result<Option<Entry>> {
    let found = transaction.object_store(STORES[0])?.get(JsValue::from(id))?.await?;
    Ok(found.and_then(|entry| serde_wasm_bindgen::from_value(entry).ok()))
}

/// The latest first.
pub async fn entries() -> Result<Vec<Entry>> {
    if keeps_new_files().is_none() {
        return Ok(Vec::new());
    }
    let all = transact(TransactionMode::ReadOnly, async |transaction| {
        Ok(transaction.object_store(STORES[0])?.get_all(None, None)?.await?)
    })
    .await?;
    let mut entries: Vec<Entry> =
        all.into_iter().filter_map(|entry| serde_wasm_bindgen::from_value(entry).ok()).collect();
    entries.sort_unstable_by_key(|entry| std::cmp::Reverse(entry.saved as u64));
    Ok(entries)
}

pub async fn load(id: &str) -> Result<(Entry, File)> {
    transact(TransactionMode::ReadOnly, async |transaction| {
        let (entry, parts) = (entry(transaction, id).await?.ok_or(Trouble::Overtaken)?, Array::new());
        for store in &STORES[1..] {
            parts.push(
                &transaction.object_store(store)?.get(JsValue::from(id))?.await?.ok_or(Trouble::Overtaken)?,
            );
        }
        let file = File::new_with_blob_sequence(&parts, &entry.name).expect("blobs make a file");
        Ok((entry, file))
    })
    .await
}

/// All or nothing, and only over the revision before. With no body, the stored one stays.
pub async fn save(new: &Entry, head: &Blob, body: Option<&Blob>) -> Result<()> {
    transact(TransactionMode::ReadWrite, async |transaction| {
        if entry(transaction, &new.id).await?.map_or(0, |old| old.revision) + 1 != new.revision {
            return Err(Trouble::Overtaken);
        }
        let entry = serde_wasm_bindgen::to_value(new).expect("an entry is plain data");
        for (store, value) in STORES.iter().zip([Some(&entry), Some(head.as_ref()), body.map(AsRef::as_ref)])
        {
            if let Some(value) = value {
                transaction.object_store(store)?.put(value, Some(&new.id.as_str().into()))?.await?;
            }
        }
        Ok(())
    })
    .await
}

pub async fn remove(id: &str) -> Result<()> {
    transact(TransactionMode::ReadWrite, async |transaction| {
        for store in STORES {
            transaction.object_store(store)?.delete(JsValue::from(id))?.await?;
        }
        Ok(())
    })
    .await
}

pub async fn erase_everything() -> Result<()> {
    let had_any = keeps_new_files().is_some();
    match async { Factory::new()?.delete(&site_name())?.await }.await {
        Err(error) if had_any => return Err(error.into()),
        _ => {}
    }
    note(window().local_storage(), None);
    set_of_this_tab(None);
    Ok(())
}
