//! The modules of `common`, as they are pasted.

use super::extensions::{Calls, Extensions};
use super::strip::stripped;
use super::tokens::{flattened, member_names, names_after, tokens};
use crate::files;
use crate::text::{cleaned, pattern};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use syn::Item;
use walkdir::WalkDir;

pub const MACRO_REMEDY: &str = "to paste a macro, export it under one name, add `pub use THAT_NAME \
    as NAME;` to its module, and import it with `use common::MODULE::NAME;`";

#[derive(Default)]
pub struct Modules {
    /// Each file's text, by the module's name.
    texts: BTreeMap<String, String>,
    /// Making one is slow, and a module may be asked for many times.
    pasted: RefCell<BTreeMap<String, Pasted>>,
    extensions: Extensions,
}

/// One module in the copy.
struct Pasted {
    text: String,
    /// The modules that it uses.
    used: BTreeSet<String>,
    /// The methods and constants that it names.
    members: BTreeSet<String>,
}

impl Modules {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut modules = Self::default();
        let folder = workspace.root.join("common/src");
        let lib_rs = stripped(&cleaned(&files::read(&folder.join("lib.rs"))?));
        let lib_rs = lib_rs.context("cannot parse common/src/lib.rs")?;
        let entries = WalkDir::new(&folder).into_iter().flatten();
        for entry in entries.filter(|it| it.path().extension().is_some_and(|it| it == "rs")) {
            let path = entry.path().strip_prefix(&folder)?.to_string_lossy();
            // A module that is broken matters only to a source that names it.
            let Ok(bytes) = files::read(entry.path()) else { continue };
            let name = path.split(['/', '\\', '.']).next().unwrap_or_default();
            let text = cleaned(&bytes);
            if name == "lib" || lib_rs.contains(&format!("mod {name};")) {
                let _ = modules.extensions.add(name, &text);
            }
            if name != "lib" && path == format!("{name}.rs") {
                modules.texts.insert(name.into(), text);
            }
        }
        Ok(modules)
    }

    /// Those that `source` names, and those with an `impl` that it or the copy may depend on.
    pub fn used_by(&self, source: &str) -> Result<Vec<String>> {
        let stream = tokens(source)?;
        let names = names_after("common", stream.clone());
        let mut used = names.iter().map(ToString::to_string).collect_vec();
        let mut calls = Calls { in_main_rs: member_names(stream), in_copy: BTreeSet::new() };
        loop {
            let copied = self.with_all_that_they_use(&used)?;
            for name in &copied {
                calls.in_copy.extend(self.pasted.borrow()[name].members.clone());
            }
            let imports_the_copy = |name: &String| {
                let imported = self.with_all_that_they_use(std::slice::from_ref(name));
                imported.is_ok_and(|imported| !imported.is_disjoint(&copied))
            };
            let Some(name) = self.extensions.missing_from(&copied, &calls, imports_the_copy) else {
                return Ok(used);
            };
            ensure!(
                self.texts.contains_key(name),
                "the copy needs an `impl` from common's `{name}`, which is not a module in one \
                 file; move that `impl` into one"
            );
            used.push(name.clone());
        }
    }

    /// The modules that `copy` lacks and that import only from std and each other. Those that
    /// bring the least come first.
    pub fn pasteable_beside(&self, copy: &str) -> Vec<String> {
        let import = pattern(r"(?m)^(?:pub )?use (\w+)");
        let is_own = |name: &str| ["std", "core", "super", "self", "crate"].contains(&name);
        let mut found = Vec::new();
        for name in self.texts.keys().filter(|name| !copy.contains(&format!("pub mod {name} {{"))) {
            if let Ok(alone) = self.joined(std::slice::from_ref(name))
                && import.captures_iter(&alone).all(|it| is_own(&it[1]))
            {
                found.push((alone.len(), name.clone()));
            }
        }
        found.into_iter().sorted().map(|(_, name)| name).collect()
    }

    /// The `wanted` modules and those that they use, as one module.
    pub fn joined(&self, wanted: &[String]) -> Result<String> {
        let names = self.with_all_that_they_use(wanted)?;
        let pasted = self.pasted.borrow();
        let copy = |name: &String| format!("pub mod {name} {{\n{}\n}}\n", pasted[name].text);
        Ok(format!("mod common {{\n{}}}\n", names.iter().map(copy).join("")))
    }

    /// Afterwards, each of them is in `self.pasted`.
    fn with_all_that_they_use(&self, wanted: &[String]) -> Result<BTreeSet<String>> {
        let mut waiting = BTreeSet::from_iter(wanted.iter().cloned());
        let mut all = BTreeSet::new();
        let mut pasted = self.pasted.borrow_mut();
        while let Some(name) = waiting.pop_first() {
            if !pasted.contains_key(&name) {
                pasted.insert(name.clone(), self.paste(&name)?);
            }
            if all.insert(name.clone()) {
                waiting.extend(pasted[&name].used.clone());
            }
        }
        Ok(all)
    }

    fn paste(&self, name: &str) -> Result<Pasted> {
        let Some(text) = self.texts.get(name) else {
            ensure!(
                self.defining_macro(name).is_none(),
                "`common::{name}` is a macro; {MACRO_REMEDY}"
            );
            bail!("`common::{name}` is not a module in one file");
        };
        let mut text =
            stripped(text).with_context(|| format!("cannot parse common/src/{name}.rs"))?;
        let members = member_names(tokens(&text)?);
        let mut used = BTreeSet::new();
        // In an inner module, `super::` may lead to this module's own items.
        let stream = tokens(&without_callers_crate(&text)?)?;
        let mut near = ["super", "common"].map(|it| names_after(it, stream.clone())).concat();
        // After `use super::*`, any word may be a module.
        if near.iter().any(|it| it.to_string() == "*") {
            near = flattened(stream.clone());
        }
        used.extend(near.iter().map(ToString::to_string).filter(|it| self.texts.contains_key(it)));

        // Once pasted, `crate` is the user's file, which holds `common` and the exported macros.
        for token in names_after("crate", stream).iter().rev() {
            let item = token.to_string();
            let place = token.span().byte_range();
            let may_be_macro =
                text[place.end..].starts_with('!') || !self.texts.contains_key(&item);
            if may_be_macro && let Some(module) = self.defining_macro(&item) {
                used.insert(module.into());
            } else if item != "common" {
                text.insert_str(place.start, "common::");
                used.insert(item);
            }
        }
        Ok(Pasted { text, used, members })
    }

    fn defining_macro(&self, name: &str) -> Option<&str> {
        let definition = pattern(&format!(r"macro_rules!\s*{}\b", regex_lite::escape(name)));
        Some(self.texts.iter().find(|(_, text)| definition.is_match(text))?.0)
    }
}

/// In an exported macro, a plain `crate` means the caller's, which pasting does not move. This
/// blots out each of those, and leaves all else where it is.
fn without_callers_crate(text: &str) -> Result<String> {
    let mut rest = text.to_string();
    let mut items = syn::parse_file(text)?.items;
    while let Some(item) = items.pop() {
        match item {
            Item::Mod(module) => items.extend(module.content.into_iter().flat_map(|it| it.1)),
            Item::Macro(it) if it.attrs.iter().any(|it| it.path().is_ident("macro_export")) => {
                for (before, word) in flattened(it.mac.tokens).into_iter().tuple_windows() {
                    if word.to_string() == "crate" && before.to_string() != "$" {
                        rest.replace_range(word.span().byte_range(), "_____");
                    }
                }
            }
            _ => {}
        }
    }
    Ok(rest)
}
