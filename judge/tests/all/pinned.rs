//! Whole reports, as released. Scripts read them, so a change here has to be a deliberate one.
//!
//! Each `tests/pinned/NAME.txt` holds a command, all that it prints, and its exit status. It runs
//! in a copy of `tests/pinned/files`, so that a user's own cases make no difference.

use crate::{Folder, in_workspace};
use regex_lite::Regex;
use std::{fs, thread};

fn transcript(line: &str) -> String {
    let words = shlex::split(line.strip_prefix("$ just judge ").unwrap()).unwrap();
    let words: Vec<&str> = words.iter().map(String::as_str).collect();
    let problem = words[0];
    let folder = Folder::with(&[]);
    folder.copy(&in_workspace("judge/tests/pinned/files"), "");
    folder.write(&format!("{problem}/src/main.rs"), "fn main() {}");
    folder.write(&format!("{problem}/src/cli/mod.rs"), "");
    folder.copy(&in_workspace("common/src"), "common/src");
    let mut command = folder.command(problem, &words[1..]);
    let run = command.env("CARGO_MANIFEST_DIR", folder.path(problem)).output().unwrap();

    let printed = String::from_utf8([run.stdout, run.stderr].concat()).unwrap();
    let figures = Regex::new(r"Slowest \d+\.\d{3} s, peak memory \d+\.\d MiB").unwrap();
    let printed = figures.replace(&printed, "Slowest T s, peak memory M MiB");
    let cpu_time = Regex::new(r"used \d+\.\d{2} s").unwrap();
    let printed = cpu_time.replace(&printed, "used T s");
    format!("{line}\n{printed}{}\n", run.status)
}

#[test]
fn each_run_prints_what_was_pinned() {
    let files = in_workspace("judge/tests/pinned").read_dir().unwrap();
    let files = files.map(|entry| entry.unwrap().path()).filter(|path| path.is_file());
    let pinned: Vec<String> = files.map(|path| fs::read_to_string(path).unwrap()).collect();
    assert!(pinned.len() >= 15);
    // Side by side, or this one test outlasts all the others.
    thread::scope(|scope| {
        for some in pinned.chunks(pinned.len().div_ceil(3)) {
            scope.spawn(move || {
                for expected in some {
                    let actual = transcript(expected.lines().next().unwrap());
                    assert!(actual == *expected, "expected:\n{expected}\nactual:\n{actual}");
                }
            });
        }
    });
}
