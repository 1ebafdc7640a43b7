//! Takes out of a module what a judge never needs.
//!
//! A construct goes whole, with its attributes, or stays as it is. Code under `#[cfg(test)]` does
//! no harm where it stays, but it would change the program if only its attribute went.

use anyhow::Result;
use itertools::Itertools;
use proc_macro2::{Span, TokenStream};
use quote::ToTokens;
use std::collections::HashSet;
use syn::parse::{ParseStream, Parser};
use syn::punctuated::Punctuated;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, Meta, Stmt, Token, TraitItem};

pub fn stripped(text: &str) -> Result<String> {
    let mut unpasted = Unpasted { text, lines: HashSet::new() };
    unpasted.visit_file(&syn::parse_file(text)?);
    let kept = (1..).zip(text.lines()).filter(|(number, _)| !unpasted.lines.contains(number));
    Ok(kept.map(|(_, line)| line).join("\n").trim().into())
}

/// Whether the attribute keeps its construct for tests, or for cargo's build.
pub fn rules_out_pasting(attribute: &Attribute) -> bool {
    let is_cfg = attribute.path().is_ident("cfg");
    attribute.path().is_ident("test")
        || (is_cfg && attribute.parse_args().is_ok_and(|it| is_false_when_pasted(&it)))
}

fn is_false_when_pasted(condition: &Meta) -> bool {
    match condition {
        Meta::List(list) if list.path.is_ident("all") => {
            let parts = list.parse_args_with(Punctuated::<Meta, Token![,]>::parse_terminated);
            parts.is_ok_and(|parts| parts.iter().any(is_false_when_pasted))
        }
        _ => ["test", "feature = \"common\""].contains(&&*condition.to_token_stream().to_string()),
    }
}

fn attributes_of(construct: &impl ToTokens) -> Vec<Attribute> {
    let leading = |input: ParseStream| {
        let attributes = Attribute::parse_outer(input)?;
        input.parse::<TokenStream>()?;
        Ok(attributes)
    };
    leading.parse2(construct.to_token_stream()).unwrap_or_default()
}

struct Unpasted<'a> {
    text: &'a str,
    /// Their numbers, from 1.
    lines: HashSet<usize>,
}

impl Unpasted<'_> {
    fn consider(&mut self, construct: &impl ToTokens) {
        if attributes_of(construct).iter().any(rules_out_pasting) {
            self.remove(construct.span());
        }
    }

    /// Code that shares a line with other code stays.
    fn remove(&mut self, span: Span) {
        let code = span.byte_range();
        let before = self.text[..code.start].rsplit('\n').next().unwrap_or_default();
        let after = self.text[code.end..].lines().next().unwrap_or_default().trim();
        if before.trim().is_empty() && (after.is_empty() || after.starts_with("//")) {
            self.lines.extend(span.start().line..=span.end().line);
        }
    }
}

impl Visit<'_> for Unpasted<'_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        let is_doc_comment = self.text[attribute.span().byte_range()].starts_with("//");
        if is_doc_comment {
            self.remove(attribute.span());
        }
    }

    fn visit_item(&mut self, item: &Item) {
        self.consider(item);
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.consider(item);
        visit::visit_impl_item(self, item);
    }

    fn visit_trait_item(&mut self, item: &TraitItem) {
        self.consider(item);
        visit::visit_trait_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.consider(statement);
        visit::visit_stmt(self, statement);
    }
}
