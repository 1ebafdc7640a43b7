//! The languages, a row each.

use super::java;
use crate::judging::judges::Judge;
use crate::problem::package::{read_file, write_file};
use anyhow::Result;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Command;

pub struct Language {
    pub name: &'static str,
    pub extensions: &'static [&'static str],
    /// Command lines; `compile` is empty if there is no such step. A dialect's flags replace
    /// FLAGS, and the other words in capitals are those of `compile::Build`.
    pub compile: &'static str,
    pub run: &'static str,
    /// The environment variable that names another compiler.
    pub variable: Option<&'static str>,
    /// Tried in turn, until one compiles.
    pub dialects: fn(&Judge) -> &'static [Dialect],
    /// The file to compile, given the user's and the build's folder.
    pub source: fn(&Path, &Path) -> Result<PathBuf>,
    /// What MAIN stands for, given the compiled file and the build's folder.
    pub main: fn(&Path, &Path) -> Result<OsString>,
    pub has_sanitizers: bool,
}

pub struct Dialect {
    pub name: &'static str,
    pub flags: &'static str,
}

pub const fn dialect(name: &'static str, flags: &'static str) -> Dialect {
    Dialect { name, flags }
}

const PLAIN: Language = Language {
    name: "",
    extensions: &[],
    compile: "",
    run: "BINARY",
    variable: None,
    dialects: |_| const { &[dialect("", "")] },
    source: |path, _| Ok(path.into()),
    main: |_, _| Ok(OsString::new()),
    has_sanitizers: false,
};

pub static LANGUAGES: [Language; 7] = [
    Language {
        name: "C",
        extensions: &["c"],
        compile: "cc -O2 -Wall -Wextra FLAGS DEFINES SOURCE -o BINARY -lm",
        variable: Some("CC"),
        dialects: |_| {
            const {
                &[
                    dialect("the compiler's usual C", ""),
                    dialect("C11", "-std=gnu11 -fpermissive"),
                    dialect("C89", "-std=gnu89"),
                ]
            }
        },
        has_sanitizers: true,
        ..PLAIN
    },
    Language {
        name: "C++",
        extensions: &["cpp", "cc", "cxx", "c++", "C"],
        compile: "c++ -O2 -Wall -Wextra FLAGS DEFINES -x c++ SOURCE -o BINARY",
        variable: Some("CXX"),
        dialects: |judge| judge.cpp,
        has_sanitizers: true,
        ..PLAIN
    },
    Language {
        name: "Go",
        extensions: &["go"],
        compile: "go build -o BINARY SOURCE",
        // Go reads meanings into names such as a_test.go, and into a go.mod nearby.
        source: |path, folder| {
            write_file(&folder.join("main.go"), read_file(path)?).map(|()| folder.join("main.go"))
        },
        ..PLAIN
    },
    Language {
        name: "Java",
        extensions: &["java"],
        compile: "javac -J-XX:TieredStopAtLevel=1 -XDstringConcat=inline -encoding UTF-8 \
                  -cp FOLDER -d FOLDER FLAGS SOURCE",
        // Kattis's collector and stack. A small first heap keeps garbage from passing for memory
        // in use, and the optimising compiler would take a second core from every short run.
        run: "java -XX:+UseSerialGC -Xss64m -Xms32m -XX:TieredStopAtLevel=1 -XX:-UsePerfData \
              -cp FOLDER MAIN",
        dialects: |_| {
            const { &[dialect("one file", ""), dialect("several files", "-sourcepath BESIDE")] }
        },
        source: java::copy_under_its_class_name,
        main: java::main_class,
        ..PLAIN
    },
    Language {
        name: "JavaScript",
        extensions: &["js"],
        run: "node --stack-size=60000 SOURCE",
        ..PLAIN
    },
    Language {
        name: "Python",
        extensions: &["py"],
        run: "MAIN -B SOURCE",
        main: |_, _| Ok(python()),
        ..PLAIN
    },
    Language {
        name: "Rust",
        extensions: &["rs"],
        compile: "rustc FLAGS --crate-name main SOURCE -o BINARY",
        dialects: |judge| judge.rust,
        ..PLAIN
    },
];

impl Language {
    pub fn of(path: &Path) -> Option<&'static Self> {
        let extension = path.extension().and_then(OsStr::to_str)?;
        let find = |wanted: &str| LANGUAGES.iter().find(|it| it.extensions.contains(&wanted));
        find(extension).or_else(|| find(&extension.to_lowercase()))
    }
}

/// Asked once, where the user stands: a launcher such as pyenv's is slow, and chooses by folder.
fn python() -> OsString {
    let asked = Command::new("python3").args(["-Ic", "import sys; print(sys.executable)"]).output();
    let path =
        asked.ok().and_then(|output| String::from_utf8(output.stdout).ok()).unwrap_or_default();
    if Path::new(path.trim()).is_file() { path.trim().into() } else { "python3".into() }
}
