//! What a problem's author declared, and nothing that runs it.

pub mod case;
pub mod choices;
mod distinct;
mod drafts;
pub mod generator;
mod landmarks;
pub mod lean;
pub mod patterns;
pub mod rng;

use crate::process::Files;
use crate::rules::sites::{self, Knowledge, SITES, Site, USUAL};
use crate::text::words;
use anyhow::{Context, Result};
use case::{Workload, guarded};
use generator::SumLimit;
use itertools::Itertools;
use rng::Rng;
use std::time::Duration;

/// What `just judge` and `just test` know of a problem, beside its saved cases.
#[derive(Clone, Default)]
pub struct Problem {
    pub(crate) inputs: Option<Inputs>,
    pub(crate) reference: Option<fn(&str) -> String>,
    pub(crate) most_cases: Option<usize>,
    pub(crate) sum_limits: Vec<SumLimit>,
    /// The input as a site would send it, or `None` if it is past the limits.
    tidy: Option<fn(&str) -> Option<String>>,
    /// Simpler inputs to try when this one fails, boldest first.
    pub(crate) smaller: Option<fn(&str) -> Texts>,
    /// In bytes. Inputs are tried in order of this, and then of their whole length.
    pub(crate) longest_case: Option<fn(&str) -> usize>,
    pub(crate) workloads: Option<fn(&mut Rng) -> Vec<Workload>>,
    pub(crate) checker: Option<Checker>,
    pub(crate) hosts: &'static [&'static str],
    pub(crate) judged_as: Option<String>,
    pub(crate) files: Option<Files>,
    pub(crate) time_limit: Option<Duration>,
}

pub(crate) type Texts = Box<dyn Iterator<Item = String>>;

/// Where a problem's unsaved inputs come from.
#[derive(Clone, Copy)]
pub(crate) enum Inputs {
    /// Many at once, from a seed. `None` if one of them is past the limits.
    Aimed(fn(u64) -> Option<Vec<String>>),
    Drawn(fn(&mut Rng, usize) -> String),
}

/// For a problem whose answer is not one fixed text.
#[derive(Clone, Copy)]
pub(crate) enum Checker {
    Tolerance(f64),
    Function(fn(&str, &str, &str) -> Result<(), String>),
}

impl Problem {
    /// A problem that is judged on its saved cases alone, byte for byte.
    pub fn new() -> Self {
        Self::default()
    }

    /// Turns on stress testing. `input` makes an input of about the given size, which rises from
    /// 1 to 10^9, and caps it at the statement's limits. `answer` solves it the plain way.
    pub fn stress(self, input: fn(&mut Rng, usize) -> String, answer: fn(&str) -> String) -> Self {
        Self { reference: Some(answer), ..self.inputs(input) }
    }

    /// As [`Self::stress`], with no reference. A [`Self::checker`] then checks every output, and is
    /// given an empty answer. Without one, the inputs test only for crashes, time and memory.
    pub fn inputs(self, input: fn(&mut Rng, usize) -> String) -> Self {
        Self { inputs: Some(Inputs::Drawn(input)), ..self.with_only_saved_cases() }
    }

    /// The generator makes one case. An input is a line with their count, then up to `most` cases.
    /// The reference and the checker are still given the whole input.
    pub fn counted(self, most: usize) -> Self {
        Self { most_cases: Some(most.max(1)), ..self }
    }

    /// For a statement that limits a sum over the [`Self::counted`] cases, such as that of their
    /// N. `amount` measures one case. No input passes `most`, and some reach it. Call this once
    /// for each such limit.
    pub fn sum_limit(mut self, most: usize, amount: fn(&str) -> usize) -> Self {
        self.sum_limits.push(SumLimit { most, amount });
        self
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

    /// The default of `--as`, which `just test` follows too.
    pub fn judged_as(self, judge: &str) -> Self {
        Self { judged_as: Some(judge.into()), ..self }
    }

    /// The files that a judge has programs read and write, in place of the standard streams.
    pub fn files(self, input: &str, output: &str) -> Self {
        let files = Files { input: input.into(), output: output.into(), are_required: false };
        Self { files: Some(files), ..self }
    }

    pub(crate) fn with_only_saved_cases(self) -> Self {
        Self {
            inputs: None,
            reference: None,
            tidy: None,
            smaller: None,
            longest_case: None,
            ..self
        }
    }

    /// Whether it can tell a valid input from an invalid one.
    pub(crate) fn knows_its_limits(&self) -> bool {
        self.tidy.is_some()
    }

    /// The number of cases in an input, if the problem is [`Self::counted`].
    pub(crate) fn cases_in(&self, input: &[u8]) -> Option<usize> {
        self.most_cases?;
        str::from_utf8(words(input).next()?).ok()?.parse().ok()
    }

    /// That number, if the tool joined them with no limit to keep.
    pub(crate) fn cases_joined_freely(&self, input: &[u8]) -> Option<usize> {
        self.cases_in(input).filter(|_| self.sum_limits.is_empty())
    }

    pub(crate) fn has_function_to_check(&self) -> bool {
        matches!(self.checker, Some(Checker::Function(_)))
    }

    /// Whether its checker is meant to judge an output with no answer at hand.
    pub(crate) fn needs_no_answer(&self) -> bool {
        self.has_function_to_check() && self.inputs.is_some() && self.reference.is_none()
    }

    /// The input as a site would send it, or `None` if it is known to be past the limits.
    pub(crate) fn tidied(&self, input: &str) -> Result<Option<String>> {
        guarded(|| self.tidy.map_or(Some(input.into()), |tidy| tidy(input)))
    }

    /// Whether a site could send exactly these bytes, as far as is known.
    pub(crate) fn is_clean(&self, input: &[u8]) -> Result<bool> {
        let Ok(text) = str::from_utf8(input) else { return Ok(self.inputs.is_none()) };
        Ok(self.tidied(text)?.is_some_and(|tidied| tidied == text))
    }

    /// The site that [`Self::judged_as`] names.
    pub(crate) fn site(&self) -> Result<&'static Site> {
        let Some(id) = &self.judged_as else { return Ok(&USUAL) };
        let ids = SITES.iter().map(|site| site.id).join(", ");
        let unknown = || format!("`.judged_as({id:?})` names no known judge; choose from {ids}");
        sites::named(id).with_context(unknown)
    }

    pub(crate) fn may_be_hosted_by(&self, site: &Site) -> bool {
        let mut named = self.hosts.iter().copied().chain(self.judged_as.as_deref());
        self.hosts.is_empty() || named.any(|id| id.eq_ignore_ascii_case(site.id))
    }

    /// The sites whose view of an untidy output is worth telling: the `chosen` one, or the hosts.
    pub(crate) fn opinions(&self, chosen: &'static Site) -> Vec<&'static Site> {
        if chosen.is_real() {
            return vec![chosen];
        }
        let has_view =
            |site: &Site| !self.hosts.is_empty() || site.comparison != Knowledge::Nothing;
        SITES.iter().filter(|site| self.may_be_hosted_by(site) && has_view(site)).collect()
    }
}
