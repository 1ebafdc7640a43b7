//! Makes a program of a user's file.

use super::languages::{Dialect, LANGUAGES, Language};
use super::supervisor::Ending;
use super::{Limits, Program};
use crate::judging::judges::Judge;
use crate::problem::package::{cargo_build, read_file, write_file};
use anyhow::{Context, Result, bail, ensure};
use itertools::{Itertools, iproduct};
use std::env::{self, consts::EXE_SUFFIX};
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::process::Command;
use std::time::Duration;
use tempfile::tempdir;

/// The crates that the references use, and that a Rust solution may therefore use too.
const CRATES: [&str; 2] = ["itertools", "proconio"];
const LIMITS: Limits =
    Limits { time: Duration::from_secs(300), memory_mib: 8192, output_bytes: 1 << 20 };
const ERROR_LINES_SHOWN: usize = 30;

/// The compiler's words.
#[derive(Debug, thiserror::Error)]
#[error("{}", .0.trim_end())]
pub struct CompileError(pub String);

/// How a source file was compiled.
pub struct Build {
    pub language: &'static Language,
    pub judge: &'static Judge,
    pub source: PathBuf,
    /// The folder of the user's file.
    pub beside: PathBuf,
    pub warnings: String,
    flags: &'static str,
}

pub struct Solution {
    pub program: Program,
    /// `None` for an executable or a command.
    pub build: Option<Build>,
}

pub fn solution(path: &Path, judge: &'static Judge) -> Result<Solution> {
    let file = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(file.is_file(), "{} is not a file", path.display());
    let whole_path = path::absolute(path)?;
    if let Some(language) = Language::of(path) {
        return from_source(&whole_path, language, judge);
    }
    let bytes = read_file(path)?;
    let is_runnable = bytes.starts_with(b"#!") || bytes.contains(&0) || cfg!(windows);
    ensure!(
        is_runnable && which::which(&whole_path).is_ok(),
        "{} is neither an executable nor a known source file (.{}); give the line that runs it \
         with --command",
        path.display(),
        LANGUAGES.iter().flat_map(|language| language.extensions).join(", .")
    );
    Ok(Solution { program: Program::opaque(vec![whole_path.into()])?, build: None })
}

/// A `main.rs` as if pasted: with no other file beside it.
pub fn pasted(main_rs: &Path, judge: &'static Judge) -> Result<Solution> {
    let folder = tempdir()?;
    write_file(&folder.path().join("main.rs"), read_file(main_rs)?)?;
    solution(&folder.path().join("main.rs"), judge)
}

fn from_source(
    path: &Path,
    language: &'static Language,
    judge: &'static Judge,
) -> Result<Solution> {
    let mut program = Program::new(Vec::new())?;
    let folder = program.folder.path();
    let (source, beside) = ((language.source)(path, folder)?, path.with_file_name(""));
    let mut build = Build { language, judge, source, beside, warnings: String::new(), flags: "" };
    if !language.compile.is_empty() {
        match build.try_dialects(folder, &[]) {
            Err(error) if error.is::<CompileError>() && needs_crates(&error.to_string()) => {
                if !judge.id.is_empty() {
                    bail!(CompileError(format!("{error}\n\n{} offers no crates.", judge.name)));
                }
                say!("Note: proconio and itertools work here, but the judges offer no crates.");
                build.try_dialects(folder, &crate_flags()?)?
            }
            other => other?,
        }
    }
    program.words = build.expand(language.run, folder)?;
    Ok(Solution { program, build: Some(build) })
}

impl Build {
    fn try_dialects(&mut self, folder: &Path, extra: &[OsString]) -> Result<()> {
        let dialects = (self.language.dialects)(self.judge);
        let (language, judge) = (self.language.name, self.judge.name);
        ensure!(!dialects.is_empty(), CompileError(format!("{judge} takes no {language}.")));
        let mut first: Option<(&Dialect, CompileError)> = None;
        for dialect in dialects {
            self.flags = dialect.flags;
            match self.compile(folder, extra)? {
                Ok(warnings) => {
                    if let Some((first, _)) = first {
                        let (first, name) = (first.name, dialect.name);
                        say!("Note: it does not compile as {first}, so it was compiled as {name}.");
                    }
                    self.warnings = warnings;
                    return Ok(());
                }
                Err(error) if is_too_new(dialect, &error.0) => {}
                Err(error) => first = first.or(Some((dialect, error))),
            }
        }
        let (_, error) =
            first.with_context(|| format!("the compiler is too old for {}", dialects[0].name))?;
        bail!(CompileError(start_of_errors(&error.0)))
    }

