//! Finding a language's compiler or interpreter.

use crate::rules::languages::Language;
use crate::rules::sites::{Interpreter, Site};
use crate::text::{cleaned, pattern};
use anyhow::{Context, Result};
use std::env;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Tool {
    /// Its path, and any arguments that the user gave with it.
    pub words: Vec<OsString>,
    /// Which one it is, if the site has one of its own.
    pub note: Option<String>,
}

pub fn find(language: &Language, site: &Site) -> Result<Tool> {
    let missing = |name: &str| {
        format!("cannot run {name:?}, which {} needs; is it installed?", language.name)
    };
    if let Some(words) = chosen_by_user(language)
        && let [name, arguments @ ..] = &words[..]
    {
        let mut words = vec![which::which(name).ok().with_context(|| missing(name))?.into()];
        words.extend(arguments.iter().map(OsString::from));
        return Ok(Tool { words, note: None });
    }
    let mut note = None;
    if let Some(Interpreter { name, tool, locate: arguments }) = site.own_tool_for(language.name) {
        let start = format!("Note: {} runs it on {name}", site.name);
        if let Some(path) = locate(tool, Some(arguments)) {
            let note = format!("{start}, so {tool} runs it here.");
            return Ok(Tool { words: vec![path.into()], note: Some(note) });
        }
        note = Some(format!(
            "{start}. Your {tool} is missing or older, so {} runs it here, which is often many \
             times as slow.",
            language.tools[0]
        ));
    }
    let path = language.tools.iter().find_map(|name| locate(name, language.locate));
    Ok(Tool { words: vec![path.with_context(|| missing(language.tools[0]))?.into()], note })
}

/// The `java` on which `javac` itself runs in `folder`. It is asked, as it may be a launcher.
pub fn java_of(javac: &Path, folder: &Path) -> Result<PathBuf> {
    let mut command = Command::new(javac);
    command.args(["-J-XshowSettings:properties", "-J-version"]).current_dir(folder);
    let said = cleaned(&command.output()?.stderr);
    let home = pattern(r"java\.home = (.*)").captures(&said).map(|it| PathBuf::from(&it[1]));
    let java = which::which_in("java", home.map(|home| home.join("bin")), ".").ok();
    java.with_context(|| {
        format!(
            "{} does not tell which java it belongs to, and another may not run its classes. Put \
             the bin folder of a JDK first on your PATH.",
            javac.display()
        )
    })
}

/// The words of `CC` or `CXX`, which holds a path or a command line such as `ccache g++`.
fn chosen_by_user(language: &Language) -> Option<Vec<String>> {
    let value = env::var(language.variable?).ok()?;
    if Path::new(&value).is_file() { Some(vec![value]) } else { shlex::split(&value) }
}

/// A launcher such as pyenv's is slow, chooses by folder, and exists even if its Python does not.
/// So it is asked once, where the user stands, what it stands for.
fn locate(name: &str, arguments: Option<&str>) -> Option<PathBuf> {
    let path = which::which(name).ok()?;
    let Some(arguments) = arguments else { return Some(path) };
    let output = Command::new(&path).args(shlex::split(arguments)?).output().ok()?;
    let real_path = PathBuf::from(String::from_utf8_lossy(&output.stdout).trim());
    output.status.success().then_some(if real_path.is_file() { real_path } else { path })
}
