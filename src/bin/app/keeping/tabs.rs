//! Telling when another tab has the same project open. This only warns: revisions do the guarding.

use gloo::events::EventListener;
use leptos::prelude::*;
use wasm_bindgen::JsCast;
use web_sys::{BroadcastChannel, MessageEvent};

use super::{Keeping, store};

pub fn watch(keeping: Keeping) {
    let Ok(channel) = BroadcastChannel::new(&store::site_name()) else { return };
    let id = Memo::new(move |_| keeping.stored.read().as_ref().map(|(entry, _)| entry.id.clone()));
    let sender = channel.clone();
    let tell = move |verb: &str, id: &str| drop(sender.post_message(&format!("{verb} {id}").into()));
    let (answer, leave) = (tell.clone(), tell.clone());
    Effect::new(move |last: Option<Option<String>>| {
        last.flatten().iter().for_each(|id| tell("closed", id));
        id.get().inspect(|id| tell("opened", id))
    });
    EventListener::new(&gloo::utils::window(), "pagehide", move |_| {
        id.get_untracked().iter().for_each(|id| leave("closed", id))
    })
    .forget();
    EventListener::new(&channel, "message", move |event| {
        let message = event.unchecked_ref::<MessageEvent>().data().as_string().unwrap_or_default();
        if let Some((verb, ours)) =
            message.split_once(' ').filter(|(_, theirs)| id.get_untracked().as_deref() == Some(theirs))
        {
            keeping.is_open_elsewhere.set(verb != "closed");
            if verb == "opened" {
                answer("holds", ours);
            }
        }
    })
    .forget();
}
