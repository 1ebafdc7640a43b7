//! Builds the lone `main.rs` for tests, and like cargo builds it again only after a change.

use crate::build::bare;
use crate::build::compile::binary_in;
use crate::files;
use crate::process::Program;
use crate::text::hash;
use crate::workspace::Package;
use anyhow::{Error, Result};
use std::env;
use std::fs::{self, File};
use std::process::Command;

/// Allows no warning, and no `unsafe` outside a module that allows it.
pub fn build(package: &Package, flags: &str) -> Result<Program> {
    let source = files::read_text(&package.main_rs())?;
    let flags = format!("{flags} -D warnings -D unsafe-code");
    // Beside the test's own binary, which is in cargo's target folder.
    let name = format!("pasted-{}-{:016x}", package.name, hash(flags.as_bytes()));
    let folder = env::current_exe()?.with_file_name(name);
    let stamp = folder.join("built-from");
    let ingredients =
        [Command::new("rustc").arg("-vV").output()?.stdout, source.clone().into()].concat();

    // Several tests may want the same build at once.
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    if fs::read(&stamp).ok().as_ref() != Some(&ingredients) {
        files::write(&stamp, "")?;
        bare::rustc(&folder, &source, &flags, &[])?.map_err(Error::msg)?;
        files::write(&stamp, ingredients)?;
    }
    Ok(Program::built([binary_in(&folder)]))
}
