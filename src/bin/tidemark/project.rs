//! A project's settings stand in for the flags that were not given.

use std::ffi::OsString;
use std::path::{Path, PathBuf};

use clap::parser::ValueSource;
use clap::{CommandFactory, Parser};
use tidemark::project::{Preferences, SavedWork};

use crate::arguments::Arguments;

pub fn arguments() -> Arguments {
    let mut words: Vec<OsString> = std::env::args_os().collect();
    let program = Arguments::command();
    let matches = program.clone().get_matches_from(&words);
    let (name, given) = matches.subcommand().expect("a command is required");
    let command = program.find_subcommand(name).expect("the command was matched");
    let first_file =
        ["files", "file", "train"].into_iter().find_map(|id| given.try_get_one::<PathBuf>(id).ok()?);
    let mut flags: Vec<OsString> = Vec::new();
    for (setting, value) in
        first_file.and_then(|path| saved_preferences(path)).iter().flat_map(Preferences::changed)
    {
        // The classifiers’ weighting is not that of the similarities.
        let is_shadowed = setting == "weighting" && matches!(name, "events" | "search");
        let long = setting.strip_prefix(&format!("{name}-")).unwrap_or(&setting);
        let flag = command.get_arguments().find(|flag| flag.get_long() == Some(long) && !is_shadowed);
        match flag.filter(|flag| given.value_source(flag.get_id().as_str()) != Some(ValueSource::CommandLine))
        {
            Some(flag) if flag.get_action().takes_values() => {
                flags.extend(value.split_terminator(',').map(|value| format!("--{long}={value}").into()))
            }
            Some(_) => flags.push(format!("--{long}").into()),
            None => {}
        }
    }
    words.splice(2..2, flags);
    Arguments::parse_from(words)
}

/// `None` for any other file, and for a project so damaged that opening it will say so.
fn saved_preferences(path: &Path) -> Option<Preferences> {
    // A pipe cannot be read twice.
    let file = path.is_file().then(|| std::fs::File::open(path).ok())??;
    Preferences::from_named(&SavedWork::at_start_of(file)?.notebook.settings).ok()
}
