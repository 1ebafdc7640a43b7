//! Times a pasted solution beside the reference and beside I/O alone.

use crate::judging::judges::USUAL;
use crate::judging::report::{first_difference, last_lines};
use crate::problem::Problem;
use crate::problem::case::Workload;
use crate::problem::package::{Package, cargo_executable, read_text};
use crate::program::supervisor::Ending;
use crate::program::{Limits, Program, Run, compile};
use anyhow::{Context, Result, bail, ensure};
use itertools::Itertools;
use std::time::Duration;

const ROUNDS: usize = 15;
const REFERENCE_ROUNDS: usize = 3;
const LIMITS: Limits = Limits { time: Duration::MAX, memory_mib: u32::MAX, output_bytes: 1 << 40 };
const COLUMNS: [&str; 5] = ["ms", "reference / ours", "ours / I/O alone", "peak MiB", "ms, Kattis"];

struct Bench {
    ours: Program,
    /// The same file under Kattis's flags.
    native: Program,
    reference: Program,
    io_alone: Program,
}

/// One workload's measurements, an entry for each turn.
#[derive(Default)]
struct Series {
    milliseconds: Vec<f64>,
    gains: Vec<f64>,
    overheads: Vec<f64>,
    native_milliseconds: Vec<f64>,
    peak_mib: f64,
}

pub fn run(problem: &Problem, seed: u64) -> Result<()> {
    let package = Package::current();
    let (name, source) = (&package.name, read_text(&package.main_rs())?);
    let workloads = problem.inputs.as_ref().map_or(Vec::new(), |inputs| inputs.workloads(seed));
    if workloads.is_empty() {
        say!("\n{name} has no workloads in its examples/judge.rs.");
        return Ok(());
    }
    say!("\nBuilding and timing {name}...\n");
    let reference = cargo_executable(&["--release", "-p", name, "--example", "reference"])?;
    let mut bench = Bench {
        ours: compile::rust_alone(&source, "--edition 2021 -O")?,
        native: compile::rust_alone(&source, USUAL.rust[0].flags)?,
        reference: Program::new(vec![reference.into()])?,
        io_alone: compile::rust_alone(include_str!("../bin/io-alone.rs"), "--edition 2021 -O")?,
    };
    say!("{}", bench.table(&format!("{name}, seed {seed}"), &workloads)?);
    Ok(())
}

impl Bench {
    fn table(&mut self, title: &str, workloads: &[Workload]) -> Result<String> {
        // Workloads and programs all take turns, so that a busy spell slows them alike.
        let mut table = workloads.iter().map(|_| Series::default()).collect_vec();
        for _ in 0..ROUNDS {
            for (workload, series) in workloads.iter().zip(&mut table) {
                self.round(workload, series).with_context(|| workload.name.clone())?;
            }
        }
        let row = |title: &str, cells: [String; 5]| {
            let aligned = cells
                .iter()
                .zip(COLUMNS)
                .map(|(cell, name)| format!("{cell:>0$}", name.len().max(6)));
            format!("| {title:<38} | {} |", aligned.format(" | "))
        };
        let mut rows =
            vec![row(title, COLUMNS.map(String::from)), row("---", COLUMNS.map(|_| "--:".into()))];
        for (workload, it) in workloads.iter().zip(table) {
            let cells = [
                it.milliseconds,
                it.gains,
                it.overheads,
                vec![it.peak_mib],
                it.native_milliseconds,
            ];
            rows.push(row(&workload.name, cells.map(median)));
        }
        Ok(rows.join("\n"))
    }

    fn round(&mut self, workload: &Workload, series: &mut Series) -> Result<()> {
        let seconds = |run: &Run| run.usage.time.as_secs_f64();
        // A tiny input is over so soon that it takes more turns to time.
        let is_tiny = workload.input.len() < 10_000;
        for _ in 0..if is_tiny { 15 } else { 1 } {
            let ours = sample(&self.ours, workload)?;
            self.io_alone.words.splice(1.., [ours.output.len().to_string().into()]);
            series.overheads.push(seconds(&ours) / seconds(&sample(&self.io_alone, workload)?));
            if workload.has_reference && (is_tiny || series.gains.len() < REFERENCE_ROUNDS) {
                let reference = sample(&self.reference, workload)?;
                if let Some(difference) = first_difference(&reference.output, &ours.output) {
                    bail!("the solution disagrees with the reference. {difference}");
                }
                series.gains.push(seconds(&reference) / seconds(&ours));
            }
            let native = sample(&self.native, workload)?;
            ensure!(
                native.output == ours.output,
                "the solution answers otherwise under Kattis's flags"
            );
            series.native_milliseconds.push(seconds(&native) * 1000.0);
            series.milliseconds.push(seconds(&ours) * 1000.0);
            series.peak_mib = series.peak_mib.max(ours.usage.peak_mib);
        }
        Ok(())
    }
}

fn sample(program: &Program, workload: &Workload) -> Result<Run> {
    let run = program.run(workload.input.as_bytes(), LIMITS)?;
    let _ = program.idle.lock().map(|mut supervisors| supervisors.clear());
    ensure!(
        run.usage.ending == Ending::Finished,
        "{:?} failed: {}",
        program.words[0],
        last_lines(&run.stderr)
    );
    Ok(run)
}

fn median(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or("-".into(), |value| format!("{value:.1}"))
}

#[cfg(test)]
mod tests;
