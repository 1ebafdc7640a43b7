//! The recipes, from the command line.
#![cfg(unix)]

mod case_folders;
mod checked_builds;
mod checks;
mod endings;
mod languages;
mod learners;
mod maintenance;
mod new_problems;
mod pasting;
mod pinned;
mod surroundings;
mod verdicts;

use assert_cmd::assert::{Assert, OutputAssertExt};
use judge::checks::Watchdog;
use std::fs;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Command;
use std::sync::Mutex;
use tempfile::TempDir;

/// A folder where a user stands. Every test has one, so none can wait for ever.
struct Folder {
    root: TempDir,
    _watchdog: Watchdog,
}

impl Folder {
    fn with(files: &[(&str, &str)]) -> Self {
        let folder =
            Self { root: TempDir::with_prefix("my tries").unwrap(), _watchdog: Watchdog::start() };
        files.iter().for_each(|(name, text)| folder.write(name, text));
        folder
    }

    /// With one case of `transformations` in `cases`, which answers 1.
    fn with_one_case(files: &[(&str, &str)]) -> Self {
        Self::with(&[&[("cases/a.in", "1\n-\n-\n"), ("cases/a.out", "1\n")], files].concat())
    }

    fn path(&self, name: &str) -> PathBuf {
        self.root.path().join(name)
    }

    fn write(&self, name: &str, bytes: impl AsRef<[u8]>) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), bytes).unwrap();
    }

    /// Copies all that is in `source` to the subfolder `name`.
    fn copy(&self, source: &Path, name: &str) {
        let entries = walkdir::WalkDir::new(source).into_iter().map(Result::unwrap);
        for file in entries.filter(|entry| entry.file_type().is_file()) {
            let target = Path::new(name).join(file.path().strip_prefix(source).unwrap());
            self.write(target.to_str().unwrap(), fs::read(file.path()).unwrap());
        }
    }

    fn make_executable(&self, name: &str) {
        fs::set_permissions(self.path(name), PermissionsExt::from_mode(0o755)).unwrap();
    }

    fn read(&self, name: &str) -> String {
        fs::read_to_string(self.path(name)).unwrap()
    }

    /// `just judge PROBLEM`, which touches none of the user's `failures` and `testdata`. It skips
    /// cargo after the first.
    fn command(&self, problem: &str, arguments: &[&str]) -> Command {
        static BUILT: Mutex<Vec<String>> = Mutex::new(Vec::new());
        let mut built = BUILT.lock().unwrap();
        if !built.iter().any(|name| name == problem) {
            let mut tool = Command::new(env!("CARGO_BIN_EXE_judge"));
            tool.args(["judge", problem, "missing"])
                .assert()
                .stderr(predicates::str::contains("read missing"));
            built.push(problem.into());
        }
        let examples = Path::new(env!("CARGO_TARGET_TMPDIR")).with_file_name("debug/examples");
        let mut command = Command::new(examples.join(format!("{problem}-judge")));
        command.env("CARGO_MANIFEST_DIR", in_workspace(problem)).current_dir(&self.root);
        command.args(["judge", problem, "--failures", "failures", "--testdata"]);
        let own = self.path("testdata").join(problem);
        command.arg(if own.exists() { own } else { fixed_testdata(problem) }).args(arguments);
        command
    }

    fn judge(&self, problem: &str, arguments: &[&str]) -> Assert {
        self.command(problem, arguments).assert()
    }

    fn judge_one_case(&self, arguments: &[&str]) -> Assert {
        self.judge("transformations", &[arguments, &["--cases", "cases"]].concat())
    }

    /// Judges a shell script as if it were a source file, which spares a real compiler's time.
    fn judge_script(&self, script: &str, arguments: &[&str]) -> Assert {
        self.write("script.c", format!("#!/bin/sh\n{script}"));
        let compiler =
            r#"sh -c 'until [ "$2" = -o ]; do shift; done; cp "$1" "$3"; chmod +x "$3"' cc"#;
        let mut command = self.command("transformations", &["script.c", "--cases", "cases"]);
        command.args(arguments).env("CC", compiler).assert()
    }

    /// The shortest saved input, or with `ans` the shortest answer.
    fn failure(&self, problem: &str, extension: &str) -> String {
        let files = self.path("failures").join(problem).read_dir().unwrap();
        let paths = files.map(|file| file.unwrap().path().with_extension(extension));
        let texts = paths.filter_map(|path| fs::read_to_string(path).ok());
        texts.min_by_key(|text| text.len()).unwrap()
    }
}

fn in_workspace(path: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).with_file_name(path)
}

fn fixed_testdata(problem: &str) -> PathBuf {
    in_workspace("judge/tests/pinned/files/testdata").join(problem)
}

/// A user need not have every language, but CI must.
fn has(tool: &str) -> bool {
    // A launcher such as pyenv's is there even when its Python is not.
    let starts = || Command::new(tool).arg("-V").output().is_ok_and(|it| it.status.success());
    let is_there = which::which(tool).is_ok() && (!tool.starts_with("python") || starts());
    assert!(is_there || std::env::var_os("CI").is_none(), "CI needs {tool}");
    is_there
}

/// `PATH`, with the folder in `variable` first. `.ci/run` sets it, and so CI must have it.
fn path_with(variable: &str) -> Option<String> {
    let folder = std::env::var(variable).ok();
    assert!(folder.is_some() || std::env::var_os("CI").is_none(), "CI needs {variable}");
    Some(format!("{}:{}", folder?, std::env::var("PATH").unwrap()))
}

trait Says {
    /// Standard output has each of these, but none that starts with `!`.
    fn says(self, texts: &[&str]) -> Self;

    /// As `says`, with the exit status that goes with the first text. If that is `error: `, they
    /// are all looked for on standard error.
    fn ends_as(self, texts: &[&str]) -> Self;
}

impl Says for Assert {
    #[track_caller]
    fn says(self, texts: &[&str]) -> Self {
        let report = String::from_utf8_lossy(&self.get_output().stdout).into_owned();
        for text in texts {
            let (words, is_wanted) = text.strip_prefix('!').map_or((*text, true), |it| (it, false));
            assert!(report.contains(words) == is_wanted, "expected {text:?} of:\n{self}");
        }
        self
    }

    #[track_caller]
    fn ends_as(self, texts: &[&str]) -> Self {
        if texts[0] != "error: " {
            return self.says(texts).code(i32::from(texts[0] != "AC: "));
        }
        texts.iter().fold(self.code(2), |run, text| run.stderr(predicates::str::contains(*text)))
    }
}
