//! Copies the modules of `common` that a `main.rs` uses in between its markers.

mod modules;
mod tokens;

use crate::files;
use crate::text::pattern;
use crate::workspace::{Package, Workspace};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use modules::{Modules, errors_alone};
use std::collections::BTreeSet;
use tokens::{names_after, tokens};

// Users' crates hold these lines, so they never change.
const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----";
const END: &str = "// ---- End of copy. ----";
const GUARD: &str = "#[cfg(not(feature = \"common\"))]";
const NOTICE: &str = "// The solution ends here. The rest only reads its input and runs it.";

pub fn has_markers(source: &str) -> bool {
    source.lines().any(|line| line.trim() == START)
}

pub fn ensure_fresh(package: &Package) -> Result<()> {
    let source = files::read_text(&package.main_rs())?;
    ensure!(
        synced(&source, &package.workspace)? == source,
        "{}/src/main.rs has a stale copy of common: run `just sync`",
        package.name
    );
    Ok(())
}

/// The text of a `main.rs` with a fresh copy, if it needs one.
pub fn synced(source: &str, workspace: &Workspace) -> Result<String> {
    let Some(frame) = Frame::of(source)? else { return Ok(source.into()) };
    let modules = Modules::of(workspace);
    let used = modules.used_by(&frame.around(""))?;
    let copy = modules.joined(&used)?;
    let text = frame.around(&copy);

    let Some(said) = errors_alone(&text)? else { return Ok(text) };
    // The compiler finds all that cannot be inlined: `crate::`, other crates, other files.
    if let Some(errors) = errors_alone(&copy)? {
        bail!(
            "the copy does not compile alone; pasted modules can use only std and `super::`: \
             {errors}"
        );
    }

    // Only the compiler sees through an alias, a macro or an `impl`. An error that another module
    // cures shows such a use; the rest are the user's own affair.
    let errors = headings(&said);
    let cures = |more: &[String]| -> Result<bool> {
        let fuller = frame.around(&modules.joined(&[&used, more].concat())?);
        Ok(!errors.is_subset(&headings(&errors_alone(&fuller)?.unwrap_or_default())))
    };
    let others = modules.pasteable_beside(&used)?;
    if cures(&others)? {
        for name in &others {
            if cures(std::slice::from_ref(name))? {
                bail!(
                    "it uses the module `{name}`, which would be dropped: name it as \
                     `common::{name}`"
                );
            }
        }
    }
    Ok(text)
}

fn headings(errors: &str) -> BTreeSet<&str> {
    errors.lines().filter(|line| line.starts_with("error[")).collect()
}

/// A `main.rs` without its copy.
struct Frame {
    /// Up to and with the first marker.
    above: String,
    /// From the second marker on.
    below: String,
    newline: &'static str,
}

impl Frame {
    /// `None` for a plain program, which may even have a module of its own named `common`.
    fn of(source: &str) -> Result<Option<Self>> {
        let lines = source.split_inclusive('\n').collect_vec();
        let find =
            |marker: &str| lines.iter().positions(|line| line.trim() == marker).collect_vec();
        let newline = |at: usize| {
            if lines.get(at).is_some_and(|it| it.ends_with("\r\n")) { "\r\n" } else { "\n" }
        };
        let has_module = pattern(r"(?m)^\s*(pub )?mod common\b").is_match(source);
        match (&find(START)[..], &find(END)[..]) {
            (&[start], &[end]) if start < end => {
                let above = lines[..=start].concat();
                let below = lines[end..].concat();
                Ok(Some(Self { above, below, newline: newline(start) }))
            }
            ([], []) if has_module && !source.contains(GUARD) => Ok(None),
            ([], []) if !has_module && names_after("common", tokens(source)?).is_empty() => {
                Ok(None)
            }
            ([], []) if !has_module => Self::of(&[source, START, END, ""].join(newline(0))),
            _ => bail!("it needs these two lines, once each and in this order:\n{START}\n{END}"),
        }
    }

    fn around(&self, copy: &str) -> String {
        let copy = format!("{NOTICE}\n{GUARD}\n#[allow(dead_code)]\n#[rustfmt::skip]\n{copy}");
        format!("{}{}{}", self.above, copy.replace('\n', self.newline), self.below)
    }
}
