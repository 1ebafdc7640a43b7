//! `just new`: adds a problem crate from `judge/template`.

use super::output::say;
use crate::files;
use crate::paste::synced;
use crate::process::interrupt;
use crate::workspace::Workspace;
use anyhow::{Result, bail, ensure};
use std::fs;
use std::path::Path;

const RESERVED: [&str; 7] =
    ["alloc", "core", "failures", "io-alone", "proc-macro", "std", "target"];
const LONGEST_NAME: usize = 64;

/// Leaves nothing behind if it fails or is interrupted.
pub fn run(workspace: &Workspace, name: &str) -> Result<()> {
    ensure_valid(workspace, name)?;
    ensure_free(workspace, name)?;
    let manifest = workspace.root.join("Cargo.toml");
    let folder = workspace.root.join(name);
    let testdata = workspace.root.join("testdata").join(name);
    let old_manifest = files::read_text(&manifest)?;
    // Ctrl-C now ends only cargo or rustc, which is a failure like any other.
    interrupt::catch()?;
    write_crate(workspace, name, &folder, &testdata).inspect_err(|_| {
        let _ = fs::remove_dir_all(&folder);
        let _ = fs::remove_dir_all(&testdata);
        if files::read_text(&manifest).is_ok_and(|text| text != old_manifest) {
            let _ = fs::write(&manifest, &old_manifest);
        }
    })?;
    say(format!("Added {name}/ and testdata/{name}/, which sum numbers for now."));
    say(format!(
        "Replace {name}/src/main.rs and the sample. Then run `just sync`, and `just judge {name}`."
    ));
    say("docs/new-problem.md shows how to go further.");
    Ok(())
}

fn write_crate(workspace: &Workspace, name: &str, folder: &Path, testdata: &Path) -> Result<()> {
    let template = |file: &str| workspace.template(file, name);
    // The slow step comes before anything is written.
    let main_rs = synced(&template("main.rs")?, workspace)?;
    // Cargo refuses keywords and its own folders' names, and adds the crate to the workspace.
    let made = workspace.cargo().args(["new", "--quiet", "--vcs", "none", name]).output()?;
    ensure!(made.status.code().is_some(), "cargo ended with {}", made.status);
    let complaint = String::from_utf8_lossy(&made.stderr);
    let complaint = complaint.lines().next().unwrap_or_default().trim_start_matches("error: ");
    ensure!(made.status.success(), "cargo cannot add {name:?}: {complaint}");
    // Under its own name, cargo would take the template's manifest for a package's.
    files::write(&folder.join("Cargo.toml"), template("Cargo.toml.in")?)?;
    files::write(&folder.join("src/main.rs"), main_rs)?;
    files::write(&folder.join("src/offered.rs"), template("offered.rs")?)?;
    files::write(&folder.join("examples/judge.rs"), template("judge.rs")?)?;
    files::write(&folder.join("tests/answers.rs"), template("answers.rs")?)?;
    files::write(&testdata.join("sample.in"), template("sample.in")?)?;
    files::write(&testdata.join("sample.ans"), template("sample.ans")?)
}

fn is_valid(name: &str) -> bool {
    let is_allowed = |letter: char| matches!(letter, 'a'..='z' | '0'..='9' | '-' | '_');
    name.starts_with(|first: char| first.is_ascii_lowercase())
        && name.chars().all(is_allowed)
        && name.len() <= LONGEST_NAME
}

fn ensure_valid(workspace: &Workspace, name: &str) -> Result<()> {
    if is_valid(name) {
        return Ok(());
    }
    let rule = "use a lower-case letter, then up to 63 of a-z, 0-9, - and _";
    let suggestion = nearest_valid(name);
    if is_valid(&suggestion) && ensure_free(workspace, &suggestion).is_ok() {
        bail!("{name:?} is not a valid name: {rule}. Try `just new {suggestion}`");
    }
    bail!("{name:?} is not a valid name: {rule}")
}

/// `P1205` becomes `p1205`, `1873B` becomes `p1873b`, and `Two Sum` becomes `two-sum`.
fn nearest_valid(name: &str) -> String {
    let words = name.split(|letter: char| !letter.is_ascii_alphanumeric() && letter != '_');
    let plain = Vec::from_iter(words.filter(|word| !word.is_empty())).join("-").to_lowercase();
    if plain.starts_with(|first: char| first.is_ascii_digit()) {
        format!("p{plain}")
    } else {
        plain
    }
}

fn ensure_free(workspace: &Workspace, name: &str) -> Result<()> {
    for path in [name.to_string(), format!("testdata/{name}")] {
        let is_free = workspace.root.join(&path).symlink_metadata().is_err();
        ensure!(is_free, "{name:?} is taken: {path} exists");
    }
    // Rust reads - as _, and a package named like a dependency makes `cargo -p` ambiguous.
    let plain = name.replace('_', "-");
    let packages = files::read_text(&workspace.root.join("Cargo.lock"))?.replace('_', "-");
    ensure!(
        !RESERVED.contains(&&*plain) && !packages.contains(&format!("name = \"{plain}\"")),
        "{name:?} is taken by a crate or folder that the workspace uses"
    );
    Ok(())
}
