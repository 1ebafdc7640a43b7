//! What the problem and the arguments decide between them, before anything runs.

use super::options::Options;
use crate::author::remote::Remote;
use crate::build::{Builder, Solution};
use crate::commands::output::tell;
use crate::failures::{Failures, Remembered};
use crate::files::is_within;
use crate::inputs::{Amount, folder};
use crate::problem::Problem;
use crate::process::{Files, Limits, Program, Supervised};
use crate::rules::sites::{FileUse, Site, USUAL};
use crate::suite::Plan;
use crate::text::{hash, hash_numbers};
use crate::workspace::Package;
use anyhow::{Result, ensure};
use std::path::Path;
use std::time::Duration;

/// Long enough for plain Python.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

pub struct Setting<'a> {
    pub problem: &'a Problem,
    pub package: &'a Package,
    /// This very program: the problem's `examples/judge.rs`.
    pub example: &'a Path,
    pub options: &'a Options,
    /// The file to judge, if one was named.
    pub file: Option<&'a Path>,
    pub failures: Failures,
    pub site: &'static Site,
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
            matches!(options.runs, None | Some(0)) || problem.inputs.is_some(),
            "--runs needs a generator in {}/examples/judge.rs",
            package.name
        );
        let time = options.time_limit.or(problem.time_limit).unwrap_or(USUAL_TIME_LIMIT);
        let failures = options.failures.clone().unwrap_or(package.workspace.failures());
        Ok(Self {
            problem,
            package,
            example,
            options,
            file: options.file(package)?,
            failures: Failures::of(package, &failures),
            site: options.site.unwrap_or(problem.site()?),
            limits: Limits {
                memory_mib: Some(options.memory_limit),
                measures_small_peaks: true,
                ..Limits::of(time)
            },
            author: Remote::new(example),
        })
    }

    pub fn is_main_rs(&self) -> bool {
        match self.file {
            Some(path) => is_within(path, &self.package.main_rs()),
            None => self.options.command.is_none(),
        }
    }

    pub fn builder(&self) -> Builder<'_> {
        let Self { package, example, site, .. } = *self;
        let hosts = self.problem.opinions(&USUAL);
        let host_offers_crates = hosts.iter().any(|host| host.offers_crates);
        Builder { package, example, site, host_offers_crates }
    }

    pub fn plan(&self, solution: &Solution) -> Result<Plan<'_>> {
        let Self { options, package, .. } = self;
        let mut plan = Plan::new(&package.name, self.limits.time.max(USUAL_TIME_LIMIT));
        plan.failures = self.failures.list()?;
        let program = match &solution.build {
            Some(build) => hash(&build.source.bytes),
            // Nothing tells which files a command or an executable depends on, so it is always new.
            None => fastrand::u64(..),
        };
        plan.version = hash_numbers(&[program, self.failures.generator()]);
        let testdata = options.testdata.clone().unwrap_or(package.testdata());
        if let Some(path) = &options.cases {
            plan.own = folder::answered_cases(&testdata);
            let is_named = |failure: &Remembered| is_within(&failure.copy.input, path);
            plan.replays =
                is_within(path, &self.failures.folder) && plan.failures.iter().any(is_named);
            if plan.replays {
                plan.failures.retain(is_named);
                plan.given = Some(Vec::new());
            } else {
                plan.given = Some(folder::given_cases(path, &tell)?);
            }
            return Ok(plan);
        }
        plan.replays = options.seed.is_none();
        plan.own = folder::own_cases(&testdata, &tell)?;
        plan.seed = options.seed_or_random();
        plan.amount = match options.runs {
            Some(count) => Amount::Asked(count as usize),
            None => Amount::Many,
        };
        Ok(plan)
    }

    /// An executable or a command gets files only if `--files` asks, as it runs where the user is.
    pub fn files(&self, program: &Program) -> Option<Files> {
        let file_use = &self.site.file_use;
        let are_required = *file_use == FileUse::Required;
        if let [input, output] = &self.options.files[..] {
            return Some(Files { input: input.clone(), output: output.clone(), are_required });
        }
        if !program.is_built || *file_use == FileUse::Never {
            return None;
        }
        Some(Files { are_required, ..self.problem.files.clone()? })
    }

    /// Runs `program` as the site would.
    pub fn runner(&self, program: Program) -> Supervised {
        let program = Program { files: self.files(&program), ..program };
        Supervised::new(self.example, program.with_environment(self.site.environment))
    }
}
