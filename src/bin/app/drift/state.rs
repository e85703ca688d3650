//! What the Drift screen asks for besides the factor.

use leptos::prelude::*;
use tidemark::api::{ChangeRequest, Response};
use tidemark::drift::Effects;
use tidemark::evaluate::Ageing;
use tidemark::project::TermReport;

use crate::engine::Request;
use crate::job::Query;
use crate::state::App;

#[derive(Clone, Copy)]
pub struct Changes {
    pub effects: Query<Effects>,
    pub ageing: Query<Ageing>,
    /// The word that the user chose.
    pub chosen: RwSignal<Option<String>>,
    /// That, or else the one that changed most.
    pub word: Memo<Option<String>>,
    pub term: Query<TermReport>,
}

impl Changes {
    pub fn new() -> Self {
        let (effects, chosen) = (Query::<Effects>::new(), RwSignal::new(None));
        let word = Memo::new(move |_| {
            chosen.get().or_else(|| {
                let movers = &effects.value.get()?.movers;
                Some(movers.changed_class.first().or(movers.rose.first())?.spelling.clone())
            })
        });
        Self { effects, ageing: Query::new(), chosen, word, term: Query::new() }
    }

    pub fn follow(self, app: App, is_shown: impl Fn() -> bool + Copy + 'static) {
        let is_wanted = move || is_shown() && spans_time(app);
        let ask = move |request| Request::Change(request, app.settings.get());
        self.effects.follow(is_wanted, move || ask(ChangeRequest::Effects), Response::try_as_effects);
        self.ageing.follow(is_wanted, move || ask(ChangeRequest::Ageing), Response::try_as_ageing);
        self.term.follow(
            move || is_wanted() && self.word.read().is_some(),
            move || ask(ChangeRequest::Word(self.word.get().unwrap_or_default())),
            Response::try_as_term,
        );
    }

    pub fn clear(self) {
        self.effects.clear();
        self.ageing.clear();
        self.term.clear();
    }
}

/// Whether there are two moments to compare.
pub fn spans_time(app: App) -> bool {
    app.drift.value.get().is_some_and(|drift| drift.moments.len() > 1)
}
