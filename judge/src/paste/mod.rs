//! Copies the modules of `common` that a `main.rs` uses in between its markers.

mod extensions;
mod modules;
mod strip;
mod tokens;

use crate::build::bare;
use crate::files;
use crate::text::{cleaned, hash, pattern};
use crate::workspace::{Package, Workspace};
use anyhow::{Result, bail, ensure};
use itertools::Itertools;
use modules::{MACRO_REMEDY, Modules};
use std::collections::BTreeSet;
use std::path::PathBuf;
use tokens::{flattened, names_after, tokens};

// Users' crates hold these lines, so they never change.
const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----";
const END: &str = "// ---- End of copy. ----";
const GUARD: &str = "#[cfg(not(feature = \"common\"))]";
const NOTICE: &str =
    "// The solution ends here. The rest is the shared code that it calls, such as for input.";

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

/// Whether the problem's `main.rs` is still the one that `just new` wrote, but for its copy.
pub fn is_the_template(package: &Package) -> bool {
    let solution_in = |text: &str| text.split(START).next().map(|it| cleaned(it.as_bytes()));
    match (
        files::read_text(&package.main_rs()),
        package.workspace.template("main.rs", &package.name),
    ) {
        (Ok(main_rs), Ok(template)) => solution_in(&main_rs) == solution_in(&template),
        _ => false,
    }
}

/// The text of a `main.rs` with a fresh copy, if it needs one.
pub fn synced(source: &str, workspace: &Workspace) -> Result<String> {
    Copier::of(workspace)?.synced(source)
}

/// Makes the copy for any number of problems, and reads `common` only once.
pub struct Copier {
    modules: Modules,
    /// Checking a text takes a compiler, so each that has passed leaves an empty file here.
    passed: PathBuf,
}

impl Copier {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        Ok(Self { modules: Modules::of(workspace)?, passed: workspace.root.join("target/synced") })
    }

    pub fn synced(&self, source: &str) -> Result<String> {
        let Some(frame) = Frame::of(source)? else {
            self.once(source, || ensure_one_file(&errors_alone(source, "2021")?))?;
            return Ok(source.into());
        };
        let used = self.modules.used_by(&frame.around(""))?;
        let copy = self.modules.joined(&used)?;
        let text = frame.around(&copy);
        self.once(&text, || ensure_it_pastes(&frame, &self.modules, &used, &copy))?;
        Ok(text)
    }

    /// Runs the `check` of a text, unless that text has passed before.
    fn once(&self, text: &str, check: impl FnOnce() -> Result<()>) -> Result<()> {
        let mark = self.passed.join(format!("{:016x}", hash(text.as_bytes())));
        if !mark.exists() {
            check()?;
            // In a read-only checkout, it is only checked again next time.
            let _ = files::write(&mark, "");
        }
        Ok(())
    }
}

/// A copy that compiles alone can take nothing from the `main.rs` around it. The compiler also
/// finds all that cannot be inlined, such as other crates and other files.
fn ensure_it_stands_alone(copy: &str) -> Result<()> {
    let said = errors_alone(copy, "2021")?;
    if said.is_empty() {
        return Ok(());
    }
    let cause = if errors_alone(copy, "2024")?.is_empty() {
        "it needs edition 2024, and Kattis compiles with 2021"
    } else if said.contains("originates in the macro") && said.contains("crate::") {
        "once pasted, a plain `crate::` in an exported macro means main.rs, so write `$crate::`"
    } else {
        "pasted modules can use only std and each other"
    };
    bail!("the copy does not compile alone; {cause}: {said}")
}

/// `said` is what the compiler says of a `main.rs` that has nothing beside it.
fn ensure_one_file(said: &str) -> Result<()> {
    let lacks_a_file = pattern("file not found for module.*|couldn't (read|find file).*");
    let Some(complaint) = lacks_a_file.find(said) else { return Ok(()) };
    bail!(
        "a judge gets only main.rs, and alone it fails with: {}\nMove that file's code into \
         main.rs, or into a module of common/src. If only cargo's build needs it, mark the line \
         that names it with #[cfg(feature = \"common\")]",
        complaint.as_str()
    )
}

