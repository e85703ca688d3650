use std::cell::{OnceCell, RefCell};
use std::collections::BTreeMap;
use std::rc::Rc;

use async_lock::Mutex;
use futures::future::{AbortHandle, Abortable};
use tidemark::api::{Response, Session, Update};

use crate::pool::Pool;
use crate::reply;
use crate::wire::{FILE_PIECE_BYTES, FromOwner, ToOwner};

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
                let mut outcome = Abortable::new(work, registration).await;
                if let Ok(Ok(Response::File(bytes))) = &mut outcome {
                    let pieces = bytes.chunks_exact(FILE_PIECE_BYTES);
                    let last = pieces.remainder().to_vec();
                    pieces
                        .for_each(|piece| listener(Update::Partial(Box::new(Response::File(piece.into())))));
                    *bytes = last;
                }
                RUNNING.with_borrow_mut(|running| running.remove(&call));
                reply(&FromOwner::Ended(call, Box::new(outcome.ok())));
            });
        }
    }
}
