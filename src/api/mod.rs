//! All that a front end may call. A [`Session`] owns the user's data and cuts long work into
//! [`Task`]s, which a [`Host`] runs on workers or threads.

mod changes;
mod clustering;
mod evaluating;
mod event_tasks;
mod extracting;
mod labelling;
mod listing;
mod messages;
mod models;
mod reading;
mod rehearsal;
mod reviewing;
mod saving;
mod searching;
mod session;
mod tasks;

pub use changes::ChangeRequest;
pub use clustering::EventRequest;
pub use event_tasks::EventTask;
pub use extracting::annotate;
pub use messages::{Progress, Request, Response, Update};
pub use models::ModelRequest;
pub use reviewing::{ReviewAction, ReviewRequest};
pub use saving::{Head, Opened, SaveRequest};
pub use session::{Host, Listener, Session};
pub use tasks::{Output, Task};
