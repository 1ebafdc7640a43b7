//! `just sync`: refreshes the copy of `common` in each `main.rs`.

use super::output::say;
use crate::files::{self, as_typed};
use crate::paste::{self, Copier};
use crate::text::hash;
use crate::workspace::{Package, Workspace};
use anyhow::{Context, Result, ensure};

/// A file that cannot be synced is left as it is, and does not hold up the others.
pub fn run(workspace: &Workspace) -> Result<()> {
    let copier = Copier::of(workspace)?;
    let mut has_refreshed = false;
    let mut errors = Vec::new();
    for package in workspace.packages()?.iter().filter(|package| package.main_rs().exists()) {
        match sync(package, &copier) {
            Ok(was_stale) => has_refreshed |= was_stale,
            Err(error) => {
                errors.push(format!("cannot sync {}: {error:#}", as_typed(&package.main_rs())));
            }
        }
    }
    ensure!(errors.is_empty(), errors.join("\nerror: "));
    if !has_refreshed {
        say("Every copy is up to date.");
    }
    Ok(())
}

/// Tells whether the copy was stale.
fn sync(package: &Package, copier: &Copier) -> Result<bool> {
    let old = files::read_text(&package.main_rs())?;
    if !package.is_problem() && !paste::has_markers(&old) {
        return Ok(false);
    }
    let new = copier.synced(&old)?;
    if new != old {
        refresh(package, &old, &new)?;
    }
    Ok(new != old)
}

/// Code typed between the markers cannot be told from an old copy, so the old file is always kept.
fn refresh(package: &Package, old: &str, new: &str) -> Result<()> {
    let name = format!("{}-{:08x}.rs", package.name, hash(old.as_bytes()) as u32);
    let path = package.main_rs();
    let backup = package.workspace.root.join(".before-sync").join(name);
    files::write(&backup, old)?;
    ensure!(
        files::read_text(&path)? == old,
        "it was saved while it was being checked, and is left as it is; run `just sync` again"
    );
    files::replace(&path, new).context("cannot write it")?;
    say(format!("Refreshed {}.", as_typed(&path)));
    say(format!(
        "    The old file, with all that was between its markers, is {}.",
        as_typed(&backup)
    ));
    Ok(())
}
