//! Takes out of a module what a judge never needs.

use super::tokens::{flattened, tokens};
use crate::text::pattern;
use anyhow::Result;
use itertools::Itertools;
use proc_macro2::Span;
use regex_lite::Regex;
use std::collections::HashSet;
use syn::spanned::Spanned;
use syn::visit::{self, Visit};
use syn::{Item, Stmt};

/// Matches an item or a statement that is only for tests, or only for cargo's build.
const NEVER_PASTED: &str =
    r#"\A(\s*(///.*|#\[.*\]))*?\s*#\[(test\]|cfg\((all\()?(test\b|feature = "common"))"#;

/// The text without such code, and without the lines that hold only a doc comment.
pub fn stripped(text: &str) -> Result<String> {
    let lines = text.lines().collect_vec();
    let mut unpasted = Unpasted { sign: pattern(NEVER_PASTED), text, lines: HashSet::new() };
    unpasted.visit_file(&syn::parse_file(text)?);
    // A doc comment is a token that starts at its slashes. A line inside a string starts none.
    for start in flattened(tokens(text)?).iter().map(|token| token.span().start()) {
        let line = lines[start.line - 1];
        let content = line.trim_start();
        if start.column == line.len() - content.len()
            && matches!(content.get(..3), Some("///" | "//!"))
        {
            unpasted.lines.insert(start.line);
        }
    }
    let kept = (1..).zip(lines).filter(|(number, _)| !unpasted.lines.contains(number));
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
        let after = self.text[code.end..].lines().next().unwrap_or_default();
        if before.trim().is_empty() && after.is_empty() && self.sign.is_match(&self.text[code]) {
            self.lines.extend(span.start().line..=span.end().line);
        }
    }
}

impl Visit<'_> for Unpasted<'_> {
    fn visit_item(&mut self, item: &Item) {
        self.consider(item.span());
        visit::visit_item(self, item);
    }

    fn visit_stmt(&mut self, statement: &Stmt) {
        self.consider(statement.span());
        visit::visit_stmt(self, statement);
    }
}
