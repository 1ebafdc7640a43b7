//! Lends a Rust source the crates that its problem's `Cargo.toml` names.

use crate::text::pattern;
use crate::workspace::Package;
use anyhow::Result;
use cargo_metadata::{Artifact, Dependency};
use itertools::Itertools;

/// The errors that rustc gives for a crate that it cannot find.
const UNRESOLVED: &str = r"error\[E04(32|33|63)\]";
/// No judge has these. A pasted file has to carry its own copy of `common`.
const NEVER_LENT: [&str; 2] = ["judge-practice-common", "judge"];
/// These are lent even if the problem does not name them, at this tool's own versions.
const ALWAYS_LENT: [&str; 2] = ["itertools", "proconio"];

/// The flags for `rustc`, if its `errors` name such a crate. Every path is one that cargo gave, as
/// the layout of its folder differs between versions.
pub fn flags(package: &Package, errors: &str) -> Result<Vec<String>> {
    if !pattern(UNRESOLVED).is_match(errors) {
        return Ok(Vec::new());
    }
    let mut wanted: Vec<Dependency> = Vec::new();
    for member in package.workspace.members()? {
        let named = member.dependencies.into_iter();
        if member.manifest_path.ends_with(format!("{}/Cargo.toml", package.name)) {
            wanted.splice(..0, named.filter(|it| !NEVER_LENT.contains(&&*it.name)));
        } else if member.name == "judge" {
            wanted.extend(named.filter(|it| ALWAYS_LENT.contains(&&*it.name)));
        }
    }
    // They are built already, for the problem's example.
    let artifacts = package.workspace.build(&["--example", &package.example_name()])?;
    let lent = wanted.iter().filter_map(|dependency| {
        let library = artifacts.iter().rfind(|artifact| is_library_of(dependency, artifact))?;
        let name = dependency.rename.as_ref().unwrap_or(&library.target.name).replace('-', "_");
        Some((name, library))
    });
    let mut flags = Vec::new();
    let mut is_needed = false;
    for (name, library) in lent.unique_by(|(name, _)| name.clone()) {
        is_needed |= errors.contains(&format!("`{name}`"));
        flags.extend(library.filenames.iter().map(|file| format!("--extern={name}={file}")));
    }
    let folders = artifacts.iter().flat_map(|it| &it.filenames).filter_map(|file| file.parent());
    flags.extend(folders.unique().map(|folder| format!("-Ldependency={folder}")));
    Ok(if is_needed { flags } else { Vec::new() })
}

fn is_library_of(dependency: &Dependency, artifact: &Artifact) -> bool {
    // An id ends as `index#num@0.4.3`, as `path/num#0.4.3`, or as `git/num?rev=1#0.4.3`.
    let Some((start, version)) = artifact.package_id.repr.rsplit_once(['@', '#']) else {
        return false;
    };
    let name = start.rsplit(['/', '#']).next().and_then(|last| last.split('?').next());
    name == Some(&dependency.name)
        && !artifact.target.is_custom_build()
        && version.parse().is_ok_and(|version| dependency.req.matches(&version))
}
