//! Takes the measurements, and lays them out.

use crate::difference::Difference;
use crate::problem::case::Workload;
use crate::process::{Ending, Run, higher};
use crate::stop::{Stop, Stoppable};
use crate::text::{cleaned, last_lines};
use anyhow::anyhow;
use itertools::Itertools;

const ROUNDS: usize = 15;
const REFERENCE_ROUNDS: usize = 3;
const COLUMNS: [&str; 5] = ["ms", "reference / ours", "ours / I/O alone", "peak MiB", "ms, Kattis"];

#[derive(Clone, Copy)]
pub enum Contender {
    Ours,
    /// The same file under Kattis's flags.
    Native,
    Reference,
    IoAlone {
        output_bytes: usize,
    },
}

type Start<'a> = &'a dyn Fn(Contender, &str) -> Stoppable<Run>;

/// One workload's measurements, an entry for each turn.
#[derive(Default)]
struct Series {
    milliseconds: Vec<f64>,
    gains: Vec<f64>,
    overheads: Vec<f64>,
    native_milliseconds: Vec<f64>,
    peak_mib: Option<f64>,
}

pub fn measure(title: &str, workloads: &[Workload], start: Start) -> Stoppable<String> {
    // Workloads and programs all take turns, so that a busy spell slows them alike.
    let mut table = workloads.iter().map(|_| Series::default()).collect_vec();
    for _ in 0..ROUNDS {
        for (workload, series) in workloads.iter().zip(&mut table) {
            match round(workload, series, start) {
                Err(Stop::Error(error)) => return Err(error.context(workload.name.clone()).into()),
                other => other?,
            }
        }
    }
    let mut rows =
        vec![row(title, COLUMNS.map(String::from)), row("---", COLUMNS.map(|_| "--:".into()))];
    for (workload, series) in workloads.iter().zip(table) {
        let Series { milliseconds, gains, overheads, native_milliseconds, peak_mib } = series;
        let cells = [milliseconds, gains, overheads, Vec::from_iter(peak_mib), native_milliseconds];
        rows.push(row(&workload.name, cells.map(median)));
    }
    Ok(rows.join("\n"))
}

fn round(workload: &Workload, series: &mut Series, start: Start) -> Stoppable<()> {
    let seconds = |run: &Run| run.usage.time.as_secs_f64();
    let sample = |contender: Contender| -> Stoppable<Run> {
        let run = start(contender, &workload.input)?;
        if run.usage.ending != Ending::Finished {
            let who = if let Contender::Reference = contender { "reference" } else { "solution" };
            return Err(anyhow!("the {who} failed: {}", last_lines(&run.stderr)).into());
        }
        Ok(run)
    };
    // A tiny input is over so soon that it takes more turns to time.
    let is_tiny = workload.input.len() < 10_000;
    for _ in 0..if is_tiny { 15 } else { 1 } {
        let ours = sample(Contender::Ours)?;
        let io_alone = sample(Contender::IoAlone { output_bytes: ours.output.len() })?;
        series.overheads.push(seconds(&ours) / seconds(&io_alone));
        if workload.has_reference && (is_tiny || series.gains.len() < REFERENCE_ROUNDS) {
            let reference = sample(Contender::Reference)?;
            if reference.output != ours.output
                && let Some(first) =
                    Difference::first(cleaned(&reference.output).as_bytes(), &ours.output)
            {
                return Err(anyhow!(
                    "the solution disagrees with the reference. {}",
                    first.report()
                )
                .into());
            }
            series.gains.push(seconds(&reference) / seconds(&ours));
        }
        let native = sample(Contender::Native)?;
        if native.output != ours.output {
            return Err(anyhow!("the solution answers otherwise under Kattis's flags").into());
        }
        series.native_milliseconds.push(seconds(&native) * 1000.0);
        series.milliseconds.push(seconds(&ours) * 1000.0);
        series.peak_mib = higher(series.peak_mib, ours.usage.peak_mib);
    }
    Ok(())
}

fn row(title: &str, cells: [String; 5]) -> String {
    let aligned =
        cells.iter().zip(COLUMNS).map(|(cell, name)| format!("{cell:>0$}", name.len().max(6)));
    format!("| {title:<38} | {} |", aligned.format(" | "))
}

fn median(mut values: Vec<f64>) -> String {
    values.sort_by(f64::total_cmp);
    values.get(values.len() / 2).map_or("-".into(), |value| format!("{value:.1}"))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::usage::{Exit, Usage};
    use std::time::Duration;

    /// Ours takes 4 ms, Kattis's build 3, the reference 40, and I/O alone 2.
    fn table(ours: &str, ending: Ending, has_reference: bool) -> Stoppable<String> {
        let start = |contender: Contender, _: &str| {
            let (milliseconds, output) = match contender {
                Contender::Ours => (4, ours),
                Contender::Native => (3, ours),
                Contender::Reference => (40, "right\n"),
                Contender::IoAlone { .. } => (2, ""),
            };
            let time = Duration::from_millis(milliseconds);
            let usage = Usage { peak_mib: Some(7.0), ..Usage::new(ending.clone(), time) };
            Ok(Run { usage, output: output.into(), ignored_stdout: None, stderr: Vec::new() })
        };
        measure(
            "title",
            &[Workload { name: "letters".into(), input: "a".into(), has_reference }],
            &start,
        )
    }

    #[test]
    fn a_row_has_a_figure_for_each_column_that_was_measured() {
        for (has_reference, gain) in [(true, "10.0"), (false, "-")] {
            let table = table("right\n", Ending::Finished, has_reference).unwrap();
            let cells = table.lines().last().unwrap().split('|').map(str::trim).collect_vec();
            assert_eq!(cells[1..7], ["letters", "4.0", gain, "2.0", "7.0", "3.0"]);
        }
    }

    #[test]
    fn a_wrong_or_crashing_solution_gets_no_figures() {
        for (ours, ending, cause) in [
            ("wrong\n", Ending::Finished, "disagrees with the reference"),
            ("right\n", Ending::Crashed(Exit::with_code(1)), "failed"),
        ] {
            assert!(format!("{:?}", table(ours, ending, true).unwrap_err()).contains(cause));
        }
    }

    #[test]
    fn the_median_ignores_an_outlier() {
        assert_eq!(median(vec![900.0, 2.0, 1.0]), "2.0");
    }
}
