//! Tidemark's engine. It knows nothing of browsers, files on disk or clocks.
//!
//! Front ends go through [`api`]. `docs/architecture.md` maps the modules and the order in which
//! they may import each other.

pub mod api;
pub mod classify;
pub mod collection;
pub mod drift;
pub mod error;
pub mod evaluate;
pub mod events;
pub mod export;
pub mod extract;
pub mod import;
pub mod project;
pub mod random;
pub mod review;
pub mod search;
pub mod select;
pub mod similarity;
pub mod simulate;
pub mod text;
pub mod time;
