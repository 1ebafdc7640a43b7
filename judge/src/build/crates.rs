//! Lends a Rust source the crates that its problem's `Cargo.toml` names.

use crate::text::pattern;
use crate::workspace::{Package, users_toolchain};
use anyhow::Result;
use cargo_metadata::{Artifact, Dependency, DependencyKind};
use itertools::Itertools;

/// The errors that rustc gives for a crate that it cannot find.
const UNRESOLVED: &str = r"(?m)^error\[E04(32|33|63)\].*";
/// No judge has these. A pasted file has to carry its own copy of `common`.
const NEVER_LENT: [&str; 2] = ["judge-practice-common", "judge"];
/// These are lent even if the problem does not name them, at this tool's own versions.
const ALWAYS_LENT: [&str; 2] = ["itertools", "proconio"];

/// Bare `rustc` cannot link a crate that was built with the other values of these settings.
const AS_A_JUDGE_BUILDS: [&str; 3] =
    ["--release", "--config=profile.release.panic='unwind'", "--config=profile.release.lto=false"];

/// The flags for `rustc`, if its `errors` name such a crate. Every path is one that cargo gave, as
/// the layout of its folder differs between versions.
pub fn flags(package: &Package, source: &str, errors: &str) -> Result<Vec<String>> {
    let unresolved = pattern(UNRESOLVED).find_iter(errors).map(|it| it.as_str()).collect_vec();
    if unresolved.iter().all(|error| error.contains("`common`")) {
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
    // They are built already for the problem's example, which tells their libraries' names.
    let workspace = &package.workspace;
    let mut artifacts = workspace.build(&["--example", &package.example_name()], None)?;
    let mut used = libraries(&wanted, &artifacts);
    let is_missed = |library: &Library| errors.contains(&format!("`{}`", library.name));
    if !used.iter().any(is_missed) {
        return Ok(Vec::new());
    }
    used.retain(|it| is_missed(it) || source.contains(&format!("{}::", it.name)));

    // All have to come from one build, as they may share a crate. That is a new, optimised one,
    // unless one of them is only a dev-dependency: cargo cannot build such a crate alone.
    let is_normal = |library: &Library| {
        let mut named = wanted.iter().filter(|it| is_library_of(it, library.artifact));
        named.any(|it| it.kind == DependencyKind::Normal)
    };
    if used.iter().all(is_normal) {
        let mut arguments = Vec::from(AS_A_JUDGE_BUILDS);
        arguments.extend(used.iter().flat_map(|it| ["-p", &it.artifact.package_id.repr]));
        artifacts = workspace.build(&arguments, users_toolchain())?;
    }

    let mut flags = Vec::new();
    for Library { name, artifact } in libraries(&wanted, &artifacts) {
        flags.extend(artifact.filenames.iter().map(|file| format!("--extern={name}={file}")));
    }
    let folders = artifacts.iter().flat_map(|it| &it.filenames).filter_map(|file| file.parent());
    flags.extend(folders.unique().map(|folder| format!("-Ldependency={folder}")));
    Ok(flags)
}

struct Library<'a> {
    /// As a source writes it.
    name: String,
    artifact: &'a Artifact,
}

/// The last build of each dependency that has one. Of two with one name, the first is lent.
fn libraries<'a>(wanted: &[Dependency], artifacts: &'a [Artifact]) -> Vec<Library<'a>> {
    let library = |dependency: &Dependency| {
        let artifact = artifacts.iter().rfind(|artifact| is_library_of(dependency, artifact))?;
        let name = dependency.rename.as_ref().unwrap_or(&artifact.target.name).replace('-', "_");
        Some(Library { name, artifact })
    };
    wanted.iter().filter_map(library).unique_by(|it| it.name.clone()).collect()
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
