//! Keeping the user's work on their device, if they want that, as it changes.

mod store;
mod tabs;
mod views;

use gloo::timers::future::sleep;
use js_sys::{Array, Uint8Array};
use leptos::prelude::*;
use leptos::task::spawn_local;
use tidemark::api::{Head, Response, SaveRequest};
use tidemark::error::{Error, Result};
use web_sys::Blob;

use crate::download::save_blob;
use crate::engine::{self, Request};
use crate::job::Job;
use crate::screen::Screen;
use crate::state::App;
use store::{Entry, Trouble};
pub use views::{kept_projects, question, standing, storage_section};

/// Changes that follow each other within this are saved together.
const PAUSE: std::time::Duration = std::time::Duration::from_millis(150);

#[derive(Clone, Copy)]
pub struct Keeping {
    /// Whether the open project is kept. `None` until the user has said.
    is_kept: RwSignal<Option<bool>>,
    /// The answer that holds for the rest of this visit.
    is_visit_only: StoredValue<bool>,
    /// What storage holds of the open project.
    stored: RwSignal<Option<(Entry, Head)>>,
    /// Counts the projects opened, so that a save which ends late is not taken for the next one's.
    opening: StoredValue<u32>,
    /// How many changes were made, and how many of them are in storage or in a downloaded file.
    changes: RwSignal<u32>,
    secured: RwSignal<u32>,
    is_saving: RwSignal<bool>,
    trouble: RwSignal<Option<Trouble>>,
    is_open_elsewhere: RwSignal<bool>,
    entries: RwSignal<Vec<Entry>>,
}

fn blob_of(parts: &Array) -> Blob {
    Blob::new_with_u8_array_sequence(parts).expect("bytes and blobs make a blob")
}

async fn body_of(head: &Head) -> Result<Blob> {
    let pieces = Array::new();
    let gathered = pieces.clone();
    // Each piece leaves the page's memory as it comes.
    let gather = move |piece: Response| {
        gathered.push(&bytes_blob(&piece.try_as_file().unwrap_or_default()));
    };
    engine::ask(Request::Save(SaveRequest::Body { edition: head.edition }), gather).await?;
    Ok(blob_of(&pieces))
}

fn bytes_blob(bytes: &[u8]) -> Blob {
    blob_of(&Array::of1(&Uint8Array::from(bytes)))
}

impl Keeping {
    pub fn new() -> Self {
        Self {
            is_kept: RwSignal::new(None),
            is_visit_only: StoredValue::new(false),
            stored: RwSignal::new(None),
            opening: StoredValue::new(0),
            changes: RwSignal::new(0),
            secured: RwSignal::new(0),
            is_saving: RwSignal::new(false),
            trouble: RwSignal::new(None),
            is_open_elsewhere: RwSignal::new(false),
            entries: RwSignal::default(),
        }
    }

    pub fn note_change(self) {
        self.changes.update(|changes| *changes += 1);
    }

    pub fn is_secured(self) -> bool {
        self.changes.get() == self.secured.get()
    }

    pub fn is_stored(self) -> bool {
        self.stored.read().is_some()
    }

    /// The open project is now another, with no place in storage yet.
    pub fn begin_anew(self) {
        self.opening.update_value(|opening| *opening += 1);
        self.stored.set(None);
        self.trouble.set(None);
        self.is_open_elsewhere.set(false);
        let remembered = store::keeps_new_files().filter(|&keeps| keeps);
        self.is_kept.set(if self.is_visit_only.get_value() { Some(false) } else { remembered });
        store::set_of_this_tab(None);
        self.note_change();
    }

    fn list(self) {
        spawn_local(async move { self.entries.set(store::entries().await.unwrap_or_default()) });
    }

    fn keep(self) {
        self.is_visit_only.set_value(false);
        self.trouble.set(store::set_keeps_new_files(true).err());
        self.is_kept.set(Some(true));
        self.note_change();
    }

    fn keep_for_this_visit(self) {
        self.is_visit_only.set_value(true);
        self.is_kept.set(Some(false));
        self.trouble.set(None);
    }

    /// Deleting the open project also stops it, and later ones, from being kept unasked.
    fn delete(self, id: String) {
        if self.stored.read_untracked().as_ref().is_some_and(|(entry, _)| entry.id == id) {
            self.begin_anew();
            self.keep_for_this_visit();
            store::set_keeps_new_files(false).ok();
        }
        spawn_local(async move {
            store::remove(&id).await.ok();
            self.list();
        });
    }
}

