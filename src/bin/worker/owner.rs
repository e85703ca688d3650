use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use async_lock::Mutex;
use futures::future::{AbortHandle, Abortable};
use tidemark::api::Session;

use crate::pool::Pool;
use crate::reply;
use crate::wire::{FromOwner, ToOwner};

static CHANGING: Mutex<()> = Mutex::new(());

thread_local! {
    static SESSION: OnceCell<Rc<Session<Pool>>> = const { OnceCell::new() };
    static RUNNING: RefCell<BTreeMap<u32, AbortHandle>> = const { RefCell::new(BTreeMap::new()) };
}

pub fn receive(message: ToOwner, script_url: String) {
    let session =
        SESSION.with(|session| session.get_or_init(|| Rc::new(Session::new(Pool::new(script_url)))).clone());
    match message {
        ToOwner::Cancel(call) => {
            RUNNING.with_borrow(|running| running.get(&call).into_iter().for_each(AbortHandle::abort))
        }
        ToOwner::Call(call, request) => {
            let (handle, registration) = AbortHandle::new_pair();
            RUNNING.with_borrow_mut(|running| running.insert(call, handle));
            wasm_bindgen_futures::spawn_local(async move {
                let listener = |update| reply(&FromOwner::Update(call, update));
                let work = async {
                    let _turn = if request.changes_project() { Some(CHANGING.lock().await) } else { None };
                    session.handle(request, &listener).await
                };
                let outcome = Abortable::new(work, registration).await;
                RUNNING.with_borrow_mut(|running| running.remove(&call));
                reply(&FromOwner::Ended(call, Box::new(outcome.ok())));
            });
        }
    }
}
