//! Java ties a file's name to its class. Judges do not, so neither does this.

use super::compile::CompileError;
use crate::problem::package::{read_file, write_file};
use crate::problem::saved::cleaned;
use anyhow::{Context, Result};
use bstr::ByteSlice;
use itertools::Itertools;
use regex_lite::Regex;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use walkdir::WalkDir;

pub fn copy_under_its_class_name(path: &Path, folder: &Path) -> Result<PathBuf> {
    let source = cleaned(&read_file(path)?);
    let not_code =
        Regex::new(r#"(?s)//[^\n]*|/\*.*?\*/|""".*?"""|"(\\.|[^"\\])*"|'(\\.|[^'\\])*'"#)?;
    let (mut depth, mut outermost) = (0, String::new());
    for letter in not_code.replace_all(&source, " ").chars() {
        depth += i32::from(letter == '{') - i32::from(letter == '}');
        outermost.push(if depth == 0 { letter } else { ' ' });
    }
    let public = Regex::new(r"\bpublic\b[^}]*?\b(?:class|enum|interface|record)\s+([^\s<(}]+)")?;
    let stem = path.file_stem().unwrap_or_default().to_string_lossy();
    let name = public.captures(&outermost).map_or(stem.into(), |found| found[1].to_string());
    let copy = folder.join(format!("{name}.java"));
    write_file(&copy, source).map(|()| copy)
}

/// The compiled class with a `main`. Of several, the file's own wins, and then `Main`.
pub fn main_class(source: &Path, folder: &Path) -> Result<OsString> {
    let mut classes = Vec::new();
    for entry in WalkDir::new(folder).sort_by_file_name() {
        let path = entry?.into_path();
        let is_class = path.extension().is_some_and(|it| it == "class");
        let bytes = if is_class { read_file(&path)? } else { continue };
        if bytes.contains_str(b"\x01\0\x04main") {
            let lacks_arguments = !bytes.contains_str("([Ljava/lang/String;)V");
            let is_other = path.file_stem() != source.file_stem();
            classes.push(([lacks_arguments, is_other, !path.ends_with("Main.class")], path));
        }
    }
    let (_, best) =
        classes.into_iter().min().context(CompileError("No class has a main method.".into()))?;
    Ok(best.strip_prefix(folder)?.with_extension("").iter().map(|it| it.display()).join(".").into())
}
