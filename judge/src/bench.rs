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
use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Output};
use tempfile::{TempDir, tempdir};

const ROUNDS: usize = 15;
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

/// One workload's measurements, an entry for each turn.
#[derive(Default)]
struct Series {
    milliseconds: Vec<f64>,
    gains: Vec<f64>,
    overheads: Vec<f64>,
    peak_mib: f64,
}

pub fn run<C: Case>(problem: &Problem, seed: u64) -> Result<()> {
    let (name, out) = (&problem.name, &mut io::stdout());
    let workloads: Vec<Workload> = C::workloads(&mut Rng::with_seed(seed));
    if workloads.is_empty() {
        return Ok(writeln!(out, "\n{name} has no workloads in its examples/judge.rs.")?);
    }
    writeln!(out, "\nBuilding and timing {name}...\n")?;
    let release = || CargoBuild::new().manifest_path(root().join("Cargo.toml")).release();
    let bench = Bench {
        solution: compile::alone(&problem.main_rs(), "--edition 2021 -O")?,
        reference: release().package(name).example("reference").run()?.path().into(),
        io_alone: release().package("judge").bin("io-alone").run()?.path().into(),
        measure: release().package("judge").bin("measure").run()?.path().into(),
        folder: tempdir()?,
    };
    // Workloads and programs all take turns, so that a busy spell slows them alike.
    let mut table: Vec<Series> = workloads.iter().map(|_| Series::default()).collect();
    for _ in 0..ROUNDS {
        for (workload, series) in workloads.iter().zip(&mut table) {
            bench.round(workload, series).with_context(|| workload.name.clone())?;
        }
    }
    let mut write_row = |[title, time, gain, overhead, peak]: [&str; 5]| {
        writeln!(out, "| {title:<38} | {time:>6} | {gain:>16} | {overhead:>16} | {peak:>8} |")
    };
    write_row([
        &format!("{name}, seed {seed}"),
        "ms",
        "reference / ours",
        "ours / I/O alone",
        "peak MiB",
    ])?;
    write_row(["---", "--:", "--:", "--:", "--:"])?;
    for (workload, series) in workloads.iter().zip(table) {
        let [time, gain, overhead] =
            [series.milliseconds, series.gains, series.overheads].map(median);
        write_row([&workload.name, &time, &gain, &overhead, &format!("{:.1}", series.peak_mib)])?;
    }
    Ok(())
}

impl Bench {
    fn round(&self, workload: &Workload, series: &mut Series) -> Result<()> {
        write_file(&self.folder.path().join("input"), &workload.input)?;
        // A tiny input is over so soon that it takes more turns to time.
        let is_tiny: bool = workload.input.len() < 10_000;
        for _ in 0..if is_tiny { 15 } else { 1 } {
            let ours: Sample = self.sample(Path::new(&self.solution.words[0]), None)?;
            let io_alone: Sample = self.sample(&self.io_alone, Some(ours.output.len()))?;
            series.overheads.push(ours.seconds / io_alone.seconds);
            if workload.has_reference && (is_tiny || series.gains.len() < REFERENCE_ROUNDS) {
                let reference: Sample = self.sample(&self.reference, None)?;
                if let Some(difference) = first_difference(&reference.output, &ours.output) {
                    bail!("the solution disagrees with the reference. {difference}");
                }
                series.gains.push(reference.seconds / ours.seconds);
            }
            series.milliseconds.push(ours.seconds * 1000.0);
            series.peak_mib = series.peak_mib.max(ours.peak_mib);
        }
        Ok(())
    }

    fn sample(&self, program: &Path, argument: Option<usize>) -> Result<Sample> {
        let [input, output] = ["input", "output"].map(|name| self.folder.path().join(name));
        let mut command = Command::new(&self.measure);
        command
            .arg(program)
            .args(argument.map(|number| number.to_string()))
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
