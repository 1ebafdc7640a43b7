//! Tells the user about a failure, and saves it.

use crate::program::Ending;
use crate::testdata::Pair;
use crate::trial::Outcome;
use crate::verdict::{Verdict, first_difference, who_minds};
use crate::workspace::{Problem, as_typed, root, write_file};
use anyhow::Result;
use std::hash::{BuildHasher, BuildHasherDefault, DefaultHasher};
use std::io::Write;
use std::path::{Path, PathBuf};
use std::time::Duration;

const LINES_SHOWN: usize = 25;
const COLUMNS_SHOWN: usize = 120;

pub fn describe(
    out: &mut impl Write,
    found: &Outcome,
    shown: &Outcome,
    time_limit: Duration,
) -> Result<()> {
    let Outcome { verdict, pair, run } = shown;
    let cause: String = match (&run.ending, verdict) {
        (Ending::TimedOut, _) => format!("still running after {time_limit:?}, and stopped."),
        (Ending::Flooded, _) => "printed megabytes too much, and was stopped.".into(),
        (Ending::Exited(status), Verdict::RuntimeError) => format!("ended with {status}."),
        (_, Verdict::Presentation) => {
            format!("only whitespace differs. {}", who_minds(&pair.answer, &run.stdout))
        }
        _ => "wrong answer.".into(),
    };
    writeln!(out, "\n{}: {cause}", verdict.code())?;
    write!(
        out,
        "Found on {}",
        found.pair.path.as_deref().map_or("a generated input".into(), as_typed)
    )?;
    match found.pair.input == pair.input {
        true => writeln!(out, ".")?,
        false => writeln!(out, ", and shrunk to this.")?,
    }
    write_block(out, "Input", &pair.input, 0)?;
    write_block(out, "Expected", &pair.answer, 0)?;
    write_block(out, "Actual", &run.stdout, 0)?;
    if !run.stderr.is_empty() {
        let lines: usize = String::from_utf8_lossy(&run.stderr).lines().count();
        write_block(out, "End of standard error", &run.stderr, lines.saturating_sub(LINES_SHOWN))?;
    }
    if let Some(difference) = first_difference(&pair.answer, &run.stdout) {
        writeln!(out, "\n{difference}")?;
    }
    Ok(())
}

fn write_block(out: &mut impl Write, title: &str, bytes: &[u8], skipped: usize) -> Result<()> {
    writeln!(out, "\n{title}:{}", if bytes.is_empty() { " nothing" } else { "" })?;
    let text = String::from_utf8_lossy(bytes);
    let mut lines = text.lines().skip(skipped);
    for line in lines.by_ref().take(LINES_SHOWN) {
        let printable =
            |letter: char| if letter.is_control() && letter != '\t' { '?' } else { letter };
        let start: String = line.chars().take(COLUMNS_SHOWN).map(printable).collect();
        let dots: &str = if line.chars().nth(COLUMNS_SHOWN).is_some() { "..." } else { "" };
        writeln!(out, "    {start}{dots}")?;
    }
    match lines.count() {
        0 => Ok(()),
        more => Ok(writeln!(out, "    ... and {more} more")?),
    }
}

/// Saves the pair under a name made from its input, so that no other failure overwrites it.
pub fn save(out: &mut impl Write, folder: &Path, problem: &Problem, pair: &Pair) -> Result<()> {
    let hash = BuildHasherDefault::<DefaultHasher>::default().hash_one(&pair.input) as u32;
    let path: PathBuf = folder.join(format!("{}/{hash:08x}.in", problem.name));
    write_file(&path, &pair.input)?;
    write_file(&path.with_extension("ans"), &pair.answer)?;
    let manifest: String = match std::env::current_dir()? == root() {
        true => String::new(),
        false => format!(" --manifest-path {}", as_typed(&root().join("Cargo.toml"))),
    };
    let (name, path) = (&problem.name, as_typed(&path));
    writeln!(out, "\nSaved as {path}, with its .ans. To see why the answer is right:")?;
    Ok(writeln!(out, "    cargo run -q{manifest} -p {name} -- --explain {path}")?)
}
