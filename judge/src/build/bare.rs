//! Bare `rustc`, with exactly the flags given.

use super::compile::{ROOM_BYTES, binary_in};
use crate::files;
use crate::process::program::Program;
use anyhow::{Context, Result, ensure};
use std::path::Path;
use std::process::Command;
use std::sync::Arc;

/// Compiles `source` in an empty folder. The inner error holds the compiler's words.
pub fn rustc(source: &str, flags: &str, crates: &[String]) -> Result<Result<Program, String>> {
    let folder = files::temporary_folder(source.len())?;
    if let Some(errors) = rustc_in(folder.path(), source, flags, crates)? {
        return Ok(Err(errors));
    }
    let program = Program::built([binary_in(folder.path())]);
    Ok(Ok(Program { _folder: Some(Arc::new(folder)), ..program }))
}

/// Compiles `source` in `folder`, and returns the compiler's words if that fails.
pub fn rustc_in(
    folder: &Path,
    source: &str,
    flags: &str,
    crates: &[String],
) -> Result<Option<String>> {
    files::write(&folder.join("main.rs"), source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(flags.split(' ')).args(crates).arg("main.rs").current_dir(folder);
    let output = rustc.output().context("cannot run \"rustc\"")?;
    if output.status.success() {
        return Ok(None);
    }
    ensure!(output.status.code().is_some(), "rustc ended with {}", output.status);
    files::ensure_room(ROOM_BYTES)?;
    Ok(Some(String::from_utf8_lossy(&output.stderr).trim_end().into()))
}
