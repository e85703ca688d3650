//! The api behind a command line.

mod arguments;
mod commands;
mod drift;
mod events;
mod json;
mod label;
mod messages;
mod models;
mod output;
mod project;
mod search;
mod tables;
mod threads;

use std::process::ExitCode;

fn main() -> ExitCode {
    match pollster::block_on(commands::run(project::arguments().command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::refusal(&error);
            ExitCode::FAILURE
        }
    }
}
