//! The api behind a command line.

mod arguments;
mod commands;
mod drift;
mod events;
mod json;
mod label;
mod messages;
mod models;
mod search;
mod tables;
mod threads;

use std::process::ExitCode;

use clap::Parser;

fn main() -> ExitCode {
    match pollster::block_on(commands::run(arguments::Arguments::parse().command)) {
        Ok(()) => ExitCode::SUCCESS,
        Err(error) => {
            messages::refusal(&error);
            ExitCode::FAILURE
        }
    }
}
