//! Takes out of a module what a judge never needs.

use crate::text::pattern;
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::Span;
use regex_lite::Regex;
use std::collections::HashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Attribute, ImplItem, Item, Stmt};

/// Matches a doc comment, or an item or a statement that is only for tests or for cargo's build.
const NEVER_PASTED: &str = r#"(?x) \A //[/!].* \z
    | \A (\s* (///.* | \#\[.*\]))*? \s* \#\[ (test\] | cfg\( (all\()? (test\b | feature\s=\s"common"))"#;

pub fn stripped(text: &str) -> Result<String> {
    let mut unpasted = Unpasted { sign: pattern(NEVER_PASTED), text, lines: HashSet::new() };
    unpasted.visit_file(&syn::parse_file(text)?);
    let kept = (1..).zip(text.lines()).filter(|(number, _)| !unpasted.lines.contains(number));
    Ok(kept.map(|(_, line)| line).join("\n").trim().into())
}

struct Unpasted<'a> {
    sign: Regex,
    text: &'a str,
    /// Their numbers, from 1.
    lines: HashSet<usize>,
}

impl Unpasted<'_> {
    /// Code that shares a line with other code stays, and does no harm.
    fn consider(&mut self, span: Span) {
        let code = span.byte_range();
        let before = self.text[..code.start].rsplit('\n').next().unwrap_or_default();
        let after = self.text[code.end..].lines().next().unwrap_or_default().trim();
        let ends_its_line = after.is_empty() || after.starts_with("//");
        if before.trim().is_empty() && ends_its_line && self.sign.is_match(&self.text[code]) {
            self.lines.extend(span.start().line..=span.end().line);
        }
    }
}

impl Visit<'_> for Unpasted<'_> {
    fn visit_attribute(&mut self, attribute: &Attribute) {
        self.consider(attribute.span());
    }

    fn visit_item(&mut self, item: &Item) {
        self.consider(item.span());
        visit::visit_item(self, item);
    }

    fn visit_impl_item(&mut self, item: &ImplItem) {
        self.consider(item.span());
        visit::visit_impl_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.consider(statement.span());
        visit::visit_stmt(self, statement);
    }
}
