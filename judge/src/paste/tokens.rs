//! Reading Rust as tokens, so that comments and strings are never taken for code.

use anyhow::{Result, anyhow};
use itertools::Itertools;
use proc_macro2::{TokenStream, TokenTree};
use std::collections::BTreeSet;

pub fn tokens(source: &str) -> Result<TokenStream> {
    source.parse().map_err(|_| anyhow!("it has an unclosed bracket, string or comment"))
}

/// Each `name` in `parent::name` or `parent::{name, ...}`, outside comments and strings.
pub fn names_after(parent: &str, stream: TokenStream) -> Vec<TokenTree> {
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
                names.extend(paths.filter_map(<[TokenTree]>::first).cloned());
            }
            _ => {}
        }
    }
    names
}

/// Each word after a `.` or a `::`, which is how a method or a constant is named.
pub fn member_names(stream: TokenStream) -> BTreeSet<String> {
    let words = flattened(stream).into_iter().map(|token| token.to_string());
    let is_member = |(first, second, _): &(String, String, String)| {
        (first != "." && second == ".") || (first == ":" && second == ":")
    };
    words.tuple_windows().filter(is_member).map(|(_, _, name)| name).collect()
}

/// Every token, with those inside brackets in place of the brackets.
pub fn flattened(stream: TokenStream) -> Vec<TokenTree> {
    let mut all = Vec::new();
    for tree in stream {
        match tree {
            TokenTree::Group(group) => all.extend(flattened(group.stream())),
            other => all.push(other),
        }
    }
    all
}
