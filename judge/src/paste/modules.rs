//! The modules of `common`, as they are pasted.

use super::strip::stripped;
use super::tokens::{flattened, names_after, tokens};
use crate::files;
use crate::text::{cleaned, pattern};
use crate::workspace::Workspace;
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::cell::RefCell;
use std::collections::{BTreeMap, BTreeSet};
use syn::{ImplItem, Item, Type};

pub const MACRO_REMEDY: &str = "to paste a macro, export it under one name, add `pub use THAT_NAME \
    as NAME;` to its module, and import it with `use common::MODULE::NAME;`";

#[derive(Default)]
pub struct Modules {
    /// Each file's text, by the module's name.
    texts: BTreeMap<String, String>,
    /// Making one is slow, and a module may be asked for many times.
    pasted: RefCell<BTreeMap<String, Pasted>>,
    /// The module that adds each method to `Console`.
    methods: BTreeMap<String, String>,
}

/// One module in the copy.
struct Pasted {
    text: String,
    /// The modules that it uses.
    used: BTreeSet<String>,
}

impl Modules {
    pub fn of(workspace: &Workspace) -> Result<Self> {
        let mut modules = Self::default();
        for entry in
            workspace.root.join("common/src").read_dir().context("cannot read common/src")?
        {
            let path = entry?.path();
            let name = path.file_name().unwrap_or_default().to_string_lossy();
            // A module that is broken matters only to a source that names it.
            if let Some(name) = name.strip_suffix(".rs").filter(|&name| name != "lib")
                && let Ok(bytes) = files::read(&path)
            {
                let text = cleaned(&bytes);
                if name != "console" && text.contains("impl") {
                    let methods = console_methods(&text).unwrap_or_default();
                    modules.methods.extend(methods.into_iter().map(|it| (it, name.into())));
                }
                modules.texts.insert(name.into(), text);
            }
        }
        Ok(modules)
    }

    /// Those that `source` names, and those whose methods of `Console` it names.
    pub fn used_by(&self, source: &str) -> Result<Vec<String>> {
        let names = names_after("common", tokens(source)?);
        let mut used = names.iter().map(ToString::to_string).collect_vec();
        if !used.is_empty() {
            used.extend(self.adding_methods_to(source)?);
        }
        Ok(used)
    }

    fn adding_methods_to(&self, source: &str) -> Result<Vec<String>> {
        let words = flattened(tokens(source)?);
        Ok(words.iter().filter_map(|word| self.methods.get(&word.to_string()).cloned()).collect())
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
        let mut waiting = BTreeSet::from_iter(wanted.iter().cloned());
        let mut copies = BTreeMap::new();
        while let Some(name) = waiting.pop_first() {
            if !copies.contains_key(&name) {
                let mut known = self.pasted.borrow_mut();
                if !known.contains_key(&name) {
                    known.insert(name.clone(), self.paste(&name)?);
                }
                let Pasted { text, used } = &known[&name];
                waiting.extend(used.clone());
                copies.insert(name.clone(), format!("pub mod {name} {{\n{text}\n}}\n"));
            }
        }
        Ok(format!("mod common {{\n{}}}\n", copies.values().join("")))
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
        let mut used = BTreeSet::from_iter(self.adding_methods_to(&text)?);
        // In an inner module, `super::` may lead to this module's own items.
        let stream = tokens(&without_callers_crate(&text)?)?;
        let near = ["super", "common"].into_iter().flat_map(|it| names_after(it, stream.clone()));
        used.extend(near.map(|it| it.to_string()).filter(|it| self.texts.contains_key(it)));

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
        Ok(Pasted { text, used })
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

fn console_methods(text: &str) -> Result<Vec<String>> {
    let mut methods = Vec::new();
    for item in syn::parse_file(text)?.items {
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