    /// Compiles into `folder`, and gives the warnings or the errors.
    pub fn compile(
        &self,
        folder: &Path,
        extra: &[OsString],
    ) -> Result<Result<String, CompileError>> {
        let mut words = self.expand(self.language.compile, folder)?;
        if let Some(chosen) = chosen_compiler(self.language) {
            words.splice(..1, chosen.into_iter().map(OsString::from));
        }
        let (tool, language) = (words[0].clone(), self.language.name);
        let missing = || format!("cannot run {tool:?}, which {language} needs; is it installed?");
        words[0] = which::which(&tool).ok().with_context(missing)?.into();
        let mut compiler = Program::new([&words, extra].concat())?;
        // Diagnostics are read, so they have to be in English.
        compiler.environment.extend(self.judge.environment.iter().chain(&[("LANGUAGE", "en")]));
        let run = compiler.run(b"", LIMITS)?;
        // Files go by their short names, wherever they were compiled.
        let mut said = format!("\n{}", String::from_utf8_lossy(&[run.stderr, run.output].concat()));
        for (before, folder) in iproduct!(["\n", " "], [&folder.join(""), &self.beside]) {
            said = said.replace(&format!("{before}{}", folder.display()), before);
        }
        let said = said.trim_start().to_string();
        Ok(if run.usage.ending == Ending::Finished { Ok(said) } else { Err(CompileError(said)) })
    }

    pub fn expand(&self, line: &str, folder: &Path) -> Result<Vec<OsString>> {
        let line = line.replace("FLAGS", self.flags).replace("DEFINES", self.judge.defines);
        let expand = |word: &str| match word {
            "SOURCE" => Ok(self.source.clone().into()),
            "BESIDE" => Ok(self.beside.clone().into()),
            "FOLDER" => Ok(folder.into()),
            "BINARY" => Ok(folder.join(format!("main{EXE_SUFFIX}")).into()),
            "MAIN" => (self.language.main)(&self.source, folder),
            _ => Ok(word.into()),
        };
        line.split_whitespace().map(expand).collect()
    }
}

/// Whether the compiler is older than this standard.
fn is_too_new(dialect: &Dialect, errors: &str) -> bool {
    let first_line = errors.lines().next().unwrap_or_default();
    dialect.flags.starts_with("-std") && first_line.contains(dialect.flags)
}

/// The words of `CC` or `CXX`, which holds a path or a command line such as `ccache g++`.
fn chosen_compiler(language: &Language) -> Option<Vec<String>> {
    let value = env::var(language.variable?).ok().filter(|value| !value.trim().is_empty())?;
    if Path::new(&value).is_file() { Some(vec![value]) } else { shlex::split(&value) }
}

fn start_of_errors(said: &str) -> String {
    // Warnings may come first. The lines just before an error say how the compiler got there.
    let first = said.lines().position(|line| line.contains("error:") || line.starts_with("error"));
    let lines = said.lines().skip(first.unwrap_or(0).saturating_sub(4)).collect_vec();
    let shown = lines.iter().take(ERROR_LINES_SHOWN).map(|line| format!("{line:.300}")).join("\n");
    match lines.len().saturating_sub(ERROR_LINES_SHOWN) {
        0 => shown,
        more => format!("{shown}\n... and {more} more lines"),
    }
}

fn needs_crates(errors: &str) -> bool {
    CRATES.iter().any(|name| errors.contains(&format!("`{name}`")))
}

/// They are built already, as dependencies of this tool.
fn crate_flags() -> Result<Vec<OsString>> {
    let mut flags = Vec::new();
    for artifact in cargo_build(&["--package", "judge", "--lib"])? {
        let (name, file) = (&artifact.target.name, &artifact.filenames[0]);
        if CRATES.contains(&&**name) {
            let folder = file.with_file_name("");
            flags.extend([format!("--extern={name}={file}"), format!("-Ldependency={folder}")]);
        }
    }
    Ok(flags.into_iter().map(OsString::from).collect())
}

/// Compiles with exactly these flags, in an empty folder.
pub fn rust_alone(source: &str, flags: &str) -> Result<Program> {
    let folder = tempdir()?;
    write_file(&folder.path().join("main.rs"), source)?;
    let mut rustc = Command::new("rustc");
    rustc.args(flags.split(' ')).arg("main.rs").current_dir(folder.path());
    let output = rustc.output().context("cannot run \"rustc\"")?;
    ensure!(output.status.success(), CompileError(String::from_utf8_lossy(&output.stderr).into()));
    let binary = folder.path().join(format!("main{EXE_SUFFIX}"));
    Ok(Program { folder, ..Program::new(vec![binary.into()])? })
}
