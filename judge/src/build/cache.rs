//! Keeps the binary of a problem's `main.rs`, and like cargo builds it again only after a change.

use super::compile::{Build, Compiled, binary_in};
use super::refusal::Attempt;
use crate::files;
use crate::process::Program;
use crate::text::hash;
use std::fs::{self, File};
use std::path::Path;
use std::sync::Arc;

/// Each set of flags has one folder in `cache`.
pub fn compile_if_changed(build: &Build, cache: &Path) -> Attempt<Compiled> {
    let flags = [build.source.language.compile, build.dialect.flags].concat();
    let folder = cache.join(format!("{:016x}", hash(flags.as_bytes())));
    let (binary, stamp) = (binary_in(&folder), folder.join("built-alone-from"));

    // Several tests may want the same build at once.
    fs::create_dir_all(&folder)?;
    let lock = File::create(folder.join("lock"))?;
    lock.lock()?;
    let places = build.places_in(&folder)?;
    let ingredients = [&build.probe(&places)?.output[..], &build.source.bytes].concat();
    if fs::read(&stamp).ok().as_ref() != Some(&ingredients) {
        files::write(&stamp, "")?;
        let _ = fs::remove_file(&binary);
        if let Err(errors) = build.run_compiler(&places, "")? {
            return Ok(Err(errors));
        }
        files::write(&stamp, ingredients)?;
    }

    // The run gets a link of its own, so that a later build cannot change its program.
    let own = Arc::new(tempfile::tempdir_in(&folder)?);
    let link = binary_in(own.path());
    // Some disks, such as a virtual machine's shared folder, have no links.
    if fs::hard_link(&binary, &link).is_err() {
        fs::copy(&binary, &link)?;
    }
    let program = build.program(vec![link.into()], &places);
    Ok(Ok(Compiled { program: Program { _folder: Some(own), ..program }, warnings: String::new() }))
}
