//! Makes a program of a user's file, as a site would.

mod admission;
pub mod bare;
pub mod checked;
pub mod clues;
pub mod compile;
mod false_start;
mod java;
pub mod refusal;
mod tool;

use crate::files;
use crate::process::program::Program;
use crate::process::runner::{Runner, Supervised};
use crate::process::usage::Limits;
use crate::rules::languages::{self, LANGUAGES, Language, Placement};
use crate::rules::sites::{Site, rules_of};
use crate::stop::{NEVER, Stop, Stoppable};
use crate::text::cleaned;
use crate::workspace::Package;
use anyhow::{Context, Result, ensure};
use compile::{Build, Source, Surroundings};
use itertools::Itertools;
use refusal::{Attempt, Refusal, start_of_errors};
use std::path::{self, Path};
use std::time::Duration;

const CRATES_NOTE: &str = "Note: proconio and itertools work here, but the judges offer no crates.\n\
                           AtCoder is the exception: for that, use --as atcoder.";

pub struct Solution {
    pub program: Program,
    /// `None` for an executable or a command.
    pub build: Option<Build>,
    /// Whether it is machine code, which starts quickly enough for thousands of runs.
    pub is_native: bool,
    pub remarks: Vec<String>,
}

impl Solution {
    pub fn of_command(line: &str) -> Self {
        let program = Program { is_built: false, ..Program::built(["sh", "-c", line]) };
        Self { program, build: None, is_native: false, remarks: Vec::new() }
    }

    fn of_executable(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        let whole_path = path::absolute(path)?;
        let is_script = bytes.starts_with(b"#!");
        let is_native = !is_script && bytes.contains(&0);
        ensure!(
            (is_script || is_native || cfg!(windows)) && which::which(&whole_path).is_ok(),
            "{} is neither an executable nor a known source file (.{}); give the line that runs it \
             with --command",
            path.display(),
            LANGUAGES.iter().flat_map(|language| language.extensions).join(", .")
        );
        let program = Program { is_built: false, ..Program::built([whole_path]) };
        Ok(Self { program, build: None, is_native, remarks: Vec::new() })
    }
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub package: &'a Package,
    /// A problem's built `examples/judge.rs`, which supervises the compiler.
    pub example: &'a Path,
    pub site: Option<&'static Site>,
    /// Then a source that uses crates needs no note.
    pub host_offers_crates: bool,
}

impl Builder<'_> {
    /// A source file in a known language, or an executable.
    pub fn file(&self, path: &Path) -> Attempt<Solution> {
        let file = path.metadata().with_context(|| format!("cannot read {}", path.display()))?;
        if !file.is_file() {
            return Err(anyhow::anyhow!("{} is not a file", path.display()).into());
        }
        let Some(language) = languages::of_file(path) else {
            return Ok(Ok(Solution::of_executable(path)?));
        };
        let source = Source::read(path, language)?;
        let attempt = self.alone_or_at_home(&source)?;
        let Err(Refusal::Errors(errors)) = &attempt else { return Ok(attempt) };
        if source.is_utf_16() {
            let cause = format!("{} is saved as UTF-16; save it as UTF-8.", files::as_typed(path));
            return Ok(Err(Refusal::Final(cause)));
        }
        let Some(relative) = clues::relative(&source, errors, false) else { return Ok(attempt) };
        Ok(self.as_relative(&source, relative)?.unwrap_or(attempt))
    }

    /// The problem's `main.rs` as if pasted: with no other file beside it.
    pub fn pasted(&self, language: &'static Language) -> Attempt<Solution> {
        self.build(&Source::read(&self.package.main_rs(), language)?, Surroundings::Alone)
    }

    /// The source as another language than its extension said, such as Python 2. `None` if it
    /// does not compile as that.
    fn as_relative(
        &self,
        source: &Source,
        language: &'static Language,
    ) -> Stoppable<Option<Result<Solution, Refusal>>> {
        let mut attempt = match self.alone_or_at_home(&Source { language, ..source.clone() }) {
            Err(Stop::Error(error)) => {
                Err(error.context(format!("it looks like {}", language.name)))?
            }
            other => other?,
        };
        if let Ok(solution) = &mut attempt {
            let Language { name, tools, .. } = language;
            let note = format!("Note: it is {name}, so it was run as that, with {}.", tools[0]);
            solution.remarks.insert(0, note);
        }
        Ok((!matches!(attempt, Err(Refusal::Errors(_)))).then_some(attempt))
    }

    /// A site gets the one file and no other. So that is tried first, and if the source works only
    /// among the user's files, it is judged there, with a warning.
    fn alone_or_at_home(&self, source: &Source) -> Attempt<Solution> {
        let prefers_alone = matches!(source.language.placement, Placement::AloneAs(_));
        if self.site.is_none() && !prefers_alone {
            return self.build(source, Surroundings::AtHome);
        }
        let is_interpreted = source.language.missing_module.is_some();
        let alone = self.build(source, Surroundings::Alone)?;
        let complaint = match &alone {
            Ok(solution) if is_interpreted => self.module_missing_at_start(solution)?,
            Err(Refusal::Errors(errors)) if !is_interpreted && clues::may_lack_a_file(errors) => {
                Some(clues::first_error(errors))
            }
            _ => return Ok(alone),
        };
        if complaint.is_none() && prefers_alone {
            return Ok(alone);
        }
        let mut at_home = self.build(source, Surroundings::AtHome)?;
        if let (Ok(solution), Some(complaint), Some(site)) = (&mut at_home, complaint, self.site)
            && (!is_interpreted || self.module_missing_at_start(solution)?.is_none())
        {
            solution.remarks.push(format!(
                "Warning: it needs another file of yours, and {} gets only this one. Alone, it \
                 fails with:\n    {complaint:.300}",
                site.name
            ));
        }
        Ok(at_home)
    }

    /// An interpreter looks for modules only when it runs, so it is given an empty input.
    fn module_missing_at_start(&self, solution: &Solution) -> Stoppable<Option<String>> {
        let runner = Supervised::new(self.example, solution.program.clone());
        let run = runner.run(b"", Limits::of(Duration::from_secs(2)), NEVER)?;
        let language = solution.build.as_ref().map(|build| build.source.language);
        let missing = language.and_then(|it| clues::missing_module(it, &cleaned(&run.stderr)));
        Ok(missing.map(|module| module.complaint))
    }

    fn build(&self, source: &Source, surroundings: Surroundings) -> Attempt<Solution> {
        let rules = rules_of(self.site);
        if let Some(cause) = self.site.and_then(|site| admission::objection(site, source)) {
            return Ok(Err(Refusal::because(&cause)));
        }
        let mut remarks = Vec::from_iter(self.site.and_then(|it| admission::warning(it, source)));
        let mut build = Build::new(source, surroundings, self.site, self.example)?;
        let mut attempt = build.try_dialects()?;
        if let Err(Refusal::Errors(errors)) = &attempt
            && bare::needs_crates(errors)
        {
            match self.site {
                Some(site) if !rules.offers_crates => {
                    let errors = start_of_errors(errors);
                    let cause = format!("{errors}\n\n{} offers no crates.", site.name);
                    return Ok(Err(Refusal::because(&cause)));
                }
                None if !self.host_offers_crates => remarks.push(CRATES_NOTE.into()),
                _ => {}
            }
            build.crate_flags = bare::crate_flags(&self.package.workspace)?;
            attempt = build.try_dialects()?;
        }
        Ok(attempt.map(|program| {
            remarks.extend(build.remark_on_dialect());
            Solution { program, is_native: source.language.is_native, build: Some(build), remarks }
        }))
    }
}
