//! Copies the modules of `common` that a `main.rs` uses in between its markers.

use crate::problem::package::{Package, as_typed, read_text, root};
use crate::program::compile;
use anyhow::{Context, Result, anyhow, bail, ensure};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use regex_lite::Regex;
use std::collections::BTreeSet;
use std::io::Write;
use std::ops::RangeInclusive;
use std::path::Path;
use syn::spanned::Spanned;
use tempfile::NamedTempFile;

// Users' crates hold these lines, so they never change.
const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----";
const END: &str = "// ---- End of copy. ----";
const GUARD: &str = "#[cfg(not(feature = \"common\"))]";
const CHECK_ONLY: &str = "--edition 2021 --crate-type lib --emit metadata -A warnings";

/// Changes no file unless every copy can be made.
pub fn sync_all() -> Result<()> {
    let mut stale = Vec::new();
    for package in Package::all()?.iter().filter(|package| package.main_rs().exists()) {
        let (path, old) = (package.main_rs(), read_text(&package.main_rs())?);
        if package.is_problem() || old.lines().any(|line| line.trim() == START) {
            let new = synced(&old).with_context(|| format!("cannot sync {}", as_typed(&path)))?;
            stale.extend((new != old).then_some((path, new)));
        }
    }
    if stale.is_empty() {
        say!("Every copy is up to date.");
    }
    for (path, text) in stale {
        replace(&path, &text).with_context(|| format!("cannot write {}", as_typed(&path)))?;
        say!("Refreshed {}.", as_typed(&path));
    }
    Ok(())
}

pub fn check_fresh(package: &Package) -> Result<()> {
    let (name, source) = (&package.name, read_text(&package.main_rs())?);
    ensure!(
        synced(&source)? == source,
        "{name}/src/main.rs has a stale copy of common: run `just sync`"
    );
    Ok(())
}

/// All or nothing, since the file holds hand-written code. A link stays a link.
fn replace(path: &Path, text: &str) -> Result<()> {
    let path = &path.canonicalize()?;
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    file.persist(path)?;
    Ok(())
}

/// The text of a `main.rs` with a fresh copy, if it needs one.
pub fn synced(source: &str) -> Result<String> {
    let lines = source.split_inclusive('\n').collect_vec();
    let find = |marker: &str| lines.iter().positions(|line| line.trim() == marker).collect_vec();
    let newline = |at: usize| {
        if lines.get(at).is_some_and(|it| it.ends_with("\r\n")) { "\r\n" } else { "\n" }
    };
    let has_module = Regex::new(r"(?m)^\s*(pub )?mod common\b")?.is_match(source);
    let (above, below, newline) = match (&find(START)[..], &find(END)[..]) {
        (&[start], &[end]) if start < end => {
            (lines[..=start].concat(), lines[end..].concat(), newline(start))
        }
        // A plain program, which may even have a module of its own by that name.
        ([], []) if has_module && !source.contains(GUARD) => return Ok(source.into()),
        ([], []) if !has_module && names_after("common", tokens(source)?).is_empty() => {
            return Ok(source.into());
        }
        ([], []) if !has_module => return synced(&[source, START, END, ""].join(newline(0))),
        _ => bail!("it needs these two lines, once each and in this order:\n{START}\n{END}"),
    };
    let assemble = |modules: Vec<String>| -> Result<String> {
        let copy = format!("{GUARD}\n#[allow(dead_code)]\n#[rustfmt::skip]\n{}", copy_of(modules)?);
        Ok(format!("{above}{}{below}", copy.replace('\n', newline)))
    };
    let named = names_after("common", tokens(&format!("{above}{below}"))?);
    let text = assemble(named.clone())?;

    // Only the compiler sees through an alias, a macro or an `impl`. An error that another module
    // cures shows such a use; the rest are the user's own affair.
    let errors = errors_in(&text);
    let mut cures = Vec::new();
    for file in root().join("common/src").read_dir()?.filter(|_| !errors.is_empty()) {
        let name = file?.path().file_stem().unwrap_or_default().to_string_lossy().into_owned();
        if let Ok(fuller) = assemble([named.clone(), vec![name.clone()]].concat())
            && !errors.is_subset(&errors_in(&fuller))
        {
            cures.push((fuller.len(), name));
        }
    }
    let Some((_, name)) = cures.into_iter().min() else { return Ok(text) };
    bail!("it uses the module `{name}`, which would be dropped: name it as `common::{name}`")
}

