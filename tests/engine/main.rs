//! The engine and the command line, as one test program so that it is linked once.

mod accounting;
mod changes;
mod classifiers;
mod command_line;
mod corpora;
mod dates;
mod evaluation;
mod events;
mod expressions;
mod factor;
mod files;
mod formats;
mod fuzzing;
mod import;
mod labelling;
mod limits;
mod models;
mod neighbours;
mod parsers;
mod projects;
mod review;
mod search;
mod similarity;
mod support;
mod temporal_svm;
mod text;
