//! What a source and its errors tell of a failure that is no input's fault.

use super::compile::Source;
use crate::rules::languages::{Language, RUST};
use crate::text::pattern;
use itertools::Itertools;
use std::fs;
use std::path::Path;

/// A string that ends as data files do, or that is the first argument of something that opens one.
const FILE_NAME: &str = r#"(?ix)
    ["'] ([\w./\\:-]+ \. (?:in|inp|out|txt|ans|dat)) ["']
    | (?:open | fstream \s+ \w+ | file\w*) \s* \( \s* ["'] ([\w.][\w./\\:-]*) ["']"#;
/// The first argument of a command line, in the spelling of each language. Any list may be called
/// `args`, so Java's counts only where it opens a file.
const ARGUMENT: &str = r"(?x)
    \b argv\[[12]\] | \b ARGV\[0\] | \b os\.Args\[1\] | \b args\(\)\.nth\( | (?i: paramstr\(1\))
    | (File\w* | Paths?\.\w+) \( \s* args\[0\]";
const MEANS_OUTPUT: &str = r#"(?i)out|result|ans|writ|ofstream|create|["']w[bt+]*["']"#;

/// The other language that a source says it is in, as with `#!/usr/bin/python2`.
pub fn declared_relative(source: &Source) -> Option<&'static Language> {
    let relative = source.language.relative.as_ref()?;
    (is_in(source, relative.declaration) && !is_in(source, relative.unless))
        .then_some(relative.language)
}

/// The language that a source seems to be in, if its `errors` show that another one was tried.
/// The source alone is no evidence once the program `has_passed` an input.
pub fn guessed_relative(
    source: &Source,
    errors: &str,
    has_passed: bool,
) -> Option<&'static Language> {
    let relative = source.language.relative.as_ref()?;
    let has_sign = pattern(relative.errors).is_match(errors)
        || (!has_passed && is_in(source, relative.source));
    (has_sign && !is_in(source, relative.unless)).then_some(relative.language)
}

fn is_in(source: &Source, sign: &str) -> bool {
    pattern(sign).is_match(&source.text())
}

pub fn is_syntax_error(language: &Language, errors: &str) -> bool {
    language.late_syntax_error.is_some_and(|sign| pattern(sign).is_match(errors))
}

/// Whether a source seems to take the name of a file from its command line.
pub fn reads_arguments(source: &Source) -> bool {
    is_in(source, ARGUMENT)
}

/// Each language's way to open a file has one of these words, even if the name is computed.
pub fn may_open_files(source: &Source) -> bool {
    is_in(source, r"(?i)open|fstream|file|rewrite")
}

pub struct MissingLibrary {
    pub name: String,
    /// The line of the errors that says so.
    pub complaint: String,
}

pub fn missing_library(language: &Language, errors: &str) -> Option<MissingLibrary> {
    let sign = pattern(language.missing_library?);
    // Where rustc knows what was meant, as for `mem::swap` with no `use`, it is a plain mistake.
    let was_meant = pattern("with a similar name|consider importing");
    let reports = errors.split("\n\n").filter(|report| !was_meant.is_match(report));
    reports.flat_map(str::lines).find_map(|line| {
        let name: String = sign.captures(line)?.iter().flatten().last()?.as_str().into();
        // That is for `just sync` to mend, and is no library to install.
        let is_common = language.name == RUST.name && name == "common";
        (!is_common).then(|| MissingLibrary { name, complaint: line.trim().into() })
    })
}

/// Whether a compiler may have failed for want of a header, a module, a unit or a class.
pub fn may_lack_a_file(errors: &str) -> bool {
    pattern("(?i)no such file|not found|can(no|')t (find|open)|couldn't read|does not exist")
        .is_match(errors)
}

/// Even from an empty folder, a source can reach another file by its whole path. `list` is
/// rustc's, of the files that it read. No other compiler writes one.
pub fn ensure_one_file_in(list: &Path) -> Result<(), String> {
    let list = fs::read_to_string(list).unwrap_or_default();
    // Each file has a line of its own, and the source's is the first.
    match list.lines().filter_map(|line| line.strip_suffix(':')).nth(1) {
        Some(other) => Err(format!(
            "error: a judge gets only this one file, and so cannot find {other}, which it includes"
        )),
        None => Ok(()),
    }
}

/// Where a compiler's errors start, after any warnings.
pub fn first_error_line(said: &str) -> usize {
    let error = pattern("error:|^error|Error:|Fatal:");
    said.lines().position(|line| error.is_match(line)).unwrap_or(0)
}

pub fn first_error(said: &str) -> String {
    said.lines().nth(first_error_line(said)).unwrap_or_default().into()
}

/// The files that a source seems to open, those that it seems to read first.
pub fn opened_files(source: &Source) -> Vec<String> {
    let text = source.text();
    let file_name = pattern(FILE_NAME);
    let means_output = pattern(MEANS_OUTPUT);
    let is_comment = |line: &str| ["//", "#"].iter().any(|it| line.trim_start().starts_with(it));
    let is_code = |line: &&str| !is_comment(line) || line.contains("define");
    let mut read = Vec::new();
    let mut written = Vec::new();
    for statement in text.lines().filter(is_code).flat_map(|line| line.split(';')) {
        for found in file_name.captures_iter(statement) {
            let names = if means_output.is_match(statement) { &mut written } else { &mut read };
            names.extend(found.iter().skip(1).flatten().map(|name| name.as_str().to_string()));
        }
    }
    read.into_iter().chain(written).unique().collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::rules::languages;

    fn source(name: &str, text: &str) -> Source {
        let language = languages::of_file(name.as_ref()).unwrap();
        Source { path: name.into(), bytes: text.into(), language }
    }

    #[test]
    fn python_2_is_told_from_a_mistake_in_python_3() {
        let no_xrange = "NameError: name 'xrange' is not defined";
        for (text, errors, has_passed, is_old) in [
            ("print 1", "SyntaxError: Missing parentheses in call to 'print'", false, true),
            ("for i in xrange(3): pass", no_xrange, true, true),
            ("t = input()\nfor i in range(t): raw_input()", "TypeError", false, true),
            ("f = lambda (a, b): a\nprint 'x'", "SyntaxError: invalid syntax", false, true),
            ("def unused(): return xrange(3)\n1 / n", "ZeroDivisionError", true, false),
            ("xrange = range\nxrange(1 / 0)", "ZeroDivisionError", false, false),
            ("#!/usr/bin/env python2.7\nmap(int, [])[0]", "TypeError", true, true),
            ("#!/usr/bin/env python\nmap(int, [])[0]", "TypeError", false, false),
            ("def raw_input(): pass\nraw_input()[0]", "TypeError", false, false),
            ("#!/usr/bin/env python3\nxrange(3)", no_xrange, false, false),
            (
                "",
                "    n = long(word)\n        ^^^^\nNameError: name 'long' is not defined",
                true,
                true,
            ),
            ("", "    if long:\nNameError: name 'long' is not defined", false, false),
            ("# not xrange(3)\n1 / 0", "ZeroDivisionError", false, false),
            ("print(f'{list(xrange(3))}')", no_xrange, false, false),
        ] {
            let source = source("a.py", text);
            let found =
                declared_relative(&source).or(guessed_relative(&source, errors, has_passed));
            assert_eq!(found.map(|it| it.name), is_old.then_some("Python 2"), "{text}");
        }
    }

    #[test]
    fn go_names_a_missing_library_with_a_go_mod_or_without() {
        let go = source("a.go", "").language;
        for rest in ["; to add it:", ": go.mod file not found in current directory; see 'go help'"]
        {
            let errors = format!("main.go:3:8: no required module provides package a.org/b{rest}");
            assert_eq!(missing_library(go, &errors).unwrap().name, "a.org/b");
        }
    }

    #[test]
    fn a_list_named_args_is_not_the_command_line() {
        for (text, is_read) in [
            ("open(sys.argv[1])", true),
            ("new FileReader(args[0])", true),
            ("env::args().nth(1)", true),
            ("args = input().split()\nint(args[0]) + int(args[1])", false),
            ("int main(int argc, char *argv[]) { puts(argv[0]); }", false),
        ] {
            assert_eq!(reads_arguments(&source("a.py", text)), is_read, "{text}");
        }
    }

    #[test]
    fn opened_files_are_named_with_the_input_first() {
        for (text, names) in [
            ("freopen(\"r.txt\", \"w\", stdout); freopen(\"b.txt\", \"r\", stdin);", "b.txt r.txt"),
            ("ofstream g(\"sums\");\nifstream f(\"data\");", "data sums"),
            ("new Scanner(new File(\"A-small.in\"))", "A-small.in"),
            (
                "// freopen(\"a.in\", \"r\", stdin);\nreadFileSync(\"/dev/stdin\"); puts(\"%.2f\");",
                "",
            ),
        ] {
            assert_eq!(opened_files(&source("a.cpp", text)).join(" "), names);
        }
    }
}
