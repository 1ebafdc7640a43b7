//! Whole programs as learners write them, from `tests/programs`.

use crate::{Folder, Says, has, in_workspace};
use assert_cmd::assert::OutputAssertExt;

struct Example {
    /// Under `tests/programs`, whose folders are named for the problems.
    path: &'static str,
    tool: &'static str,
    site: Option<&'static str>,
    says: &'static [&'static str],
}

#[rustfmt::skip]
const EXAMPLES: &[Example] = &[
    Example { path: "transformations/usaco.cpp", tool: "c++", site: None, says: &["AC: ", "!Warning"] },
    Example { path: "transformations/transform.java", tool: "javac", site: None, says: &["AC: "] },
    Example { path: "transformations/usaco-six-first.py", tool: "python3", site: None, says: &["WA: ", "Input:\n    1\n"] },
    Example { path: "saving-universe/Solution.java", tool: "javac", site: None, says: &["WA: ", "Input:\n    1\n    4 CCSS\n"] },
    Example { path: "saving-universe/with-proconio.rs", tool: "rustc", site: None, says: &["WA: ", "offer no crates"] },
    Example { path: "saving-universe/with-proconio.rs", tool: "rustc", site: Some("luogu"), says: &["CE: ", "offers no crates"] },
    Example { path: "saving-universe/gets.cpp", tool: "c++", site: None, says: &["AC: ", "compiled as C++11"] },
    Example { path: "saving-universe/deep-stack.cpp", tool: "c++", site: None, says: &["AC: ", "!Warning"] },
    Example { path: "saving-universe/right.py", tool: "python3", site: None, says: &["AC: ", "Slowest 0.", "peak memory"] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", site: None, says: &["PE: only letter case", "!Kattis"] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", site: Some("codejam"), says: &["AC: "] },
    Example { path: "saving-universe/upper-case.py", tool: "python3", site: Some("luogu"), says: &["WA: only letter case"] },
    Example { path: "saving-universe/runs-off-the-front.cpp", tool: "c++", site: None, says: &["RE: ", "front.cpp:11: ", "!--explain", "!--files", "!Shadow"] },
    Example { path: "saving-universe/sometimes-wrong.py", tool: "python3", site: None, says: &["WA: ", "does not always fail"] },
    Example { path: "rps/reads-before-the-array.cpp", tool: "c++", site: None, says: &["AC: ", "Warning", "array.cpp:18: "] },
    Example { path: "saving-universe/overflows.rs", tool: "rustc", site: None, says: &["WA: ", "overflows.rs:5: "] },
    Example { path: "saving-universe/guarded.java", tool: "javac", site: None, says: &["AC: "] },
    Example { path: "saving-universe/guarded.java", tool: "javac", site: Some("luogu"), says: &["AC: ", "!Warning"] },
    Example { path: "saving-universe/right.rb", tool: "ruby", site: None, says: &["AC: "] },
    Example { path: "saving-universe/python2-print.py", tool: "python2", site: None, says: &["AC: ", "Python 2"] },
    Example { path: "saving-universe/python2-names.py", tool: "python2", site: None, says: &["AC: ", "Python 2", "!RE"] },
    Example { path: "saving-universe/python2-names.py", tool: "python3", site: Some("luogu"), says: &["RE: ", "name 'xrange' is not defined", "!Python 2"] },
    Example { path: "saving-universe/unset-name.py", tool: "python3", site: None, says: &["RE: ", "line 5", "name 'long' is not defined", "!Python 2"] },
    Example { path: "saving-universe/unset-name.py", tool: "python3", site: Some("luogu"), says: &["RE: ", "line 5"] },
    Example { path: "saving-universe/misspelt-import.py", tool: "python3", site: None, says: &["RE: ", "cannot import name 'deqeu'"] },
    Example { path: "saving-universe/missing-module.py", tool: "python3", site: None, says: &["error: ", "a_module_that_is_not_installed"] },
    Example { path: "saving-universe/endless-log.c", tool: "cc", site: None, says: &["RE: ", "128 MiB or more to files"] },
    Example { path: "rps/own-file-names.cpp", tool: "c++", site: None, says: &["WA: ", "--files boards.txt result.txt"] },
    Example { path: "transformations/breaks-on-crlf.cpp", tool: "c++", site: None, says: &["AC: ", "!Warning"] },
    Example { path: "transformations/breaks-on-crlf.cpp", tool: "c++", site: Some("luogu"), says: &["AC: ", "Warning: it fails on CRLF"] },
    Example { path: "transformations/unset-array.cpp", tool: "c++", site: None, says: &["WA: "] },
];

#[test]
#[ignore = "a table of languages; .ci/run runs it"]
fn each_example_gets_its_verdict() {
    for example in EXAMPLES.iter().filter(|example| has(example.tool)) {
        let folder = Folder::with(&[("transform.out", "mine")]);
        let (problem, _) = example.path.split_once('/').unwrap();
        let mut command = folder.command(problem, &["--seed", "1"]);
        command.arg(in_workspace("judge/tests/programs").join(example.path));
        command.args(example.site.iter().flat_map(|site| ["--as", site]));
        command.assert().ends_as(example.says);
        assert_eq!(folder.read("transform.out"), "mine");
        let has_nothing_to_save = ["AC: ", "CE: ", "error: "].contains(&example.says[0])
            && !example.says.contains(&"Warning");
        assert_eq!(
            folder.path("").read_dir().unwrap().count(),
            if has_nothing_to_save { 1 } else { 2 },
            "{}",
            example.path
        );
    }
}
