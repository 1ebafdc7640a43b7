//! Times a pasted solution beside the reference and beside I/O alone.

use crate::case::{Case, Workload};
use crate::compile;
use crate::program::Program;
use crate::verdict::first_difference;
use crate::workspace::{Problem, root, write_file};
use anyhow::{Context, Result, bail, ensure};
use escargot::CargoBuild;
use fastrand::Rng;
use itertools::Itertools;
use std::ffi::OsStr;
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::{TempDir, tempdir};

const REFERENCE_ROUNDS: usize = 3;

struct Bench {
    solution: Program,
    reference: PathBuf,
    io_alone: PathBuf,
    measure: PathBuf,
    folder: TempDir,
}

struct Sample {
    seconds: f64,
    peak_mib: f64,
    output: Vec<u8>,
}

pub fn run<C: Case>(problem: &Problem, seed: u64) -> Result<()> {
    let (name, out) = (&problem.name, &mut io::stdout());
    let workloads: Vec<Workload> = C::workloads(&mut Rng::with_seed(seed));
    if workloads.is_empty() {
        return Ok(writeln!(out, "\n{name} has no workloads in its examples/judge.rs.")?);
    }
    writeln!(out, "\nBuilding {name} for release...\n")?;
    let release = || CargoBuild::new().manifest_path(root().join("Cargo.toml")).release();
    let bench = Bench {
        solution: compile::alone(&problem.main_rs(), "--edition 2021 -O")?,
        reference: release().package(name).example("reference").run()?.path().into(),
        io_alone: release().package("judge").bin("io-alone").run()?.path().into(),
        measure: release().package("judge").bin("measure").run()?.path().into(),
        folder: tempdir()?,
    };
    let title: String = format!("{name}, seed {seed}");
    writeln!(out, "| {title:<40} |      ms | reference / ours | ours / I/O alone | peak MiB |")?;
    writeln!(out, "|{:-<42}|--------:|-----------------:|-----------------:|---------:|", "")?;
    for workload in &workloads {
        writeln!(out, "{}", bench.row(workload).with_context(|| workload.name.clone())?)?;
    }
    Ok(())
}

impl Bench {
    /// The programs take turns, so that a busy moment slows them alike.
    fn row(&self, workload: &Workload) -> Result<String> {
        write_file(&self.folder.path().join("input"), &workload.input)?;
        let (mut times, mut gains, mut overheads) = (Vec::new(), Vec::new(), Vec::new());
        let mut peak_mib: f64 = 0.0;
        for round in 0..if workload.input.len() < 10_000 { 201 } else { 11 } {
            let ours: Sample = self.sample(Path::new(&self.solution.words[0]), None)?;
            let length: String = ours.output.len().to_string();
            overheads
                .push(ours.seconds / self.sample(&self.io_alone, Some(length.as_ref()))?.seconds);
            if workload.has_reference && round < REFERENCE_ROUNDS {
                let reference: Sample = self.sample(&self.reference, None)?;
                if let Some(difference) = first_difference(&reference.output, &ours.output) {
                    bail!("the solution disagrees with the reference. {difference}");
                }
                gains.push(reference.seconds / ours.seconds);
            }
            times.push(ours.seconds * 1000.0);
            peak_mib = peak_mib.max(ours.peak_mib);
        }
        let [time, gain, overhead] = [times, gains, overheads].map(median);
        Ok(format!(
            "| {:<40} | {time:>7} | {gain:>16} | {overhead:>16} | {peak_mib:>8.1} |",
            workload.name
        ))
    }

    fn sample(&self, program: &Path, argument: Option<&OsStr>) -> Result<Sample> {
        let [input, output] = ["input", "output"].map(|name| self.folder.path().join(name));
        let mut command = Command::new(&self.measure);
        command
            .arg(program)
            .args(argument)
            .stdin(File::open(input)?)
            .stdout(File::create(&output)?);
        let done: Output = command.output()?;
        let report = String::from_utf8_lossy(&done.stderr);
        ensure!(done.status.success(), "{} failed: {report}", program.display());
        let (seconds, peak_mib) =
            report.split_whitespace().collect_tuple().context(report.to_string())?;
        Ok(Sample {
            seconds: seconds.parse()?,
            peak_mib: peak_mib.parse()?,
            output: fs::read(output)?,
        })
    }
}

fn median(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or("-".into(), |value| format!("{value:.1}"))
}
