//! Adds a problem crate from `judge/template`.

use crate::problem::package::{cargo, read_text, root, write_file};
use crate::sync::synced;
use anyhow::{Result, ensure};
use std::fs;
use std::path::Path;

const RESERVED: [&str; 7] =
    ["alloc", "core", "failures", "io-alone", "proc-macro", "std", "target"];

/// Leaves nothing behind if it fails.
pub fn new_problem(name: &str) -> Result<()> {
    check_name(name)?;
    let (manifest, folder, testdata) =
        (root().join("Cargo.toml"), root().join(name), root().join("testdata").join(name));
    let old_manifest = read_text(&manifest)?;
    write_crate(name, &folder, &testdata).inspect_err(|_| {
        let _ = [&folder, &testdata].map(fs::remove_dir_all);
        if read_text(&manifest).is_ok_and(|text| text != old_manifest) {
            let _ = fs::write(&manifest, &old_manifest);
        }
    })?;
    say!("Added {name}/ and testdata/{name}/, which sum numbers for now.");
    say!("Replace {name}/src/main.rs and the sample, then run `just judge {name}`.");
    say!("docs/new-problem.md shows how to go further.");
    Ok(())
}

fn write_crate(name: &str, folder: &Path, testdata: &Path) -> Result<()> {
    // Cargo refuses keywords and its own folders' names, and adds the crate to the workspace.
    let made = cargo().args(["new", "--quiet", "--vcs", "none", name]).output()?;
    let complaint = String::from_utf8_lossy(&made.stderr);
    let complaint = complaint.lines().next().unwrap_or_default().trim_start_matches("error: ");
    ensure!(made.status.success(), "cargo cannot add {name:?}: {complaint}");
    let template = |file: &str| {
        read_text(&root().join("judge/template").join(file)).map(|it| it.replace("{{name}}", name))
    };
    // Under its own name, cargo would take the template's manifest for a package's.
    write_file(&folder.join("Cargo.toml"), template("Cargo.toml.in")?)?;
    write_file(&folder.join("src/main.rs"), synced(&template("main.rs")?)?)?;
    write_file(&folder.join("examples/judge.rs"), template("judge.rs")?)?;
    write_file(&folder.join("tests/answers.rs"), template("answers.rs")?)?;
    write_file(&testdata.join("sample.in"), template("sample.in")?)?;
    write_file(&testdata.join("sample.ans"), template("sample.ans")?)
}

fn check_name(name: &str) -> Result<()> {
    let is_allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    ensure!(
        name.starts_with(|first: char| first.is_ascii_lowercase())
            && name.chars().all(is_allowed)
            && name.len() <= 64,
        "{name:?} is not a valid name: use a lower-case letter, then up to 63 of a-z, 0-9, - and _"
    );
    for path in [name.to_string(), format!("testdata/{name}")] {
        ensure!(root().join(&path).symlink_metadata().is_err(), "{name:?} is taken: {path} exists");
    }
    // Rust reads - as _, and a package named like a dependency makes `cargo -p` ambiguous.
    let plain = name.replace('_', "-");
    let packages = read_text(&root().join("Cargo.lock"))?.replace('_', "-");
    ensure!(
        !RESERVED.contains(&&*plain) && !packages.contains(&format!("name = \"{plain}\"")),
        "{name:?} is taken by a crate or folder that the workspace uses"
    );
    Ok(())
}
