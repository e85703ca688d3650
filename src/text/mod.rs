//! How does a text become a vector, and which vectors lie nearest to it?

mod counter;
mod index;
mod language;
mod names;
mod sparse;
mod top_k;
mod weights;
mod wording;
mod words;

pub use counter::{Counted, TermCounter, TextOptions, Vocabulary};
pub use index::{Index, Searcher};
pub use language::{Language, Votes};
pub use names::NameCounter;
pub use sparse::{Row, Sparse};
pub use top_k::{Neighbour, TopK};
pub use weights::{Weigher, Weighting};
pub use wording::{Key, Run, Token, TokenKind, Wording, key_of};
pub use words::{fold, for_each_token, for_each_word};
