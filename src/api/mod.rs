//! All that a front end may call. A [`Session`] owns the user's data and cuts long work into
//! [`Task`]s, which a [`Host`] runs on workers or threads.

mod changes;
mod evaluating;
mod extracting;
mod labelling;
mod listing;
mod messages;
mod reading;
mod reviewing;
mod session;
mod tasks;

pub use changes::ChangeRequest;
pub use extracting::annotate;
pub use messages::{Progress, Request, Response, Update};
pub use reviewing::{ReviewAction, ReviewRequest};
pub use session::{Host, Listener, Session};
pub use tasks::{Output, Task};
