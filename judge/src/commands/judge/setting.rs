//! What the problem and the arguments decide between them, before anything runs.

use super::options::{Options, Subject};
use crate::author::remote::Remote;
use crate::build::Builder;
use crate::engine::compare::Comparer;
use crate::engine::trial::Trial;
use crate::problem::Problem;
use crate::process::program::{Files, Program, Streams};
use crate::process::runner::Supervised;
use crate::process::usage::Limits;
use crate::rules::sites::{FileUse, Site, rules_of};
use crate::suite::failures::{self, Kept};
use crate::suite::test::Test;
use crate::workspace::Package;
use anyhow::{Result, ensure};
use std::path::Path;
use std::time::Duration;

/// Long enough for plain Python.
pub const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct Setting<'a> {
    pub problem: &'a Problem,
    pub package: &'a Package,
    /// This very program: the problem's `examples/judge.rs`.
    pub example: &'a Path,
    pub options: &'a Options,
    pub subject: Subject<'a>,
    pub site: Option<&'static Site>,
    pub limits: Limits,
    pub author: Remote,
}

impl<'a> Setting<'a> {
    pub fn new(
        problem: &'a Problem,
        package: &'a Package,
        example: &'a Path,
        options: &'a Options,
    ) -> Result<Self> {
        if let [input, output] = &options.files[..] {
            ensure!(input != output, "--files needs two different names");
        }
        ensure!(
            options.runs.is_none() || problem.inputs.is_some(),
            "--runs needs a generator in {}/examples/judge.rs",
            package.name
        );
        let time = options.time_limit.or(problem.time_limit).unwrap_or(USUAL_TIME_LIMIT);
        Ok(Self {
            problem,
            package,
            example,
            options,
            subject: options.subject(package)?,
            site: options.site.or(problem.site()?),
            limits: Limits {
                memory_mib: Some(options.memory_limit),
                measures_small_peaks: true,
                ..Limits::of(time)
            },
            author: Remote::new(example),
        })
    }

    pub fn is_main_rs(&self) -> bool {
        match self.subject {
            Subject::MainRs => true,
            Subject::File(path) => {
                path.canonicalize().ok() == self.package.main_rs().canonicalize().ok()
            }
            Subject::Command(_) => false,
        }
    }

    pub fn builder(&self) -> Builder<'_> {
        Builder { workspace: &self.package.workspace, example: self.example, site: self.site }
    }

    /// An executable or a command gets files only if `--files` asks, as it runs where the user is.
    pub fn streams(&self, program: &Program) -> Streams {
        let file_use = &rules_of(self.site).file_use;
        let files = match &self.options.files[..] {
            [input, output] => Some(Files { input: input.clone(), output: output.clone() }),
            _ if program.is_built() && *file_use != FileUse::Never => self.problem.files.clone(),
            _ => None,
        };
        match files {
            Some(files) if *file_use == FileUse::Required => Streams::Only(files),
            Some(files) => Streams::Either(files),
            None => Streams::Standard,
        }
    }

    /// Runs `program` as the site would.
    pub fn runner(&self, program: Program) -> Supervised {
        let streams = self.streams(&program);
        let program =
            program.with_streams(streams).with_environment(rules_of(self.site).environment);
        Supervised::new(self.example, program)
    }

    pub fn comparer(&self, site: Option<&'static Site>) -> Comparer<'_> {
        Comparer { checker: self.problem.checker, author: &self.author, rules: rules_of(site) }
    }

    pub fn trial(&'a self, runner: &'a Supervised) -> Trial<'a> {
        Trial { runner, comparer: self.comparer(self.site), limits: self.limits, deadline: None }
    }

    pub fn keep(&self, test: &Test) -> Result<Kept> {
        let folder = self.options.failures.clone().unwrap_or(self.package.workspace.failures());
        failures::keep(&folder.join(&self.package.name), test)
    }
}
