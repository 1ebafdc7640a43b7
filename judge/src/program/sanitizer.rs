//! Points at the line, in C and C++: through the compiler's warnings and a checked build.

use super::compile::Build;
use super::{Program, Run};
use anyhow::Result;
use itertools::Itertools;
use regex_lite::Regex;
use std::ffi::OsString;

const CHECKED: &str = "-g -O0 -w -D_GLIBCXX_ASSERTIONS";
/// Older sanitizers crash at random in a position-independent program.
const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all -no-pie";
const OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
/// Parts of the names of warnings that can explain a wrong answer. The others are about style.
const TELLING_WARNINGS: &str = "uninitialized|return-|bounds|format|overflow|stringop|aggressive|\
    sequence|parentheses|shift|zero|empty-body|misleading|dangling|type-limits|unused-value|\
    tautological|sizeof|memset|bool-|infinite|implicit-function|int-conversion|multichar";

/// The program built with whichever checks the compiler has, if it has any.
pub fn checked_build(build: &Build, usual: &Program) -> Result<Option<Program>> {
    let mut program = Program::new(Vec::new())?;
    for flags in [format!("{CHECKED} {SANITIZERS}"), CHECKED.into()] {
        let flags = flags.split(' ').map(OsString::from).collect_vec();
        if build.language.has_sanitizers && build.compile(program.folder.path(), &flags)?.is_ok() {
            program.words = build.expand(build.language.run, program.folder.path())?;
            program.environment = [&usual.environment[..], &OPTIONS].concat();
            (program.files, program.must_use_files) = (usual.files.clone(), usual.must_use_files);
            return Ok(Some(program));
        }
    }
    Ok(None)
}

pub fn warnings(build: &Build) -> Result<String> {
    let telling = Regex::new(&format!(r"warning: .*\[-W[a-z-]*({TELLING_WARNINGS})"))?;
    Ok(build.warnings.lines().filter(|line| telling.is_match(line)).unique().take(5).join("\n"))
}

/// What a run of the checked build found, with the innermost line of the user's own.
pub fn finding(build: &Build, run: &Run) -> Option<String> {
    let report = String::from_utf8_lossy(&run.stderr);
    let cause = Regex::new(
        r"runtime error: (.*)|(Assertion .* failed)|(terminate called .*)|ERROR: AddressSanitizer: (\S+)",
    );
    let found = cause.ok()?.captures(&report)?;
    let what = found.iter().skip(1).flatten().next()?.as_str();
    let what =
        what.replace("SEGV", "a bad address (SEGV)").replace("FPE", "division by zero (FPE)");

    let folder = regex_lite::escape(&build.beside.to_string_lossy());
    let place = Regex::new(&format!(r"(?m)(?:^| ){folder}([^:\n]+):(\d+)")).ok()?;
    let start = report[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
    let located = place.captures_iter(&report[start..]).find_map(|place| {
        let (file, line) = (&place[1], place[2].parse::<usize>().ok()?);
        let source = std::fs::read(build.beside.join(file)).ok()?;
        let code =
            String::from_utf8_lossy(&source).lines().nth(line.checked_sub(1)?)?.trim().to_string();
        Some(format!("{file}:{line}: {what}\nline {line}: {code}"))
    });
    Some(located.unwrap_or(what))
}
