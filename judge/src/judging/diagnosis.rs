//! Points at the line, in C and C++: through the compiler's warnings and a checked build.

use super::report::{block, quoted};
use super::trial::{Outcome, Trial};
use crate::problem::saved::{Pair, cleaned};
use crate::program::compile::Build;
use crate::program::interrupt::Stopped;
use crate::program::{Limits, Program};
use anyhow::Result;
use itertools::Itertools;
use regex_lite::Regex;
use std::ffi::OsString;
use std::time::{Duration, Instant};

const TIME: Duration = Duration::from_secs(10);
const SHARE_OF_INPUTS: usize = 60;
const CHECKED: &str = "-g -O0 -w -D_GLIBCXX_ASSERTIONS";
/// Older sanitizers crash at random in a position-independent program.
const SANITIZERS: &str = "-fsanitize=address,undefined -fno-sanitize-recover=all -no-pie";
const OPTIONS: [(&str, &str); 2] = [
    ("ASAN_OPTIONS", "detect_leaks=0:handle_abort=1:handle_sigill=1:alloc_dealloc_mismatch=0"),
    ("UBSAN_OPTIONS", "print_stacktrace=1"),
];
const CAUSES: &str = "runtime error: (.*)|(Assertion .* failed)|(terminate called .*)|\
    ERROR: AddressSanitizer: (?:attempting )?([^ ]+)";
/// Parts of the names of warnings that can explain a wrong answer. The others are about style.
const TELLING_WARNINGS: &str = "uninitialized|return-|bounds|format|overflow|stringop|aggressive|\
    sequence|parentheses|shift|zero|empty-body|misleading|dangling|type-limits|unused-value|\
    tautological|sizeof|memset|bool-|infinite|implicit-function|int-conversion|multichar";

pub fn after_failure(trial: &Trial, build: &Build, pairs: &[Pair]) -> Result<()> {
    let telling = Regex::new(&format!(r"warning: .*\[-W[a-z-]*({TELLING_WARNINGS})"))?;
    let warnings = build.warnings.lines().filter(|line| telling.is_match(line)).unique();
    let warnings = warnings.take(5).join("\n");
    if !warnings.is_empty() {
        block("The compiler warns", warnings.as_bytes());
    }
    show_finding(trial, build, pairs, "A checked build found")
}

pub fn after_success(trial: &Trial, build: &Build, pairs: &[Pair]) -> Result<()> {
    // An even spread, and the largest, which are the ones to overrun an array.
    let (others, largest) = pairs.split_at(pairs.len().saturating_sub(10));
    let spread = others.iter().step_by(pairs.len().div_ceil(SHARE_OF_INPUTS));
    let title = "Warning: the answers are right, but perhaps by luck. A checked build found";
    show_finding(trial, build, &spread.chain(largest).cloned().collect_vec(), title)
}

fn show_finding(trial: &Trial, build: &Build, pairs: &[Pair], title: &str) -> Result<()> {
    let last = match run_checked(trial, build, pairs) {
        Err(error) if error.is::<Stopped>() => None,
        other => other?,
    };
    if let Some(last) = last
        && let Some(finding) = finding(build, &last)
    {
        block(&format!("{title}, on {}", quoted(&last.pair.input)), finding.as_bytes());
    }
    Ok(())
}

/// Builds with whichever checks the compiler has, and runs that as far as its first finding.
fn run_checked(trial: &Trial, build: &Build, pairs: &[Pair]) -> Result<Option<Outcome>> {
    let Program { files, must_use_files, environment, .. } = trial.program;
    let mut program = Program::new(Vec::new())?;
    program.words = build.expand(build.language.run, program.folder.path())?;
    program.environment = [&environment[..], &OPTIONS].concat();
    (program.files, program.must_use_files) = (files.clone(), *must_use_files);
    for flags in [format!("{CHECKED} {SANITIZERS}"), CHECKED.into()] {
        let flags = flags.split(' ').map(OsString::from).collect_vec();
        if build.compile(program.folder.path(), &flags)?.is_ok() {
            let (limits, deadline) = (Limits::of(TIME), Some(Instant::now() + TIME));
            let trial = Trial { program: &program, limits, deadline, ..*trial };
            return Ok(trial.run_until(pairs, |it| finding(build, it).is_some())?.pop());
        }
    }
    Ok(None)
}

/// What a run of the checked build found, with the innermost line of the user's own.
fn finding(build: &Build, outcome: &Outcome) -> Option<String> {
    let report = String::from_utf8_lossy(&outcome.run.stderr);
    let found = Regex::new(CAUSES).ok()?.captures(&report)?;
    let cause = match found.iter().skip(1).flatten().next()?.as_str() {
        "SEGV" => "a bad address",
        cause => cause,
    };
    let folder = regex_lite::escape(&build.beside.to_string_lossy());
    let places = Regex::new(&format!(r"(?m)(?:^| ){folder}([^:\n]+):(\d+)")).ok()?;
    let start = report[..found.get(0)?.start()].rfind('\n').unwrap_or(0);
    let located = places.captures_iter(&report[start..]).find_map(|place| {
        let (_, [file, line]) = place.extract();
        let source = cleaned(&std::fs::read(build.beside.join(file)).ok()?);
        let code = source.lines().nth(line.parse::<usize>().ok()?.checked_sub(1)?)?;
        Some(format!("{file}:{line}: {cause}\nline {line}: {}", code.trim()))
    });
    Some(located.unwrap_or(cause.into()))
}
