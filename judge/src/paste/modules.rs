//! The modules of `common`, as they are pasted.

use super::tokens::{flattened, names_after, tokens};
use crate::build::bare;
use crate::files;
use crate::text::pattern;
use crate::workspace::Workspace;
use anyhow::{Context, Result};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{BTreeSet, HashMap, HashSet};
use std::path::PathBuf;
use syn::spanned::Spanned;
use syn::{ImplItem, Item, Type};

const CHECK_ONLY: &str = "--edition 2021 --crate-type lib --emit metadata -A warnings";
const TEST_ITEM: &str = r"(?m)\A(\s*(///.*|#\[.*\]))*?\s*#\[(test\]|cfg\((all\()?test\b)";

/// What the compiler says of a source, if that does not compile with nothing beside it.
pub fn errors_alone(source: &str) -> Result<Option<String>> {
    Ok(bare::rustc(source, CHECK_ONLY, &[])?.err())
}

pub struct Modules {
    folder: PathBuf,
    /// Parsing is slow, and each module is asked for many times.
    pasted_texts: RefCell<HashMap<String, String>>,
}

impl Modules {
    pub fn of(workspace: &Workspace) -> Self {
        Self { folder: workspace.root.join("common/src"), pasted_texts: RefCell::default() }
    }

    /// Those that `source` names, and those whose methods of `Console` it names.
    pub fn used_by(&self, source: &str) -> Result<Vec<String>> {
        let stream = tokens(source)?;
        let words: HashSet<String> =
            flattened(stream.clone()).iter().map(ToString::to_string).collect();
        let mut used = names_after("common", stream);
        if used.is_empty() {
            return Ok(used);
        }
        for name in self.names()?.into_iter().filter(|name| name != "console") {
            // A module that is broken matters only to a source that names it.
            let methods = self.console_methods(&name).unwrap_or_default();
            if methods.iter().any(|method| words.contains(method)) {
                used.push(name);
            }
        }
        Ok(used)
    }

    /// The modules that import only from std and each other, and that `used` does not bring.
    /// Those that bring the least come first.
    pub fn pasteable_beside(&self, used: &[String]) -> Result<Vec<String>> {
        let present = self.with_those_they_use(used)?;
        let import = pattern(r"(?m)^(?:pub )?use (\w+)");
        let is_pasteable = |name: &String| {
            let Ok(text) = self.pasted_text(name) else { return false };
            import
                .captures_iter(&text)
                .all(|found| ["std", "core", "super", "self"].contains(&&found[1]))
        };
        let weight =
            |name: &String| Some(self.with_those_they_use(std::slice::from_ref(name)).ok()?.len());
        let names =
            self.names()?.into_iter().filter(|name| name != "lib" && !present.contains(name));
        let names = names.filter(|name| is_pasteable(name) && weight(name).is_some());
        Ok(names.sorted_by_cached_key(weight).collect())
    }

    /// The `wanted` modules and those that they use, as one module.
    pub fn joined(&self, wanted: &[String]) -> Result<String> {
        let mut copy = String::from("mod common {\n");
        for name in self.with_those_they_use(wanted)? {
            copy += &format!("pub mod {name} {{\n{}\n}}\n", self.pasted_text(&name)?);
        }
        Ok(copy + "}\n")
    }

    fn names(&self) -> Result<Vec<String>> {
        let mut names = Vec::new();
        for entry in self.folder.read_dir().context("cannot read common/src")? {
            names
                .extend(entry?.file_name().to_string_lossy().strip_suffix(".rs").map(String::from));
        }
        names.sort();
        Ok(names)
    }

    fn with_those_they_use(&self, wanted: &[String]) -> Result<BTreeSet<String>> {
        let mut waiting = wanted.to_vec();
        let mut found = BTreeSet::new();
        while let Some(name) = waiting.pop() {
            if found.insert(name.clone()) {
                waiting.extend(names_after("super", tokens(&self.pasted_text(&name)?)?));
            }
        }
        Ok(found)
    }

    fn text(&self, name: &str) -> Result<String> {
        files::read_text(&self.folder.join(format!("{name}.rs")))
            .with_context(|| format!("`common::{name}` is not a module in one file"))
    }

    fn console_methods(&self, name: &str) -> Result<Vec<String>> {
        let mut methods = Vec::new();
        for item in syn::parse_file(&self.text(name)?)?.items {
            if let Item::Impl(block) = item
                && block.trait_.is_none()
                && let Type::Path(of) = &*block.self_ty
                && of.path.segments.last().is_some_and(|last| last.ident == "Console")
            {
                methods.extend(block.items.iter().filter_map(|item| match item {
                    ImplItem::Fn(method) => Some(method.sig.ident.to_string()),
                    _ => None,
                }));
            }
        }
        Ok(methods)
    }

    fn pasted_text(&self, name: &str) -> Result<String> {
        let mut known = self.pasted_texts.borrow_mut();
        if !known.contains_key(name) {
            known.insert(name.into(), self.stripped(name)?);
        }
        Ok(known[name].clone())
    }

    /// Without its unit tests and doc comments, which a judge never needs.
    fn stripped(&self, name: &str) -> Result<String> {
        let text = self.text(name)?;
        let file =
            syn::parse_file(&text).with_context(|| format!("cannot parse common/src/{name}.rs"))?;
        let mut dropped = doc_comment_lines(&text)?;
        let test_item = pattern(TEST_ITEM);
        for span in file.items.iter().map(Spanned::span) {
            if span.source_text().is_some_and(|item| test_item.is_match(&item)) {
                dropped.extend(span.start().line..=span.end().line);
            }
        }
        let kept = (1..).zip(text.lines()).filter(|(number, _)| !dropped.contains(number));
        Ok(kept.map(|(_, line)| line).join("\n").trim().into())
    }
}

/// The numbers of the lines that hold a doc comment and nothing else.
fn doc_comment_lines(text: &str) -> Result<HashSet<usize>> {
    let lines = text.lines().collect_vec();
    let mut numbers = HashSet::new();
    // A doc comment is a token that starts at its slashes. A line inside a string starts none.
    for start in flattened(tokens(text)?).iter().map(|token| token.span().start()) {
        let line = lines.get(start.line - 1).copied().unwrap_or_default();
        let content = line.trim_start();
        if start.column == line.len() - content.len()
            && matches!(content.get(..3), Some("///" | "//!"))
        {
            numbers.insert(start.line);
        }
    }
    Ok(numbers)
}
