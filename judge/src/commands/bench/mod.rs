//! `just bench`: times a pasted solution beside the reference and beside I/O alone.

mod table;

use super::output::say;
use crate::build::{Builder, bare};
use crate::files;
use crate::problem::Problem;
use crate::problem::case::guarded;
use crate::problem::rng::Rng;
use crate::process::{Limits, Program, Run, Runner, Supervised};
use crate::rules::languages::{PORTABLE_RUST, RUST};
use crate::rules::sites::USUAL;
use crate::stop::{NEVER, Stoppable};
use crate::workspace::Package;
use anyhow::{Context, Error, Result};
use std::io::{self, Write};
use std::path::Path;
use std::time::Duration;
use table::Contender;

/// The argument with which a problem's example answers standard input, as its reference.
pub const REFERENCE_ROLE: &str = "--as-reference";
const IO_ALONE: &str = include_str!("../../bin/io-alone.rs");
const LIMITS: Limits = Limits {
    memory_mib: None,
    measures_small_peaks: true,
    ..Limits::of(Duration::from_secs(3600))
};

pub fn run(problem: &Problem, package: &Package, example: &Path, seed: u64) -> Stoppable<()> {
    let name = &package.name;
    let make = || Some(problem.workloads?(&mut Rng::with_seed(seed)));
    let workloads = guarded(make)?.unwrap_or_default();
    if workloads.is_empty() {
        say(format!("\n{name} has no workloads in its examples/judge.rs."));
        return Ok(());
    }
    say(format!("\nBuilding and timing {name}...\n"));
    let builder = Builder { package, example, site: &USUAL, host_offers_crates: true };
    let ours = builder.pasted(&PORTABLE_RUST)?.program;
    let native = builder.pasted(&RUST)?.program;
    let scratch = files::temporary_folder(IO_ALONE.len())?;
    let io_alone =
        bare::rustc(scratch.path(), IO_ALONE, "--edition 2021 -O")?.map_err(Error::msg)?;
    let reference = reference(package, example)?;
    let run = |contender: Contender, input: &str| -> Stoppable<Run> {
        let program = match contender {
            Contender::Ours => ours.clone(),
            Contender::Native => native.clone(),
            Contender::Reference => reference.clone(),
            Contender::IoAlone { output_bytes } => {
                io_alone.clone().with_argument(&output_bytes.to_string())
            }
        };
        // A new supervisor each time, so that the peak memory is this run's own.
        Supervised::new(example, program).run(input.as_bytes(), LIMITS, NEVER)
    };
    say(table::measure(&format!("{name}, seed {seed}"), &workloads, &run)?);
    Ok(())
}

/// `examples/reference.rs` if the problem has one, and otherwise its `Case::answer`.
fn reference(package: &Package, example: &Path) -> Result<Program> {
    if !package.folder.join("examples/reference.rs").exists() {
        return Ok(Program::built([example]).with_argument(REFERENCE_ROLE));
    }
    let arguments = ["--release", "-p", &package.name, "--example", "reference"];
    Ok(Program::built([package.workspace.build_executable(&arguments)?]))
}

pub fn act_as_reference(problem: &Problem) -> Result<()> {
    let answer = problem.reference.context("the problem has no reference")?;
    Ok(io::stdout().write_all(answer(&io::read_to_string(io::stdin())?).as_bytes())?)
}
