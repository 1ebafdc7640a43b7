//! Tells the user the verdict, and saves a failure.

use super::trial::{Outcome, Trial};
use super::verdict::Verdict;
use crate::problem::package::{Package, as_typed, root, write_file};
use crate::problem::saved::Origin;
use crate::program::Program;
use anyhow::Result;
use bstr::ByteSlice;
use itertools::Itertools;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::ops::Range;
use std::path::Path;

const LINES_SHOWN: usize = 25;
const COLUMNS_SHOWN: usize = 120;

pub fn accept(outcomes: &[Outcome], program: &Program) {
    let usages = outcomes.iter().map(|outcome| &outcome.run.usage);
    let seconds = usages.clone().map(|usage| usage.time.as_secs_f64()).fold(0.0, f64::max);
    let mib = usages.map(|usage| usage.peak_mib).fold(0.0, f64::max);
    let is_exact = outcomes.iter().all(|it| it.pair.is_answer(&it.run.output));
    let (count, how) = (outcomes.len(), if is_exact { "answered exactly" } else { "accepted" });
    say!("AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {mib:.1} MiB.");
    let is_chatty = |it: &&Outcome| it.run.ignored_stdout.iter().any(|text| !text.is_empty());
    if let Some(chatty) = outcomes.iter().find(is_chatty) {
        mention_files(chatty, program);
    }
}

pub fn describe(found: &Outcome, shown: &Outcome, trial: &Trial) {
    let Outcome { pair, run, .. } = shown;
    if shown.headline() != found.headline() {
        say!("\n{}", shown.headline());
    }
    let ending = if found.pair.input == pair.input { "." } else { ", and shrunk to this." };
    say!("Found on {}{ending}", found.pair.name());
    block("Input", &pair.input);
    match pair.origin {
        Origin::Nowhere => {}
        Origin::MainRs => block("Expected, by main.rs, as the reference is too slow", &pair.answer),
        _ => block("Expected", &pair.answer),
    }
    block("Actual", &run.output);
    if !run.stderr.is_empty() {
        block("End of standard error", last_lines(&run.stderr).as_bytes());
    }
    let is_one_text = trial.problem.checker.is_none() && pair.origin != Origin::Nowhere;
    if let Some(difference) = first_difference(&pair.answer, &run.output).filter(|_| is_one_text) {
        say!("\n{difference}");
    }
    mention_files(shown, trial.program);
}

/// Says where the answer was taken from, if that may be a surprise.
fn mention_files(outcome: &Outcome, program: &Program) {
    let Outcome { run, verdict, .. } = outcome;
    let prints_nothing = run.output.is_empty() && outcome.failed();
    let may_want_files = match verdict {
        Verdict::RuntimeError => {
            run.stderr.is_empty() || run.stderr.to_ascii_lowercase().contains_str("no such file")
        }
        _ => *verdict == Verdict::WrongAnswer,
    };
    match (&run.ignored_stdout, &program.files) {
        (Some(stdout), Some(files)) if !stdout.is_empty() => {
            block(
                &format!("The answer is {}, so this on standard output is ignored", files.output),
                stdout,
            );
        }
        (Some(_), Some(files)) if prints_nothing => {
            say!("\nThe answer is {}, and nothing was written to it.", files.output);
        }
        _ if prints_nothing && may_want_files => {
            say!(
                "\nIt printed nothing. If it reads and writes files, name them with --files IN OUT."
            );
        }
        _ => {}
    }
}

pub fn block(title: &str, bytes: &[u8]) {
    say!("\n{title}:{}", if bytes.is_empty() { " nothing" } else { "" });
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines();
    let printable = |letter: char| if letter.is_control() && letter != '\t' { '?' } else { letter };
    for line in lines.by_ref().take(LINES_SHOWN) {
        let start: String = line.chars().take(COLUMNS_SHOWN).map(printable).collect();
        let dots = if line.chars().nth(COLUMNS_SHOWN).is_some() { "..." } else { "" };
        say!("    {start}{dots}");
    }
    if let more @ 1.. = lines.count() {
        say!("    ... and {more} more");
    }
}

pub fn last_lines(bytes: &[u8]) -> String {
    String::from_utf8_lossy(bytes).lines().tail(LINES_SHOWN).join("\n")
}

/// The start of a text, on one line.
pub fn quoted(bytes: &[u8]) -> String {
    quoted_part(bytes, 0..60)
}

fn quoted_part(bytes: &[u8], Range { start, end }: Range<usize>) -> String {
    let dots = |is_cut: bool| if is_cut { "..." } else { "" };
    let part = bytes[start..bytes.len().min(end)].escape_ascii();
    format!("{}\"{part}\"{}", dots(start > 0), dots(end < bytes.len()))
}

/// The first line that differs, with both sides quoted so that whitespace shows.
#[derive(Debug, thiserror::Error)]
#[error("First difference at {place}:\n    expected {expected}\n    actual   {actual}")]
pub struct Difference {
    pub place: String,
    pub expected: String,
    pub actual: String,
}

pub fn first_difference(answer: &[u8], output: &[u8]) -> Option<Difference> {
    const CONTEXT: usize = 40;
    let lines = |text| <[u8]>::split_inclusive(text, |&byte| byte == b'\n');
    let (index, pair) = (lines(answer).zip_longest(lines(output)))
        .find_position(|pair| (*pair).both().is_none_or(|(left, right)| left != right))?;
    let (expected, actual): (&[u8], &[u8]) = pair.or_default();
    let column = expected.iter().zip(actual).take_while(|(left, right)| left == right).count();
    let start = column.saturating_sub(CONTEXT);
    let quote = |line: &[u8]| match line {
        [] => "the end of the output".into(),
        _ => quoted_part(line, start..column + CONTEXT),
    };
    let place = format!("line {}, column {}", index + 1, column + 1);
    Some(Difference { place, expected: quote(expected), actual: quote(actual) })
}

/// Saves the pair under a name made from its input, so that no other failure overwrites it.
pub fn save(folder: &Path, Outcome { pair, verdict, .. }: &Outcome) -> Result<()> {
    if pair.is_disputed() {
        say!("\nNot saved: the answer file disagrees with the reference, and may be wrong.");
        return Ok(());
    }
    let package = Package::current();
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&pair.input) as u32;
    let path = folder.join(format!("{}/{hash:08x}.in", package.name));
    if pair.origin == Origin::Nowhere {
        // As an .in with no answer, it would stop `--cases` on this folder.
        write_file(&path.with_extension("txt"), &pair.input)?;
        say!("\nSaved as {}, with no answer.", as_typed(&path.with_extension("txt")));
        return Ok(());
    }
    // A file's answer may be past the reference's reach, so it never replaces another.
    if pair.path().is_none() || !path.with_extension("ans").exists() {
        write_file(&path.with_extension("ans"), &pair.answer)?;
    }
    write_file(&path, &pair.input)?;
    let saved = format!("\nSaved as {}, with its .ans.", as_typed(&path));
    if !package.can_explain() || matches!(verdict, Verdict::RuntimeError | Verdict::MemoryLimit) {
        say!("{saved}");
        return Ok(());
    }
    let manifest = match std::env::current_dir()? == root() {
        true => String::new(),
        false => format!(" --manifest-path {}", as_typed(&root().join("Cargo.toml"))),
    };
    say!("{saved} To see why the answer is right:");
    say!("    cargo run -q{manifest} -p {} -- --explain {}", package.name, as_typed(&path));
    Ok(())
}
