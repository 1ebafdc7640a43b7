//! Makes a program of a source file.

use crate::program::Program;
use crate::workspace::{read_text, write_file};
use anyhow::{Context, Result, ensure};
use std::ffi::OsStr;
use std::fmt::{self, Display};
use std::path::{self, Path, PathBuf};
use std::process::Command;
use tempfile::{TempDir, tempdir};

pub const KATTIS: &str = "-C opt-level=3 -C target-cpu=native --crate-type bin --edition 2021";

/// The compiler's words.
#[derive(Debug)]
pub struct CompileError(String);

impl Display for CompileError {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.write_str(self.0.trim_end())
    }
}

impl std::error::Error for CompileError {}

/// A user's source file or executable.
pub fn solution(path: &Path) -> Result<Program> {
    let file = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
    ensure!(file.is_file(), "{} is not a file", path.display());
    let (folder, whole_path): (TempDir, PathBuf) = (tempdir()?, path::absolute(path)?);
    let interpreter = |name: &str| vec![name.into(), whole_path.clone().into()];
    let mut compiler: Command;
    match path.extension().and_then(OsStr::to_str).unwrap_or_default() {
        "py" => return Ok(Program::new(interpreter("python3"), folder)),
        "js" => return Ok(Program::new(interpreter("node"), folder)),
        "rs" => compiler = rustc(path, KATTIS),
        // Judges define ONLINE_JUDGE, and solutions test it to turn off local files.
        "c" => {
            compiler = Command::new("cc");
            compiler.args(["-O2", "-DONLINE_JUDGE"]).arg(path).arg("-lm");
        }
        "cpp" | "cc" | "cxx" => {
            compiler = Command::new("c++");
            compiler.args(["-O2", "-DONLINE_JUDGE", "-std=gnu++20"]).arg(path);
        }
        _ => return Ok(Program::new(vec![whole_path.into()], folder)),
    }
    build(compiler, folder)
}

/// A `main.rs` as a judge compiles it: by bare rustc, in an empty folder.
pub fn alone(main_rs: &Path, flags: &str) -> Result<Program> {
    text_alone(&read_text(main_rs)?, flags)
}

pub fn text_alone(source: &str, flags: &str) -> Result<Program> {
    let folder: TempDir = tempdir()?;
    write_file(&folder.path().join("main.rs"), source)?;
    let mut compiler: Command = rustc(Path::new("main.rs"), flags);
    compiler.current_dir(folder.path());
    build(compiler, folder)
}

fn rustc(source: &Path, flags: &str) -> Command {
    let mut compiler = Command::new("rustc");
    compiler.args(flags.split(' ')).args(["--crate-name", "main"]).arg(source);
    compiler
}

fn build(mut compiler: Command, folder: TempDir) -> Result<Program> {
    let binary: PathBuf =
        folder.path().join("main").with_extension(std::env::consts::EXE_EXTENSION);
    let output = compiler.arg("-o").arg(&binary).output();
    let output = output.with_context(|| format!("cannot run {:?}", compiler.get_program()))?;
    if !output.status.success() {
        return Err(CompileError(String::from_utf8_lossy(&output.stderr).into()).into());
    }
    Ok(Program::new(vec![binary.into()], folder))
}
