//! Adds a problem crate from `judge/template`.

use crate::sync::synced;
use crate::workspace::{cargo, read_text, root, write_file};
use anyhow::{Result, ensure};
use std::io::{self, Write};
use std::process::Output;

/// The manifest is stored under another name, or cargo would take the template for a package.
const FILES: [(&str, &str); 9] = [
    ("{{name}}/Cargo.toml", "Cargo.toml.in"),
    ("{{name}}/src/main.rs", "main.rs"),
    ("{{name}}/src/cli/mod.rs", "cli.rs"),
    ("{{name}}/src/cli/explain.rs", "explain.rs"),
    ("{{name}}/examples/reference.rs", "reference.rs"),
    ("{{name}}/examples/judge.rs", "judge.rs"),
    ("{{name}}/tests/answers.rs", "answers.rs"),
    ("testdata/{{name}}/sample.in", "sample.in"),
    ("testdata/{{name}}/sample.ans", "sample.ans"),
];
const RESERVED: [&str; 8] =
    ["alloc", "core", "failures", "io-alone", "measure", "proc-macro", "std", "target"];

pub fn new_problem(name: &str) -> Result<()> {
    check_name(name)?;
    let mut files: Vec<(String, String)> = Vec::new();
    for (path, template) in FILES {
        let text =
            read_text(&root().join("judge/template").join(template))?.replace("{{name}}", name);
        let text: String = if template == "main.rs" { synced(&text)? } else { text };
        files.push((path.replace("{{name}}", name), text));
    }
    // Cargo refuses keywords and its own folders' names, and adds the crate to the workspace.
    let made: Output = cargo("new").args(["--vcs", "none", name]).current_dir(root()).output()?;
    let complaint = String::from_utf8_lossy(&made.stderr);
    let complaint: &str =
        complaint.lines().next().unwrap_or_default().trim_start_matches("error: ");
    ensure!(made.status.success(), "cargo refuses the name {name:?}: {complaint}");
    for (path, text) in files {
        write_file(&root().join(path), text)?;
    }
    writeln!(io::stdout(), "Added {name}/ and testdata/{name}/, which sum numbers for now.")?;
    Ok(writeln!(io::stdout(), "docs/new-problem.md says what to change.")?)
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
    let plain: String = name.replace('_', "-");
    let packages: String = read_text(&root().join("Cargo.lock"))?.replace('_', "-");
    ensure!(
        !RESERVED.contains(&&*plain) && !packages.contains(&format!("name = \"{plain}\"")),
        "{name:?} is taken by a crate or folder that the workspace uses"
    );
    Ok(())
}
