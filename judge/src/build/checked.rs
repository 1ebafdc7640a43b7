//! Pointing at the line at fault: through the compiler's warnings, and a build with checks.

use super::clues::first_error;
use super::compile::{Build, Source};
use crate::process::{Ending, Program, Run};
use crate::rules::languages::{Checks, FILLS_UNSET_LOCALS};
use crate::stop::Stoppable;
use crate::text::{cleaned, pattern};
use anyhow::anyhow;
use itertools::Itertools;
use std::{fs, thread};

/// Parts of the names of warnings that can explain a wrong answer. The others are about style.
const TELLING: &str = "uninitialized|return-|bounds|format|overflow|stringop|aggressive|sequence|\
                       shift|zero|empty-body|misleading|dangling|type-limits|unused-value|\
                       tautological|sizeof|memset|bool-|infinite|implicit-function|\
                       int-conversion|multichar";
/// Right programs get this so often that it is shown only beside another warning.
const PARENTHESES: &str = r"warning: .*\[-W[a-z-]*parentheses";
/// In Big5 and GBK, the last byte of a comment can be a backslash, which joins the next line to it.
const SWALLOWED_LINE: &str = r"warning: multi-line .*comment";
/// It ends each warning of an unset variable.
pub const UNSET: &str = "uninitialized]";
const NO_SEARCH_FOR_UNSET: &str =
    "the warnings of unset variables: the compiler failed when it was asked for them";
const MOST_WARNINGS: usize = 5;

pub struct Checked {
    pub program: Program,
    /// Which of the usual checks it is without, and why.
    pub lacks: Vec<&'static str>,
    /// The compiler's warnings of variables that may be unset. No run can be trusted to show those,
    /// as their junk may do no harm.
    pub unset_variables: String,
}

/// Builds with whichever checks the compiler has, if the language has any.
pub fn build(build: &Build) -> Stoppable<Option<Checked>> {
    let Some(checks) = build.source.language.checks else { return Ok(None) };
    thread::scope(|scope| {
        let seek = |flags: &str| build.compile(flags).ok()?.ok();
        let search = checks.flags_for_unset.map(|flags| scope.spawn(move || seek(flags)));
        let mut checked = with_most_checks(build, checks)?;
        if let Some(search) = search {
            match search.join() {
                Ok(Some(compiled)) => checked.unset_variables = of_unset(&compiled.warnings),
                _ => checked.lacks.push(NO_SEARCH_FOR_UNSET),
            }
        }
        Ok(Some(checked))
    })
}

fn of_unset(warnings: &str) -> String {
    let is_wanted = |line: &&str| line.contains("warning: ") && line.contains(UNSET);
    warnings.lines().filter(is_wanted).unique().take(MOST_WARNINGS).join("\n")
}

fn with_most_checks(build: &Build, checks: &Checks) -> Stoppable<Checked> {
    let text = build.source.text();
    let mut complaint = String::new();
    for level in checks.levels {
        if level.unless_source_names.is_some_and(|word| text.contains(word)) {
            continue;
        }
        for own_flags in checks.own_flags {
            match build.compile(&format!("{} {own_flags}", level.flags))? {
                Ok(compiled) => {
                    let program = compiled.program.with_environment(checks.environment);
                    let mut lacks = Vec::from_iter(level.lacks);
                    if compiled.warnings.contains(FILLS_UNSET_LOCALS) {
                        lacks.push("the check of unset variables: the compiler is too old for it");
                    }
                    return Ok(Checked { program, lacks, unset_variables: String::new() });
                }
                Err(errors) if errors.contains("_LIBCPP") => {}
                Err(errors) => {
                    complaint = first_error(&errors);
                    break;
                }
            }
        }
    }
    Err(anyhow!("it does not compile with checks. {complaint:.300}").into())
}

#[derive(Clone)]
pub struct Defect {
    /// Its cause, with the innermost line of the user's own.
    pub text: String,
    /// It only ran out of stack or memory.
    pub is_exhaustion: bool,
}

