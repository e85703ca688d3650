//! Why the document under review got its label, and which given labels are probably wrong.

use std::sync::Arc;

use leptos::prelude::*;
use tidemark::api::{ModelRequest, Response, ReviewAction};
use tidemark::collection::DocumentId;
use tidemark::project::{NamedPrecedent, Suspect, Suspects, Why};

use super::state::Step;
use crate::charts::Colour;
use crate::engine::Request;
use crate::format::{counted, grouped, percent, short_of_certain, two_decimals};
use crate::job::{Job, Query, Status};
use crate::state::app;
use crate::widgets::{JobStatus, Results, bar, date_of, paged, swatch, watched_fold};

/// It stays open from one document to the next.
pub fn why_fold(document: Signal<Option<DocumentId>>) -> AnyView {
    let (app, query, is_open) = (app(), Query::<Why>::new(), RwSignal::new(false));
    let is_current = Memo::new(move |_| app.labels.job.status.get() == Status::Done);
    let document = Memo::new(move |_| document.get().filter(|_| is_current.get()));
    query.follow(
        move || is_open.get() && document.read().is_some(),
        move || Request::Model(ModelRequest::Why(document.get().unwrap_or_default())),
        Response::try_as_why,
    );
    let body = view! {
        <JobStatus job=query.job quiet=true />
        <Results is_outdated=query.is_outdated>{move || query.value.get().map(|why| reasons(&why))}</Results>
    };
    let fold = watched_fold("Why this label", is_open, body.into_any());
    view! { <div class="why" hidden=move || document.read().is_none()>{fold}</div> }.into_any()
}

fn reasons(why: &Why) -> AnyView {
    let time = match &why.without_time {
        None => "Time played no part.".into(),
        Some(label) if *label == why.label => "Without its date it would get the same label.".into(),
        Some(label) => format!("Without its date it would be “{label}”."),
    };
    let date = (why.date_lead != 0.0).then_some(("(the date)", why.date_lead));
    let mut leads: Vec<(&str, f32)> = why.words.iter().map(|word| (&*word.word, word.lead)).collect();
    if let Some(date) = date {
        leads.insert(leads.partition_point(|other| other.1 > date.1), date);
    }
    let longest = leads.iter().map(|lead| lead.1.abs()).fold(0.0, f32::max);
    let rows = leads.iter().map(|&(word, lead)| {
        let colour = if lead > 0.0 { Colour::Accent } else { Colour::Contrast };
        view! {
            <li><span dir="auto">{word.to_owned()}</span>{bar((lead.abs() / longest).into(), colour)}<span>{format!("{lead:+.2}")}</span></li>
        }
    });
    let none = |is_empty: bool, text: &'static str| is_empty.then(|| view! { <p class="hint">{text}</p> });
    view! {
        <p>{format!("It is “{}” rather than “{}”. {time}", why.label, why.runner_up)}</p>
        <div class="reasons">
            <div>
                <h3>"What counted"</h3>
                <p class="legend">
                    <span>{swatch(Colour::Accent)}{why.label.clone()}</span><span>{swatch(Colour::Contrast)}{why.runner_up.clone()}</span>
                </p>
                <ul class="leads">{rows.collect_view()}</ul>
                {none(leads.is_empty(), "Nothing in it is known, so it got the largest class.")}
            </div>
            <div>
                <h3>"The nearest training documents"</h3>
                <ul class="cases">{why.precedents.iter().map(precedent).collect_view()}</ul>
                {none(why.precedents.is_empty(), "None shares a word with it.")}
            </div>
        </div>
    }
    .into_any()
}

fn precedent(precedent: &NamedPrecedent) -> AnyView {
    let figures = format!(
        "similarity {}, time weight {}",
        two_decimals(precedent.similarity.into()),
        percent(precedent.weight.into())
    );
    view! {
        <li>
            <p class="about"><strong>{precedent.label.clone()}</strong><span>{date_of(&precedent.document)}</span><span>{figures}</span></p>
            <p class="excerpt" dir="auto">{precedent.document.text.clone()}</p>
        </li>
    }
    .into_any()
}

/// The check takes five trainings, so it waits to be asked for.
pub fn suspects_section(can_review: Memo<bool>) -> AnyView {
    let (app, job, found) = (app(), Job::new(), RwSignal::new(None::<Arc<Suspects>>));

    Effect::new(move || {
        app.summary.track();
        app.settings.track();
        job.reset();
        found.set(None);
    });
    on_cleanup(move || job.cancel());
    let check = move |_| {
        job.start(
            Request::Model(ModelRequest::Suspects(app.settings.get_untracked())),
            move |response, is_latest| {
                if is_latest {
                    found.set(response.try_as_suspects().map(Arc::new));
                }
            },
        );
    };
    let list = move |suspects: Arc<Suspects>| {
        let count = format!(
            "Of {}, {} in doubt.",
            counted(suspects.checked, "given label"),
            match suspects.found {
                0 => "none is".into(),
                1 => "1 is".into(),
                found => format!("{} are", grouped(found)),
            }
        );
        let cases = paged("label", suspects.listed.len(), move |shown| {
            let cases = suspects.listed[shown].iter().map(|listed| suspect(listed, can_review));
            view! { <ul class="cases">{cases.collect_view()}</ul> }.into_any()
        });
        view! { <p role="status">{count}</p>{cases} }
    };
    view! {
        <section class="suspects" hidden=move || !app.has_given_labels()>
            <h2>"Given labels that may be wrong"</h2>
            <p class="caption">"Each label that came with your collection is judged by a classifier trained without it. Those it firmly disagrees with are listed, the surest first."</p>
            <button hidden=move || found.read().is_some() disabled=move || job.is_running() on:click=check>"Check the given labels"</button>
            <JobStatus job />
            {move || found.get().map(list)}
        </section>
    }
    .into_any()
}

fn suspect(suspect: &Suspect, can_review: Memo<bool>) -> AnyView {
    let (app, row) = (app(), suspect.row);
    let doubt = format!(
        "Given “{}”, but {} likely to be “{}”",
        suspect.given,
        short_of_certain(suspect.confidence.into()),
        suspect.suggested
    );
    let review = move |_| {
        app.go_to_step(Step::Review, ReviewAction::Show(row));
        gloo::utils::document().get_element_by_id("steps").inspect(|steps| steps.scroll_into_view());
        super::queue::focus_picker();
    };
    view! {
        <li>
            <p class="about">
                <strong>{doubt}</strong><span>{suspect.document.name.clone()}</span><span>{date_of(&suspect.document)}</span>
                <button class="link" hidden=move || !can_review.get() on:click=review>"Review this"</button>
            </p>
            <p class="excerpt" dir="auto">{suspect.document.text.clone()}</p>
        </li>
    }
    .into_any()
}
