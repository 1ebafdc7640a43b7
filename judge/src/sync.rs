//! Copies the modules of `common` that a `main.rs` uses in between its markers.

use crate::compile;
use crate::workspace::{Problem, as_typed, read_text, root};
use anyhow::{Context, Result, anyhow, bail};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use tempfile::NamedTempFile;

// Users' crates hold these lines, so they never change.
const START: &str =
    "// ---- Copied from common/src by `just sync`; edits here are overwritten. ----";
const END: &str = "// ---- End of copy. ----";

/// Changes no file unless every copy can be made.
pub fn sync_all() -> Result<()> {
    let mut stale: Vec<(PathBuf, String)> = Vec::new();
    for path in Problem::all()?.iter().map(Problem::main_rs) {
        let old: String = read_text(&path)?;
        let new: String =
            synced(&old).with_context(|| format!("cannot sync {}", as_typed(&path)))?;
        if new != old {
            stale.push((path, new));
        }
    }
    if stale.is_empty() {
        writeln!(io::stdout(), "Every copy is up to date.")?;
    }
    for (path, text) in stale {
        replace(&path, &text).with_context(|| format!("cannot write {}", as_typed(&path)))?;
        writeln!(io::stdout(), "Refreshed {}.", as_typed(&path))?;
    }
    Ok(())
}

/// All or nothing, since the file holds hand-written code.
fn replace(path: &Path, text: &str) -> Result<()> {
    let mut file = NamedTempFile::new_in(path.parent().unwrap_or(path))?;
    file.write_all(text.as_bytes())?;
    file.as_file().set_permissions(path.metadata()?.permissions())?;
    file.persist(path)?;
    Ok(())
}

/// The text of a `main.rs` with a fresh copy.
pub fn synced(source: &str) -> Result<String> {
    let lines: Vec<&str> = source.split_inclusive('\n').collect();
    let find = |marker: &str| lines.iter().positions(|line| line.trim() == marker).collect_vec();
    let (above, below): (String, String) = match (&find(START)[..], &find(END)[..]) {
        (&[start], &[end]) if start < end => (lines[..=start].concat(), lines[end..].concat()),
        _ => bail!("it needs these two lines, once each and in this order:\n{START}\n{END}"),
    };
    let copy: String = copy_for(&format!("{above}{below}"))?;
    let attributes: &str =
        "#[cfg(not(feature = \"common\"))]\n#[allow(dead_code)]\n#[rustfmt::skip]";
    Ok(format!("{above}{attributes}\n{copy}{below}"))
}

fn copy_for(handwritten: &str) -> Result<String> {
    let read_module = |name: &str| {
        read_text(&root().join(format!("common/src/{name}.rs")))
            .with_context(|| format!("`common::{name}` is not a module in one file"))
    };
    let mut wanted: Vec<String> = names_after("common", tokens(handwritten)?);
    let mut modules: BTreeSet<String> = BTreeSet::new();
    while let Some(name) = wanted.pop() {
        if modules.insert(name.clone()) {
            wanted.extend(names_after("super", tokens(&read_module(&name)?)?));
        }
    }
    let mut copy: String = "mod common {\n".into();
    for name in &modules {
        copy += &format!("pub mod {name} {{\n{}\n}}\n", read_module(name)?.trim_end());
    }
    copy += "}\n";
    // The compiler finds all that cannot be inlined: `crate::`, other crates, other files.
    compile::text_alone(&copy, "--edition 2021 --crate-type lib --emit metadata -A warnings")
        .context(
            "the copy does not compile alone; pasted modules can use only std and `super::`",
        )?;
    Ok(copy)
}

fn tokens(source: &str) -> Result<TokenStream> {
    source.parse().map_err(|_| anyhow!("it has an unclosed bracket, string or comment"))
}

/// Each `name` in `parent::name` or `parent::{name, ...}`, outside comments and strings.
fn names_after(parent: &str, stream: TokenStream) -> Vec<String> {
    let trees: Vec<TokenTree> = stream.into_iter().collect();
    let is = |tree: &TokenTree, text: &str| {
        !matches!(tree, TokenTree::Group(_)) && tree.to_string() == text
    };
    let mut names: Vec<String> = Vec::new();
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
