//! Makes a program of a user's file, as a site would.

mod admission;
pub mod bare;
mod cache;
pub mod checked;
pub mod clues;
pub mod compile;
pub mod crates;
mod false_start;
mod java;
mod refusal;
mod tool;

use crate::files;
use crate::process::Program;
use crate::rules::languages::{self, LANGUAGES, Language, Placement, RUST};
use crate::rules::sites::Site;
use crate::stop::{Stop, Stoppable};
use crate::workspace::Package;
use anyhow::{Result, anyhow, ensure};
use clues::MissingLibrary;
use compile::{Build, Source, Surroundings};
use itertools::Itertools;
use refusal::{Attempt, start_of_errors};
use std::path::{self, Path};

const CRATES_NOTE: &str = "Note: the problem's crates work here, but the judges offer no crates.\n\
                           AtCoder is the exception: for that, use --as atcoder.";

pub struct Solution {
    pub program: Program,
    /// `None` for an executable or a command.
    pub build: Option<Build>,
    pub remarks: Vec<String>,
}

impl Solution {
    pub fn of_command(line: &str) -> Self {
        Self::unbuilt(Program::built(["sh", "-c", line]))
    }

    fn unbuilt(program: Program) -> Self {
        Self { program: Program { is_built: false, ..program }, build: None, remarks: Vec::new() }
    }

    fn of_executable(path: &Path) -> Result<Self> {
        let bytes = files::read(path)?;
        let whole_path = path::absolute(path)?;
        let is_script_or_binary = bytes.starts_with(b"#!") || bytes.contains(&0);
        ensure!(
            (is_script_or_binary || cfg!(windows)) && which::which(&whole_path).is_ok(),
            "{} is neither an executable nor a known source file (.{}); give the line that runs it \
             with --command, as in --command 'runghc Main.hs'",
            path.display(),
            LANGUAGES.iter().flat_map(|language| language.extensions).join(", .")
        );
        Ok(Self::unbuilt(Program::built([whole_path])))
    }
}

#[derive(Clone, Copy)]
pub struct Builder<'a> {
    pub package: &'a Package,
    /// A problem's built `examples/judge.rs`, which supervises the compiler.
    pub example: &'a Path,
    pub site: &'static Site,
    /// Then a source that uses crates needs no note.
    pub host_offers_crates: bool,
}

impl Builder<'_> {
    /// A source file in a known language, or an executable.
    pub fn file(&self, path: &Path) -> Stoppable<Solution> {
        if path.exists() && !path.is_file() {
            return Err(anyhow!("{} is not a file", path.display()).into());
        }
        let Some(language) = languages::of_file(path) else {
            return Ok(Solution::of_executable(path)?);
        };
        let mut source = Source::read(path, language)?;
        if self.site.goes_by_first_line {
            source.language = clues::declared_relative(&source).unwrap_or(language);
        }
        self.alone_or_at_home(&source)?.or_else(|errors| {
            if source.is_utf_16() {
                let name = files::as_typed(path);
                return Err(Stop::Refused(format!("{name} is saved as UTF-16; save it as UTF-8.")));
            }
            self.as_relative(&source, Some(&errors), false)?.ok_or(refusal::for_errors(&errors))
        })
    }

    /// The problem's `main.rs` as if pasted: with no other file beside it.
    pub fn pasted(&self, language: &'static Language) -> Stoppable<Solution> {
        let source = Source::read(&self.package.main_rs(), language)?;
        self.build(&source, Surroundings::Pasted)?.map_err(|errors| refusal::for_errors(&errors))
    }

    /// A site gets the one file and no other, so that is tried first.
    fn alone_or_at_home(&self, source: &Source) -> Attempt<Solution> {
        if !self.site.is_real() && source.language.placement != Placement::ByDialect {
            return self.build(source, Surroundings::AtHome);
        }
        match self.build(source, Surroundings::Alone)? {
            Err(errors) if clues::may_lack_a_file(&errors) => {
                self.at_home(source, &clues::first_error(&errors))
            }
            alone => Ok(alone),
        }
    }

    /// Among the user's files, for a source that failed alone with this `complaint`.
    fn at_home(&self, source: &Source, complaint: &str) -> Attempt<Solution> {
        let mut attempt = self.build(source, Surroundings::AtHome)?;
        if let Ok(solution) = &mut attempt
            && self.site.is_real()
        {
            solution.remarks.push(format!(
                "Warning: it needs another file of yours, and {} gets only this one. Alone, it \
                 fails with:\n    {complaint:.300}",
                self.site.name
            ));
        }
        Ok(attempt)
    }

    fn build(&self, source: &Source, surroundings: Surroundings) -> Attempt<Solution> {
        let mut remarks = admission::admit(self.site, source)?;
        let mut build = Build::new(source, surroundings, self.site, self.example)?;
        remarks.extend(build.note_on_tool.clone());
        let mut attempt = build.try_dialects(&mut remarks)?;
        if let Err(errors) = &attempt
            && self.lend_crates(&mut build, errors, &mut remarks)?
        {
            attempt = build.try_dialects(&mut remarks)?;
        }
        match &attempt {
            Ok(_) => admission::admit_pragmas(self.site, &build)?,
            Err(errors) if self.site.offers_crates => {
                if let Some(library) = clues::missing_library(source.language, errors) {
                    return Err(self.not_installed(source.language, library));
                }
            }
            Err(_) => {}
        }
        Ok(match (attempt, &build.note_on_tool) {
            (Ok(program), _) => Ok(Solution { program, build: Some(build), remarks }),
            (Err(errors), Some(note)) => Err(format!("{errors}\n\n{note}")),
            (Err(errors), None) => Err(errors),
        })
    }

    /// Tells whether `errors` named a crate that the problem has.
    fn lend_crates(
        &self,
        build: &mut Build,
        errors: &str,
        remarks: &mut Vec<String>,
    ) -> Stoppable<bool> {
        if self.site.is_real() && !self.site.offers_crates {
            if clues::missing_library(&RUST, errors).is_none() {
                return Ok(false);
            }
            let (errors, name) = (start_of_errors(errors), self.site.name);
            return Err(refusal::because(&format!("{errors}\n\n{name} offers no crates.")));
        }
        build.crate_flags = crates::flags(self.package, &build.source.text(), errors)?;
        let has_lent = !build.crate_flags.is_empty();
        if has_lent && !self.site.is_real() && !self.host_offers_crates {
            remarks.push(CRATES_NOTE.into());
        }
        Ok(has_lent)
    }

    fn not_installed(&self, language: &Language, library: MissingLibrary) -> Stop {
        let MissingLibrary { name, complaint } = library;
        let remedy = language.remedy.replace("{problem}", &self.package.name);
        anyhow!("the program needs `{name}`, which is not installed:\n    {complaint:.300}{remedy}")
            .into()
    }
}