fn errors_in(source: &str) -> BTreeSet<String> {
    let said = compile::rust_alone(source, CHECK_ONLY).err().map(|it| it.to_string());
    let lines = said.iter().flat_map(|said| said.lines());
    lines.filter(|line| line.starts_with("error[")).map(String::from).collect()
}

/// The `wanted` modules and those that they use, as one module.
fn copy_of(mut wanted: Vec<String>) -> Result<String> {
    let mut modules = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        if modules.insert(name.clone()) {
            wanted.extend(names_after("super", tokens(&read_module(&name)?)?));
        }
    }
    let mut copy = String::from("mod common {\n");
    for name in &modules {
        copy += &format!("pub mod {name} {{\n{}\n}}\n", read_module(name)?);
    }
    copy += "}\n";
    // The compiler finds all that cannot be inlined: `crate::`, other crates, other files.
    compile::rust_alone(&copy, CHECK_ONLY).context(
        "the copy does not compile alone; pasted modules can use only std and `super::`",
    )?;
    Ok(copy)
}

/// A module of `common`, without its unit tests and doc comments, which a judge never needs.
fn read_module(name: &str) -> Result<String> {
    let text = read_text(&root().join(format!("common/src/{name}.rs")))
        .with_context(|| format!("`common::{name}` is not a module in one file"))?;
    let marks_test = Regex::new(r"(?m)\A(\s*(///.*|#\[.*\]))*?\s*#\[(test\]|cfg\((all\()?test\b)")?;
    let file =
        syn::parse_file(&text).with_context(|| format!("cannot parse common/src/{name}.rs"))?;
    let tests: Vec<RangeInclusive<usize>> = (file.items.iter().map(Spanned::span))
        .filter(|span| span.source_text().is_some_and(|item| marks_test.is_match(&item)))
        .map(|span| span.start().line..=span.end().line)
        .collect();
    let is_test = |number: usize| tests.iter().any(|test| test.contains(&number));
    let is_doc = |line: &str| matches!(line.trim_start().get(..3), Some("///" | "//!"));
    let kept = (1..).zip(text.lines()).filter(|&(number, line)| !is_test(number) && !is_doc(line));
    Ok(kept.map(|(_, line)| line).join("\n").trim().into())
}

fn tokens(source: &str) -> Result<TokenStream> {
    source.parse().map_err(|_| anyhow!("it has an unclosed bracket, string or comment"))
}

/// Each `name` in `parent::name` or `parent::{name, ...}`, outside comments and strings.
fn names_after(parent: &str, stream: TokenStream) -> Vec<String> {
    let trees = stream.into_iter().collect_vec();
    let is = |tree: &TokenTree, text: &str| {
        !matches!(tree, TokenTree::Group(_)) && tree.to_string() == text
    };
    let mut names = Vec::new();
    for at in 0..trees.len() {
        match &trees[at..] {
            [TokenTree::Group(group), ..] => names.extend(names_after(parent, group.stream())),
            [first, colon, colon2, next, ..]
                if is(first, parent) && is(colon, ":") && is(colon2, ":") =>
            {
                let list: Vec<TokenTree> = match next {
                    TokenTree::Group(group) => group.stream().into_iter().collect(),
                    _ => vec![next.clone()],
                };
                let paths = list.split(|tree| is(tree, ","));
                names.extend(paths.filter_map(<[TokenTree]>::first).map(TokenTree::to_string));
            }
            _ => {}
        }
    }
    names
}