/// What a run of the checked build stopped at.
pub fn defect(source: &Source, run: &Run) -> Option<Defect> {
    let Ending::Crashed(exit) = &run.usage.ending else { return None };
    let report = format!("{}\n{}", String::from_utf8_lossy(&run.stderr), exit.in_words);
    let found = pattern(source.language.checks?.finding).captures(&report)?;
    let cause = match found.iter().skip(1).flatten().next()?.as_str() {
        "SEGV" => "a bad address",
        "SIGILL" | "SIGTRAP" | "0xc000001d" => {
            "undefined behaviour, such as an overflow or a bad index"
        }
        cause => cause,
    };
    let line_start = report[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
    Some(Defect {
        text: at_own_line(source, &report[line_start..], cause).unwrap_or(cause.into()),
        is_exhaustion: pattern("stack-overflow|out of memory").is_match(cause),
    })
}

fn at_own_line(source: &Source, report: &str, cause: &str) -> Option<String> {
    let folder = regex_lite::escape(&source.beside().to_string_lossy());
    // On macOS, a sanitizer gives a file's name without its folder.
    let name = regex_lite::escape(&source.path.file_name()?.to_string_lossy());
    let places = pattern(&format!(r"(?m)(?:^| )(?:{folder}([^:\n]+)|({name})):(\d+)"));
    places.captures_iter(report).find_map(|place| {
        let file = place.get(1).or(place.get(2))?.as_str();
        let number: usize = place[3].parse().ok()?;
        let text = cleaned(&fs::read(source.beside().join(file)).ok()?);
        let code = text.lines().nth(number.checked_sub(1)?)?.trim();
        Some(format!("{file}:{number}: {cause}\nline {number}: {code}"))
    })
}

/// Of all that the compiler said, the warnings that may explain a failure.
pub fn telling_warnings(said: &str) -> Vec<&str> {
    let telling = pattern(&format!(r"warning: .*\[-W[a-z-]*({TELLING})|{SWALLOWED_LINE}"));
    let doubtful = pattern(PARENTHESES);
    if !said.lines().any(|line| telling.is_match(line)) {
        return Vec::new();
    }
    let warnings = said.lines().filter(|line| telling.is_match(line) || doubtful.is_match(line));
    let warnings = warnings.unique().sorted_by_key(|line| !telling.is_match(line));
    warnings.take(MOST_WARNINGS).collect()
}

/// These can cause a compile error too, far from where they stand.
pub fn swallowed_lines(said: &str) -> Vec<&str> {
    let swallowed = pattern(SWALLOWED_LINE);
    said.lines().filter(|line| swallowed.is_match(line)).take(MOST_WARNINGS).collect()
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::{Exit, Usage};
    use crate::rules::languages;
    use std::time::Duration;

    fn crash(stderr: &str, in_words: &str) -> Run {
        let ending = Ending::Crashed(Exit { code: None, in_words: in_words.into() });
        let usage = Usage::new(ending, Duration::ZERO);
        Run { usage, output: Vec::new(), ignored_stdout: None, stderr: stderr.into() }
    }

    #[test]
    fn each_library_and_release_words_its_stop_in_its_own_way() {
        let overflow = "attempt to add with overflow";
        let trap = "undefined behaviour, such as an overflow or a bad index";
        let abort = "\n==1==ERROR: AddressSanitizer: ABRT on unknown address";
        let old_libcxx = "terminating with uncaught exception of type std::out_of_range: vector";
        let new_libcxx = "terminating due to uncaught exception of type int";
        for (name, stderr, in_words, cause) in [
            (
                "a.rs",
                format!("thread 'main' panicked at '{overflow}', a.rs:4:5\nstack"),
                "",
                overflow,
            ),
            (
                "a.rs",
                "thread 'main' panicked at 'unequal\n left: 1', a.rs:4:5".into(),
                "",
                "unequal",
            ),
            (
                "a.rs",
                format!("thread 'main' (7) panicked at a.rs:4:5:\n{overflow}\n"),
                "",
                overflow,
            ),
            ("a.cpp", format!("libc++abi: {old_libcxx}{abort}"), "", old_libcxx),
            ("a.cpp", format!("libc++abi: {new_libcxx}{abort}"), "", new_libcxx),
            ("a.c", String::new(), "signal: 4 (SIGILL) (core dumped)", trap),
            ("a.c", String::new(), "signal: 5 (SIGTRAP)", trap),
            ("a.c", String::new(), "exit code: 0xc000001d", trap),
        ] {
            let language = languages::of_file(name.as_ref()).unwrap();
            let source =
                Source { path: format!("/none/{name}").into(), bytes: Vec::new(), language };
            assert_eq!(defect(&source, &crash(&stderr, in_words)).unwrap().text, cause);
        }
    }

    #[test]
    fn parentheses_are_shown_only_beside_another_warning() {
        let style = "a.c:1:2: warning: suggest parentheses [-Wparentheses]\n\
                     a.c:2:2: warning: unused variable [-Wunused-variable]\n";
        assert_eq!(telling_warnings(style), [""; 0]);
        for comment in ["multi-line comment", "multi-line // comment"] {
            let swallowed = format!("a.c:3:1: warning: {comment} [-Wcomment]");
            let said = format!("{style}{swallowed}\n");
            assert_eq!(telling_warnings(&said), [&swallowed, style.lines().next().unwrap()]);
        }
    }

    #[test]
    fn a_bare_file_name_finds_the_line() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("my try.cpp");
        fs::write(&path, "int a[1];\n  a[1] = 0;\n").unwrap();
        let source = Source::read(&path, languages::of_file(&path).unwrap()).unwrap();
        let report = "==1==ERROR: AddressSanitizer: SEGV on unknown address\n #0 in f vector:1\n #1 in main my try.cpp:2\n";
        let expected = "my try.cpp:2: a bad address\nline 2: a[1] = 0;";
        assert_eq!(defect(&source, &crash(report, "")).unwrap().text, expected);

        for (cause, rest) in [
            ("allocator is out of memory trying to allocate 0x9 bytes", ""),
            ("stack-overflow", " on address 0x7ffe (pc 0x55 bp 0x7f)"),
            ("double-free", " on 0x602 in thread T0:"),
            ("negative-size-param: (size=-1)", ""),
        ] {
            let report = format!("==1==ERROR: AddressSanitizer: {cause}{rest}\nmore");
            assert_eq!(defect(&source, &crash(&report, "")).unwrap().text, cause);
        }
    }
}
