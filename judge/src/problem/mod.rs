//! What a problem says of itself, and where its files are.

pub mod case;
mod generator;
pub mod guard;
pub mod package;
pub mod reference;
pub mod saved;

use crate::judging::verdict::Checker;
use crate::program::Files;
use anyhow::Result;
use case::{Case, Cases, Workload};
use fastrand::Rng;
use generator::Generator;
use std::marker::PhantomData;
use std::process::ExitCode;
use std::time::Duration;

/// What `just judge` and `just test` know of a problem, beside its saved cases.
#[derive(Default)]
pub struct Problem {
    pub(crate) inputs: Option<Box<dyn Inputs>>,
    pub(crate) checker: Option<Checker>,
    pub(crate) hosts: &'static [&'static str],
    pub(crate) files: Option<Files>,
    pub(crate) time_limit: Option<Duration>,
}

impl Problem {
    /// A problem that is judged on its saved cases alone, byte for byte.
    pub fn new() -> Self {
        Self::default()
    }

    /// A problem with hand-aimed inputs, which finds rarer mistakes than [`Self::stress`].
    pub fn of_cases<C: Case>() -> Self {
        Self { inputs: Some(Box::new(Cases::<C>(PhantomData))), ..Self::new() }
    }

    /// Turns on stress testing. `input` makes a whole input of about the given size, which rises
    /// from 1 to 10^9, and caps it at the statement's limits. `answer` solves it the plain way.
    pub fn stress(self, input: fn(&mut Rng, usize) -> String, answer: fn(&str) -> String) -> Self {
        Self { inputs: Some(Box::new(Generator { input, answer })), ..self }
    }

    /// Accepts numbers within this absolute or relative error.
    pub fn tolerance(self, error: f64) -> Self {
        Self { checker: Some(Checker::Tolerance(error)), ..self }
    }

    /// `check(input, answer, output)` accepts an output, or says why not.
    pub fn checker(self, check: fn(&str, &str, &str) -> Result<(), String>) -> Self {
        Self { checker: Some(Checker::Function(check)), ..self }
    }

    /// The default of `--time-limit`.
    pub fn time_limit(self, limit: Duration) -> Self {
        Self { time_limit: Some(limit), ..self }
    }

    /// The judges that host the problem, as `--as` names them.
    pub fn hosts(self, hosts: &'static [&'static str]) -> Self {
        Self { hosts, ..self }
    }

    /// The files that a judge has programs read and write, in place of the standard streams.
    pub fn files(self, input: &str, output: &str) -> Self {
        Self { files: Some(Files { input: input.into(), output: output.into() }), ..self }
    }

    /// The `main` of a problem's `examples/judge.rs`.
    pub fn main(self) -> ExitCode {
        crate::cli::run(&self)
    }
}

/// Where a problem's unsaved inputs come from. The search sees only this, and only text.
pub(crate) trait Inputs: Sync {
    fn generate(&self, seed: u64) -> Result<Vec<String>>;

    /// Inputs to try when this one fails, the most promising first.
    fn smaller(&self, input: &str) -> Result<Box<dyn Iterator<Item = String>>>;

    /// The reference's answer. Call it through [`reference`], which can stop it.
    fn answer(&self, input: &str) -> String;

    /// Whether the reference may be too slow for the larger inputs.
    fn outgrows_reference(&self) -> bool;

    /// The input as a judge would send it, or `None` if it is known to be past the limits.
    fn tidied(&self, input: &str) -> Option<String> {
        Some(input.into())
    }

    /// Inputs are tried in order of this, then of length.
    fn longest_case(&self, input: &str) -> usize {
        input.len()
    }

    fn workloads(&self, _seed: u64) -> Vec<Workload> {
        Vec::new()
    }
}
