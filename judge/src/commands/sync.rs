//! `just sync`: refreshes the copy of `common` in each `main.rs`.

use super::output::say;
use crate::files::{self, as_typed};
use crate::paste;
use crate::text::hash;
use crate::workspace::{Package, Workspace};
use anyhow::{Context, Result, ensure};

struct Stale {
    package: Package,
    old: String,
    new: String,
}

/// Changes no file unless every copy can be made.
pub fn run(workspace: &Workspace) -> Result<()> {
    let mut stale = Vec::new();
    for package in workspace.packages()?.into_iter().filter(|package| package.main_rs().exists()) {
        let path = package.main_rs();
        let old = files::read_text(&path)?;
        if package.is_problem() || paste::has_markers(&old) {
            let new = paste::synced(&old, workspace)
                .with_context(|| format!("cannot sync {}", as_typed(&path)))?;
            if new != old {
                stale.push(Stale { package, old, new });
            }
        }
    }
    if stale.is_empty() {
        say("Every copy is up to date.");
    }
    stale.iter().try_for_each(refresh)
}

/// Code typed between the markers cannot be told from an old copy, so the old file is always kept.
fn refresh(Stale { package, old, new }: &Stale) -> Result<()> {
    let name = format!("{}-{:08x}.rs", package.name, hash(old.as_bytes()) as u32);
    let path = package.main_rs();
    let backup = package.workspace.root.join(".before-sync").join(name);
    files::write(&backup, old)?;
    ensure!(
        files::read_text(&path)? == *old,
        "{} was saved while it was being checked, and is left as it is; run `just sync` again",
        as_typed(&path)
    );
    files::replace(&path, new).with_context(|| format!("cannot write {}", as_typed(&path)))?;
    say(format!("Refreshed {}.", as_typed(&path)));
    say(format!(
        "    The old file, with all that was between its markers, is {}.",
        as_typed(&backup)
    ));
    Ok(())
}
