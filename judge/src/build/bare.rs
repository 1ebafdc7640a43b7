//! Bare `rustc`, with exactly the flags given.

use super::compile::{ROOM_BYTES, binary_in};
use crate::files;
use crate::process::Program;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;

/// Compiles `source` in `folder`. The inner error holds the compiler's words.
pub fn rustc(folder: &Path, source: &str, flags: &str) -> Result<Result<Program, String>> {
    files::write(&folder.join("main.rs"), source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(flags.split(' ')).arg("main.rs").current_dir(folder);
    let output = rustc.output().context("cannot run \"rustc\"")?;
    if output.status.success() {
        return Ok(Ok(Program::built([binary_in(folder)])));
    }
    ensure!(output.status.code().is_some(), "rustc ended with {}", output.status);
    files::ensure_room(ROOM_BYTES)?;
    Ok(Err(String::from_utf8_lossy(&output.stderr).trim_end().into()))
}
