//! Results as bytes, and the files that a command writes besides.

use std::path::Path;

use anyhow::{Context, Result};
use serde_json::Value;

pub fn pretty(value: &impl serde::Serialize) -> Result<Vec<u8>> {
    Ok((serde_json::to_string_pretty(value)? + "\n").into())
}

pub fn json_lines(values: impl Iterator<Item = Value>) -> Vec<u8> {
    values.flat_map(|value| format!("{value}\n").into_bytes()).collect()
}

pub fn write(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    std::fs::write(path, contents).with_context(|| format!("{} could not be written.", path.display()))
}
