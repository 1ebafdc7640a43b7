//! Where things are.

use anyhow::{Context, Result, bail};
use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};
use toml_edit::DocumentMut;

/// The package that cargo is running or testing.
fn package_folder() -> PathBuf {
    env::var_os("CARGO_MANIFEST_DIR").unwrap_or(env!("CARGO_MANIFEST_DIR").into()).into()
}

pub fn root() -> PathBuf {
    package_folder().parent().map(Path::to_owned).unwrap_or_default()
}

pub fn cargo(subcommand: &str) -> Command {
    let mut command = Command::new(env::var_os("CARGO").unwrap_or("cargo".into()));
    command.args([subcommand, "--quiet"]);
    command
}

pub fn read_text(path: &Path) -> Result<String> {
    fs::read_to_string(path).with_context(|| format!("cannot read {}", path.display()))
}

pub fn write_file(path: &Path, contents: impl AsRef<[u8]>) -> Result<()> {
    (path.parent().map_or(Ok(()), fs::create_dir_all))
        .and_then(|()| fs::write(path, contents))
        .with_context(|| format!("cannot write {}", path.display()))
}

/// A path as the user would type it from where they stand.
pub fn as_typed(path: &Path) -> String {
    let here: PathBuf = env::current_dir().unwrap_or_default();
    let text = path.strip_prefix(here).unwrap_or(path).to_string_lossy();
    shlex::try_quote(&text).unwrap_or_default().into()
}

pub struct Problem {
    pub name: String,
}

impl Problem {
    /// Every workspace member other than `common` and this tool.
    pub fn all() -> Result<Vec<Self>> {
        let manifest: DocumentMut = read_text(&root().join("Cargo.toml"))?.parse()?;
        let members = manifest.get("workspace").and_then(|table| table.get("members")?.as_array());
        let names = members.into_iter().flatten().filter_map(|member| member.as_str());
        let problems = names.filter(|name| !["common", "judge"].contains(name));
        Ok(problems.map(|name| Self { name: name.into() }).collect())
    }

    pub fn named(name: &str) -> Result<Self> {
        // Completing a folder's name in a shell adds a slash.
        let name: &str = name.trim_end_matches('/');
        let names: Vec<String> = Self::all()?.into_iter().map(|problem| problem.name).collect();
        if !names.iter().any(|known| known == name) {
            bail!("there is no problem {name:?}; choose from {}", names.join(", "));
        }
        Ok(Self { name: name.into() })
    }

    /// The problem whose example or test is running.
    pub fn current() -> Self {
        Self { name: package_folder().file_name().unwrap_or_default().to_string_lossy().into() }
    }

    pub fn main_rs(&self) -> PathBuf {
        root().join(&self.name).join("src/main.rs")
    }

    pub fn testdata(&self) -> PathBuf {
        root().join("testdata").join(&self.name)
    }
}