fn ensure_it_pastes(frame: &Frame, modules: &Modules, used: &[String], copy: &str) -> Result<()> {
    let text = frame.around(copy);
    let compiles = errors_alone(&text, "2021")?.is_empty();
    // Only an exported macro can reach into `main.rs` and still compile.
    if !compiles || copy.contains("macro_export") {
        ensure_it_stands_alone(copy)?;
    }
    if compiles {
        return Ok(());
    }
    let said = errors_alone(&text, "2024")?;
    ensure_one_file(&said)?;
    let errors = headings(&said);
    ensure!(
        !said.contains("can't find crate for `common`"),
        "a pasted file cannot say `extern crate common`, so remove that line; {MACRO_REMEDY}"
    );
    let lacks_common = pattern("(import|crate|module|find) `common`");
    ensure!(
        !errors.iter().any(|error| lacks_common.is_match(error)),
        "once pasted, an inner module does not know the name `common`; start that module with \
         `{GUARD} use crate::common;`\n{said}"
    );
    // Only the compiler sees through an alias or a macro. An error that another module
    // cures shows such a use; the rest are the user's own affair.
    let cures = |more: &[String]| -> Result<bool> {
        let fuller = frame.around(&modules.joined(&[used, more].concat())?);
        Ok(!errors.is_subset(&headings(&errors_alone(&fuller, "2024")?)))
    };
    let others = modules.pasteable_beside(copy);
    if cures(&others)? {
        for name in &others {
            ensure!(
                !cures(std::slice::from_ref(name))?,
                "it uses the module `{name}`, which would be dropped: name it as `common::{name}`"
            );
        }
    }
    Ok(())
}

/// What the compiler says of a source that has nothing beside it. Empty if it compiles.
fn errors_alone(source: &str, edition: &str) -> Result<String> {
    let flags = format!("--edition {edition} --crate-type lib --emit metadata -A warnings");
    let folder = files::temporary_folder(source.len())?;
    Ok(bare::rustc(folder.path(), source, &flags)?.err().unwrap_or_default())
}

fn names_common(source: &str) -> Result<bool> {
    let stream = tokens(source)?;
    let words = flattened(stream.clone()).iter().join(" ");
    Ok(words.contains("extern crate common ") || !names_after("common", stream).is_empty())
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
        let has_module = || pattern(r"(?m)^\s*(pub )?mod common\b").is_match(source);
        match (&find(START)[..], &find(END)[..]) {
            (&[start], &[end]) if start < end => {
                let above = lines[..=start].concat();
                let below = lines[end..].concat();
                Ok(Some(Self { above, below, newline: newline(start) }))
            }
            ([], []) if has_module() && !source.contains(GUARD) => Ok(None),
            ([], []) if !has_module() && !names_common(source)? => Ok(None),
            ([], []) if !has_module() => Self::of(&[source, START, END, ""].join(newline(0))),
            _ => bail!("it needs these two lines, once each and in this order:\n{START}\n{END}"),
        }
    }

    fn around(&self, copy: &str) -> String {
        // Under `#[rustfmt::skip]`, rustc refuses `$crate::name!`. The longer form is a condition
        // that is never true, so rustc drops it, while rustfmt still obeys it.
        let has_macros = copy.contains("macro_export");
        let skip = if has_macros { "cfg_attr(any(), rustfmt::skip)" } else { "rustfmt::skip" };
        let copy = format!("{NOTICE}\n{GUARD}\n#[allow(unused)]\n#[{skip}]\n{copy}");
        format!("{}{}{}", self.above, copy.replace('\n', self.newline), self.below)
    }
}
