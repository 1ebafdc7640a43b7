//! Pointing at the line at fault: through the compiler's warnings, and a build with checks.

use super::compile::{Build, Source};
use crate::process::Program;
use crate::stop::Stoppable;
use crate::text::{cleaned, pattern};
use anyhow::anyhow;
use itertools::{Itertools, iproduct};
use std::fs;

/// Parts of the names of warnings that can explain a wrong answer. The others are about style.
const TELLING: &str = "uninitialized|return-|bounds|format|overflow|stringop|aggressive|sequence|\
                       shift|zero|empty-body|misleading|dangling|type-limits|unused-value|\
                       tautological|sizeof|memset|bool-|infinite|implicit-function|\
                       int-conversion|multichar";
/// Right programs get this so often that it is shown only beside another warning.
const PARENTHESES: &str = r"warning: .*\[-W[a-z-]*parentheses";
/// In Big5 and GBK, the last byte of a comment can be a backslash, which joins the next line to it.
const SWALLOWED_LINE: &str = r"warning: multi-line .*comment";
const MOST_WARNINGS: usize = 5;

/// Builds with whichever checks the compiler has, if the language has any.
pub fn program(build: &Build) -> Stoppable<Option<Program>> {
    let Some(checks) = build.source.language.checks else { return Ok(None) };
    for (flags, library_flags) in iproduct!(checks.flags, checks.library_flags) {
        let flags = format!("{flags} {library_flags}");
        if let Ok(compiled) = build.compile(&flags, checks.environment)? {
            return Ok(Some(compiled.program.with_environment(checks.environment)));
        }
    }
    Err(anyhow!("it does not compile with checks").into())
}

pub struct Defect {
    /// Its cause, with the innermost line of the user's own.
    pub text: String,
    /// It only ran out of stack or memory.
    pub is_exhaustion: bool,
}

/// What a run of the checked build stopped at.
pub fn defect(source: &Source, stderr: &[u8]) -> Option<Defect> {
    let report = String::from_utf8_lossy(stderr);
    let found = pattern(source.language.checks?.finding).captures(&report)?;
    let cause = match found.iter().skip(1).flatten().next()?.as_str() {
        "SEGV" => "a bad address",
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
    use crate::rules::languages;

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
        assert_eq!(defect(&source, report.as_bytes()).unwrap().text, expected);

        for (cause, rest) in [
            ("allocator is out of memory trying to allocate 0x9 bytes", ""),
            ("stack-overflow", " on address 0x7ffe (pc 0x55 bp 0x7f)"),
            ("double-free", " on 0x602 in thread T0:"),
            ("negative-size-param: (size=-1)", ""),
        ] {
            let report = format!("==1==ERROR: AddressSanitizer: {cause}{rest}\nmore");
            assert_eq!(defect(&source, report.as_bytes()).unwrap().text, cause);
        }
    }
}
