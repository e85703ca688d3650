//! How does a text become a vector, and which vectors lie nearest to it?

mod counter;
mod counts;
mod index;
mod joiner;
mod language;
mod names;
mod pairs;
mod sparse;
mod tile;
mod tiles;
mod top_k;
mod weights;
mod wording;
mod words;

pub use counter::{Counted, TermCounter, TextOptions, Vocabulary};
pub use counts::Counts;
pub use index::{Collector, Searcher};
pub use joiner::{Joined, Joiner, TermKeys};
pub use language::{Language, Votes};
pub use names::NameCounter;
pub use sparse::{Row, Sparse};
pub use tiles::Tiling;
pub use top_k::{Neighbour, TopK};
pub use weights::{Weigher, Weighting};
pub use wording::{Key, Token, TokenKind, Wording, key_of};
pub use words::{fold, for_each_word};
