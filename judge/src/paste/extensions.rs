//! What one module of `common` adds to the types of another.
//!
//! Nothing has to name such a module, and yet its `impl` may decide which method a call means. If
//! it were left out, the call could quietly mean another, through `Deref` or a trait.

use super::strip::rules_out_pasting;
use super::tokens::flattened;
use anyhow::Result;
use proc_macro2::TokenStream;
use quote::ToTokens;
use std::collections::{BTreeMap, BTreeSet};
use syn::visit::{self, Visit};
use syn::{Ident, ImplItem, Item, ItemImpl, Visibility};

pub type Names = BTreeSet<String>;

/// The methods and constants that are named.
pub struct Calls {
    pub in_main_rs: Names,
    pub in_copy: Names,
}

/// An outline for each module.
#[derive(Default)]
pub struct Extensions(BTreeMap<String, Outline>);

#[derive(Default)]
struct Outline {
    /// The types and traits that it defines.
    types: Names,
    blocks: Vec<Block>,
}

/// An `impl`, or a call of a macro, which may expand to one.
#[derive(Default)]
struct Block {
    /// The words of its type and its trait, or of the macro's arguments.
    header: Names,
    /// A trait can act through an operator or a drop, and a macro can make a method of any name.
    acts_unnamed: bool,
    public_members: Names,
    /// Those that the other modules of `common` can see.
    shared_members: Names,
}

impl Extensions {
    pub fn add(&mut self, module: &str, text: &str) -> Result<()> {
        self.0.entry(module.into()).or_default().visit_file(&syn::parse_file(text)?);
        Ok(())
    }

    /// A module that is not `copied`, and that adds something which may be used to one that is.
    pub fn missing_from(
        &self,
        copied: &Names,
        calls: &Calls,
        imports_the_copy: impl Fn(&String) -> bool,
    ) -> Option<&String> {
        let types_in_copy = copied.iter().filter_map(|name| self.0.get(name));
        let types_in_copy: Names = types_in_copy.flat_map(|it| it.types.clone()).collect();
        for (name, outline) in self.0.iter().filter(|(name, _)| !copied.contains(*name)) {
            let is_elsewhere = |word: &String| {
                outline.types.contains(word)
                    || (self.is_type(word) && !types_in_copy.contains(word))
            };
            // An alias or a macro can hide the type's name, but not the import that it needs.
            let matters = |block: &Block| {
                block.may_be_used(calls)
                    && !block.header.iter().any(is_elsewhere)
                    && (!block.header.is_disjoint(&types_in_copy) || imports_the_copy(name))
            };
            if outline.blocks.iter().any(matters) {
                return Some(name);
            }
        }
        None
    }

    fn is_type(&self, word: &str) -> bool {
        self.0.values().any(|outline| outline.types.contains(word))
    }
}

impl Visit<'_> for Outline {
    fn visit_item(&mut self, item: &Item) {
        match item {
            Item::Mod(it) if it.attrs.iter().any(rules_out_pasting) => return,
            Item::Impl(it) if it.attrs.iter().any(rules_out_pasting) => return,
            Item::Struct(it) => _ = self.types.insert(it.ident.to_string()),
            Item::Enum(it) => _ = self.types.insert(it.ident.to_string()),
            Item::Trait(it) => _ = self.types.insert(it.ident.to_string()),
            Item::Impl(block) => self.blocks.push(Block::of(block)),
            Item::Macro(call) if call.ident.is_none() => {
                let header = words(call.mac.tokens.clone());
                self.blocks.push(Block { header, acts_unnamed: true, ..Block::default() });
            }
            _ => {}
        }
        visit::visit_item(self, item);
    }
}

impl Block {
    fn of(source: &ItemImpl) -> Self {
        let mut block = Self { header: words(source.self_ty.to_token_stream()), ..Self::default() };
        if let Some((path, _)) = &source.trait_ {
            block.header.extend(words(path.to_token_stream()));
            block.acts_unnamed = true;
        }
        for item in &source.items {
            match item {
                ImplItem::Fn(method) => block.add_member(&method.sig.ident, &method.vis),
                ImplItem::Const(constant) => block.add_member(&constant.ident, &constant.vis),
                ImplItem::Macro(_) => block.acts_unnamed = true,
                _ => {}
            }
        }
        block
    }

    fn add_member(&mut self, name: &Ident, visibility: &Visibility) {
        if let Visibility::Public(_) = visibility {
            self.public_members.insert(name.to_string());
        }
        if !matches!(visibility, Visibility::Inherited) {
            self.shared_members.insert(name.to_string());
        }
    }

    fn may_be_used(&self, calls: &Calls) -> bool {
        self.acts_unnamed
            || !self.public_members.is_disjoint(&calls.in_main_rs)
            || !self.shared_members.is_disjoint(&calls.in_copy)
    }
}

fn words(tokens: TokenStream) -> Names {
    flattened(tokens).iter().map(ToString::to_string).collect()
}
