//! Finding a language's compiler or interpreter.

use crate::rules::languages::Language;
use crate::rules::sites::Site;
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

/// The tool's path, and any arguments that the user gave with it.
pub fn find(language: &Language, site: &Site) -> Result<Vec<OsString>> {
    let missing = |name: &str| {
        format!("cannot run {name:?}, which {} needs; is it installed?", language.name)
    };
    if let Some(words) = chosen_by_user(language)
        && let [name, arguments @ ..] = &words[..]
    {
        let mut words = vec![which::which(name).ok().with_context(|| missing(name))?.into()];
        words.extend(arguments.iter().map(OsString::from));
        return Ok(words);
    }
    let mut names =
        site.own_tool_for(language.name).into_iter().chain(language.tools.iter().copied());
    let path = names.find_map(|name| locate(name, language));
    Ok(vec![path.with_context(|| missing(language.tools[0]))?.into()])
}

/// The program `name` from the same installation as `tool`, or else from the `PATH`.
pub fn beside(tool: &Path, name: &str) -> PathBuf {
    let real_path = tool.canonicalize().unwrap_or_default();
    which::which_in(name, real_path.parent(), ".").unwrap_or(name.into())
}

/// The words of `CC` or `CXX`, which holds a path or a command line such as `ccache g++`.
fn chosen_by_user(language: &Language) -> Option<Vec<String>> {
    let value = env::var(language.variable?).ok()?;
    if Path::new(&value).is_file() { Some(vec![value]) } else { shlex::split(&value) }
}

/// A launcher such as pyenv's is slow, chooses by folder, and exists even if its Python does not.
/// So it is asked once, where the user stands, what it stands for.
fn locate(name: &str, language: &Language) -> Option<PathBuf> {
    let path = which::which(name).ok()?;
    let Some(arguments) = language.locate else { return Some(path) };
    let output = Command::new(&path).args(shlex::split(arguments)?).output().ok()?;
    let real_path = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    output.status.success().then_some(if real_path.is_file() { real_path } else { path })
}
