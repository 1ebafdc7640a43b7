//! Makes a program of a user's file, as a site would.

mod admission;
pub mod bare;
pub mod checked;
pub mod clues;
pub mod compile;
pub mod crates;
mod false_start;
mod java;
pub mod refusal;
mod tool;

use crate::files;
use crate::process::program::Program;
use crate::rules::languages::{self, LANGUAGES, Language, Placement, RUST};
use crate::rules::sites::{Site, rules_of};
use crate::workspace::Package;
use anyhow::{Context, Error, Result, anyhow, ensure};
use clues::MissingLibrary;
use compile::{Build, Source, Surroundings};
use itertools::Itertools;
use refusal::{Attempt, Refusal, start_of_errors};
use std::path::{self, Path};

const CRATES_NOTE: &str = "Note: the problem's crates work here, but the judges offer no crates.\n\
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
             with --command, as in --command 'runghc Main.hs'",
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
            return Err(anyhow!("{} is not a file", path.display()).into());
        }
        let Some(language) = languages::of_file(path) else {
            return Ok(Ok(Solution::of_executable(path)?));
        };
        let mut source = Source::read(path, language)?;
        if rules_of(self.site).goes_by_first_line {
            source.language = clues::declared_relative(&source).unwrap_or(language);
        }
        let attempt = self.alone_or_at_home(&source)?;
        let Err(Refusal::Errors(errors)) = &attempt else { return Ok(attempt) };
        if source.is_utf_16() {
            let cause = format!("{} is saved as UTF-16; save it as UTF-8.", files::as_typed(path));
            return Ok(Err(Refusal::Final(cause)));
        }
        Ok(self.as_relative(&source, Some(errors), false)?.unwrap_or(attempt))
    }

    /// The problem's `main.rs` as if pasted: with no other file beside it.
    pub fn pasted(&self, language: &'static Language) -> Attempt<Solution> {
        self.build(&Source::read(&self.package.main_rs(), language)?, Surroundings::Alone)
    }

    /// A site gets the one file and no other, so that is tried first.
    fn alone_or_at_home(&self, source: &Source) -> Attempt<Solution> {
        if self.site.is_none() && source.language.placement != Placement::ByDialect {
            return self.build(source, Surroundings::AtHome);
        }
        match self.build(source, Surroundings::Alone)? {
            Err(Refusal::Errors(errors)) if clues::may_lack_a_file(&errors) => {
                self.at_home(source, &clues::first_error(&errors))
            }
            alone => Ok(alone),
        }
    }

    /// Among the user's files, for a source that failed alone with this `complaint`.
    fn at_home(&self, source: &Source, complaint: &str) -> Attempt<Solution> {
        let mut attempt = self.build(source, Surroundings::AtHome)?;
        if let (Ok(solution), Some(Site { name, .. })) = (&mut attempt, self.site) {
            solution.remarks.push(format!(
                "Warning: it needs another file of yours, and {name} gets only this one. Alone, it \
                 fails with:\n    {complaint:.300}"
            ));
        }
        Ok(attempt)
    }

    fn build(&self, source: &Source, surroundings: Surroundings) -> Attempt<Solution> {
        if let Some(cause) = self.site.and_then(|site| admission::objection(site, source)) {
            return Ok(Err(Refusal::because(&cause)));
        }
        let mut remarks = Vec::from_iter(self.site.and_then(|it| admission::warning(it, source)));
        let mut build = Build::new(source, surroundings, self.site, self.example)?;
        let mut attempt = build.try_dialects()?;
        // No cargo command can supply `common`, which is to be copied in.
        let missing = |errors: &str| {
            clues::missing_library(source.language, errors).filter(|it| it.name != "common")
        };
        if let Err(Refusal::Errors(errors)) = &attempt
            && source.language.name == RUST.name
            && missing(errors).is_some()
        {
            build.crate_flags = crates::flags(self.package, errors)?;
            match self.site {
                _ if build.crate_flags.is_empty() => {}
                Some(site) if !site.rules.offers_crates => {
                    let cause =
                        format!("{}\n\n{} offers no crates.", start_of_errors(errors), site.name);
                    return Ok(Err(Refusal::because(&cause)));
                }
                None if !self.host_offers_crates => remarks.push(CRATES_NOTE.into()),
                _ => {}
            }
            attempt = build.try_dialects()?;
        }
        match (&attempt, self.site) {
            (Err(Refusal::Errors(errors)), Some(site)) if site.rules.offers_crates => {
                if let Some(library) = missing(errors) {
                    return Err(self.not_installed(source.language, &library).into());
                }
            }
            (Ok(_), Some(site)) => {
                if let Some(cause) = admission::objection_to_pragma(site, &build)? {
                    return Ok(Err(Refusal::because(&cause)));
                }
            }
            _ => {}
        }
        Ok(attempt.map(|program| {
            remarks.extend(build.remark_on_dialect());
            Solution { program, is_native: source.language.is_native, build: Some(build), remarks }
        }))
    }

    fn not_installed(
        &self,
        language: &Language,
        MissingLibrary { name, complaint }: &MissingLibrary,
    ) -> Error {
        let remedy = language.remedy.replace("{problem}", &self.package.name);
        anyhow!("the program needs `{name}`, which is not installed:\n    {complaint:.300}{remedy}")
    }
}
