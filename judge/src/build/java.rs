//! Java ties a file's name to its class. Most sites do not, so neither does this.

use super::refusal;
use crate::files;
use crate::rules::sites::Site;
use crate::stop::Stoppable;
use crate::text::pattern;
use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

const NOT_CODE: &str = r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"#;
const PUBLIC_CLASS: &str = r"\bpublic\b[^}]*?\b(?:class|enum|interface|record)\s+([^\s<(}]+)";

/// The name that the source's file must have, if it must have one.
pub fn required_name(source: &str) -> Option<String> {
    let mut depth: i32 = 0;
    let mut outermost = String::new();
    for letter in pattern(NOT_CODE).replace_all(source, " ").chars() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        outermost.push(if depth == 0 { letter } else { ' ' });
    }
    // A bare `main` is in a class that is named after the file, and `1873b` is no name for a class.
    if pattern(r"\bmain\s*\(").is_match(&outermost) {
        return Some("Main".into());
    }
    Some(pattern(PUBLIC_CLASS).captures(&outermost)?[1].into())
}

/// Writes `source` at `path` or, if it must have another name, beside that under that name.
pub fn copy(source: &str, path: &Path) -> Result<PathBuf> {
    let copy = match required_name(source) {
        Some(name) => path.with_file_name(format!("{name}.java")),
        None => path.with_extension("java"),
    };
    files::write(&copy, source)?;
    Ok(copy)
}

/// A compiled class with a `main`. The least is the likeliest to be meant.
#[derive(PartialEq, Eq, PartialOrd, Ord)]
struct Candidate {
    lacks_arguments: bool,
    is_not_the_files_own: bool,
    is_not_named_main: bool,
    name: String,
}

/// The name of the class to run, of those compiled into `folder`.
pub fn main_class(source: &Path, folder: &Path, site: &'static Site) -> Stoppable<String> {
    let mut candidates = Vec::new();
    for entry in WalkDir::new(folder) {
        let path = entry?.into_path();
        if path.extension().is_none_or(|extension| extension != "class") {
            continue;
        }
        let bytes = files::read(&path)?;
        if bytes.contains_str(b"\x01\0\x04main") {
            let parts = path.strip_prefix(folder)?.with_extension("");
            candidates.push(Candidate {
                lacks_arguments: !bytes.contains_str("([Ljava/lang/String;)V"),
                is_not_the_files_own: path.file_stem() != source.file_stem(),
                is_not_named_main: !path.ends_with("Main.class"),
                name: parts.iter().map(|part| part.display()).join("."),
            });
        }
    }
    let mut cause = "No class has a main method.".to_string();
    if let Some(required) = site.java_class {
        candidates.retain(|candidate| candidate.name == required);
        cause = naming_rule(site.name, required);
    }
    Ok(candidates.into_iter().min().ok_or(refusal::because(&cause))?.name)
}

pub fn naming_rule(site: &str, class: &str) -> String {
    format!(
        "{site} saves the source as {class}.java and runs the class {class}, so that has to hold \
         the main method, in no package, and no other class can be public."
    )
}