impl App {
    pub fn start_keeping(self) {
        let keeping = self.keeping;
        let notebook = Memo::new(move |_| self.notebook());
        Effect::watch(move || notebook.with(|_| ()), move |_, _, _| keeping.note_change(), false);
        engine::on_saved_work_changed(move || keeping.note_change());
        let is_due = move || {
            keeping.is_kept.get() == Some(true)
                && self.has_own_work()
                && !keeping.is_secured()
                && keeping.trouble.read().is_none()
                && !self.loading.is_running()
        };
        Effect::new(move || {
            if is_due() && !keeping.is_saving.get() {
                keeping.is_saving.set(true);
                spawn_local(async move {
                    sleep(PAUSE).await;
                    if untrack(is_due) {
                        self.save().await;
                    }
                    keeping.is_saving.set(false);
                });
            }
        });
        tabs::watch(keeping);
        keeping.list();
        match store::of_this_tab() {
            Some(id) => self.reopen(id, None),
            None => self.follow_link(),
        }
    }

    async fn head(self) -> Result<Head> {
        let head = engine::ask(Request::Save(SaveRequest::Head(untrack(|| self.notebook()))), drop).await?;
        head.try_as_head().ok_or(Error::StaleResults)
    }

    async fn save(self) {
        let keeping = self.keeping;
        let (opening, changes, stored) =
            (keeping.opening.get_value(), keeping.changes.get_untracked(), keeping.stored.get_untracked());
        let (id, revision) = stored.as_ref().map_or_else(
            || (format!("{}-{}", js_sys::Date::now(), js_sys::Math::random()), 0),
            |(entry, _)| (entry.id.clone(), entry.revision),
        );
        let documents = self.summary.get_untracked().map_or(0, |summary| summary.documents);
        let entry = Entry {
            id,
            name: untrack(|| self.name()),
            documents,
            saved: js_sys::Date::now(),
            revision: revision + 1,
        };
        let failed = |error: Error| {
            (error != Error::StaleResults)
                .then(|| Trouble::Refused("it could not be packed, perhaps for want of memory".into()))
        };
        let outcome = async {
            let head = self.head().await.map_err(failed)?;
            let old = stored.as_ref().map(|(_, head)| head);
            if old == Some(&head) {
                return Ok(stored.clone());
            }
            let is_body_stored = old.is_some_and(|old| old.edition == head.edition);
            let body = if is_body_stored { None } else { Some(body_of(&head).await.map_err(failed)?) };
            // The user may have withdrawn their consent meanwhile.
            (keeping.is_kept.get_untracked() == Some(true)).then_some(()).ok_or(None)?;
            store::save(&entry, &bytes_blob(&head.bytes), body.as_ref()).await.map_err(Some)?;
            Ok(Some((entry, head)))
        };
        match outcome.await {
            _ if keeping.opening.get_value() != opening => {}
            Ok(stored) => {
                store::set_of_this_tab(stored.as_ref().map(|(entry, _)| entry.id.as_str()));
                keeping.stored.set(stored);
                keeping.secured.set(changes);
            }
            Err(trouble) => keeping.trouble.set(trouble),
        }
        keeping.list();
    }

    fn reopen(self, id: String, screen: Option<Screen>) {
        let keeping = self.keeping;
        let loaded = async move {
            store::load(&id).await.map_err(|_| {
                store::set_of_this_tab(None);
                keeping.list();
                Error::NotKept
            })
        };
        self.loading.wait_for("Opening the project", loaded, move |(entry, file)| {
            self.open_files(vec![file], Vec::new(), move || {
                screen.into_iter().for_each(Screen::open);
                self.take_for_stored(entry.clone());
            });
        });
    }

    /// Learns what an unchanged project saves as, so that only opening it writes nothing.
    fn take_for_stored(self, entry: Entry) {
        let (keeping, opening) = (self.keeping, self.keeping.opening.get_value());
        keeping.is_saving.set(true);
        keeping.is_kept.set(Some(true));
        store::set_of_this_tab(Some(&entry.id));
        spawn_local(async move {
            let head = self.head().await.unwrap_or(Head { bytes: Vec::new(), edition: 0 });
            if keeping.opening.get_value() == opening {
                keeping.stored.set(Some((entry, head)));
            }
            keeping.is_saving.set(false);
        });
    }

    pub fn download_project(self, job: Job) {
        let (keeping, changes) = (self.keeping, self.keeping.changes.get_untracked());
        let file = async move {
            let head = self.head().await?;
            Ok(blob_of(&Array::of2(&bytes_blob(&head.bytes), body_of(&head).await?.as_ref())))
        };
        job.wait_for("Writing the project file", file, move |file| {
            save_blob("project.tidemark", file);
            if keeping.is_kept.get_untracked() != Some(true) {
                keeping.secured.set(changes);
            }
        });
    }
}
