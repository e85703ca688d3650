//! What the Search screen keeps while the user is elsewhere.

use leptos::prelude::*;
use tidemark::api::Response;
use tidemark::project::{Search, SearchPage};

use crate::engine::Request;
use crate::job::Query;

pub const PER_PAGE: usize = 10;

#[derive(Clone, Copy)]
pub struct Searching {
    pub search: RwSignal<Search>,
    pub offset: RwSignal<usize>,
    pub results: Query<SearchPage>,
    /// The opening of the document that others are compared with.
    pub model: RwSignal<String>,
}

impl Searching {
    pub fn new() -> Self {
        Self {
            search: RwSignal::default(),
            offset: RwSignal::new(0),
            results: Query::new(),
            model: RwSignal::default(),
        }
    }

    pub fn follow(self, is_shown: impl Fn() -> bool + 'static) {
        let request =
            move || Request::Search { search: self.search.get(), offset: self.offset.get(), limit: PER_PAGE };
        self.results.follow(move || is_shown() && self.is_asked(), request, Response::try_as_search);
    }

    pub fn is_asked(self) -> bool {
        self.search.with(|search| search.like.is_some() || !search.text.trim().is_empty())
    }

    pub fn change(self, change: impl FnOnce(&mut Search)) {
        self.offset.set(0);
        self.search.update(change);
    }

    /// The numbers of documents and classes belong to one reading of the files.
    pub fn clear(self) {
        self.results.clear();
        self.change(|search| (search.like, search.class) = (None, None));
    }

    pub fn begin_anew(self) {
        self.change(|search| *search = Search::default());
    }
}
