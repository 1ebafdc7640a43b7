//! Runs a language's compiler on one source.

use super::refusal::Attempt;
use super::tool::Tool;
use super::{cache, clues, java, tool};
use crate::files;
use crate::process::{Alias, Ending, Limits, Program, Run, Runner, Supervised};
use crate::rules::languages::{Language, OPTIONAL_FLAGS, Placement, RUST};
use crate::rules::sites::{Dialect, Site};
use crate::stop::{NEVER, Stoppable};
use crate::text::{cleaned, pattern};
use anyhow::{Context, Result, anyhow};
use std::env::consts::EXE_SUFFIX;
use std::ffi::OsString;
use std::path::{self, Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

/// With less room than this, a compiler's failure says nothing of the source.
pub const ROOM_BYTES: usize = 16 << 20;
const LIMITS: Limits = Limits {
    memory_mib: Some(8192),
    output_bytes: 1 << 20,
    files_mib: None,
    ..Limits::of(Duration::from_secs(300))
};

/// Rustc names what it writes by itself, as it would split a path in `--emit` at each comma.
const RUST_FILES: &str = "--crate-name main {source} --out-dir {folder}";
/// Where it lists the files that it has read.
const FILES_READ: &str = "main.d";

// Elsewhere the supervisor sets the size of the stack. On Windows only the linker can.
const C_STACK: &str = if cfg!(windows) { "-Wl,--stack,268435456" } else { "" };
const RUST_STACK: &str = match (cfg!(windows), cfg!(target_env = "msvc")) {
    (false, _) => "",
    (true, true) => "-Clink-arg=/STACK:268435456",
    (true, false) => "-Clink-arg=-Wl,--stack,268435456",
};

#[derive(Clone)]
pub struct Source {
    pub path: PathBuf,
    pub bytes: Vec<u8>,
    pub language: &'static Language,
}

impl Source {
    pub fn read(path: &Path, language: &'static Language) -> Result<Self> {
        Ok(Self { bytes: files::read(path)?, path: path::absolute(path)?, language })
    }

    pub fn text(&self) -> String {
        cleaned(&self.bytes)
    }

    pub fn is_utf_16(&self) -> bool {
        matches!(self.bytes[..], [0xFF, 0xFE, ..] | [0xFE, 0xFF, ..])
    }

    /// The folder that it is in, with a final separator.
    pub fn beside(&self) -> PathBuf {
        self.path.with_file_name("")
    }
}

#[derive(Clone, Copy, PartialEq)]
pub enum Surroundings {
    /// Among the user's other files.
    AtHome,
    /// In a folder of its own.
    Alone,
    /// Likewise, and the binary is kept for the next run.
    Pasted,
}

/// How a source is compiled, kept so that it can be compiled again with checks.
pub struct Build {
    pub source: Source,
    pub(super) surroundings: Surroundings,
    site: &'static Site,
    example: PathBuf,
    tool: Vec<OsString>,
    pub(super) note_on_tool: Option<String>,
    pub(super) dialect: &'static Dialect,
    pub(super) crate_flags: Vec<String>,
    pub warnings: String,
}

pub struct Compiled {
    pub program: Program,
    pub warnings: String,
}

/// The paths of one attempt to compile.
pub(super) struct Places {
    folder: PathBuf,
    source: PathBuf,
}

impl Build {
    pub(super) fn new(
        source: &Source,
        surroundings: Surroundings,
        site: &'static Site,
        example: &Path,
    ) -> Result<Self> {
        let Tool { words, note } = tool::find(source.language, site)?;
        Ok(Self {
            source: source.clone(),
            surroundings,
            site,
            example: example.into(),
            tool: words,
            note_on_tool: note,
            dialect: &(source.language.dialects)(site)[0],
            crate_flags: Vec::new(),
            warnings: String::new(),
        })
    }

    /// Settles on the first dialect that compiles. If none does, the first one's errors stand.
    pub(super) fn try_dialects(&mut self, remarks: &mut Vec<String>) -> Attempt<Program> {
        let dialects = (self.source.language.dialects)(self.site);
        let mut first_failure = None;
        for dialect in dialects {
            self.dialect = dialect;
            // A crate can change while its flags stay the same.
            let is_kept = self.surroundings == Surroundings::Pasted && self.crate_flags.is_empty();
            let attempt = if is_kept {
                cache::compile_if_changed(self, &self.example.with_extension("pasted"))
            } else {
                self.compile("")
            };
            match attempt? {
                Ok(Compiled { program, warnings }) => {
                    remarks.extend(first_failure.map(|(refused, _)| {
                        format!(
                            "Note: it does not compile as {refused}, so it was compiled as {}.",
                            dialect.name
                        )
                    }));
                    self.warnings = warnings;
                    return Ok(Ok(program));
                }
                Err(errors) if is_about_the_dialect(dialect, &errors) => {}
                Err(errors) => _ = first_failure.get_or_insert((dialect.name, errors)),
            }
        }
        let too_old = || format!("the compiler is too old for {}", dialects[0].name);
        let (_, errors) = first_failure.with_context(too_old)?;
        Ok(Err(errors))
    }

    /// Compiles in the current dialect, into a new folder.
    pub(super) fn compile(&self, more_flags: &str) -> Attempt<Compiled> {
        let language = self.source.language;
        let folder = Arc::new(files::temporary_folder(self.source.bytes.len())?);
        let places = self.places_in(folder.path())?;
        let warnings = match self.run_compiler(&places, more_flags)? {
            Ok(warnings) => warnings,
            Err(errors) => return Ok(Err(errors)),
        };

        let mut line = language.run.to_string();
        if language.placement == Placement::UnderClassName {
            line = line
                .replace("{class}", &java::main_class(&places.source, folder.path(), self.site)?);
        }
        let program = Program {
            _folder: Some(folder),
            ..self.program(self.expand(&line, &places)?, &places)
        };
        Ok(Ok(Compiled { program, warnings }))
    }

    pub(super) fn places_in(&self, folder: &Path) -> Result<Places> {
        Ok(Places { source: self.place_source(folder)?, folder: folder.into() })
    }

    /// Returns the compiler's warnings, with its refusal of any flag that was then left out.
    pub(super) fn run_compiler(&self, places: &Places, more_flags: &str) -> Attempt<String> {
        let language = self.source.language;
        let line = format!("{} {more_flags}", language.compile);
        let list = places.folder.join(FILES_READ);
        let mut words = self.expand(&line, places)?;
        words.extend(self.crate_flags.iter().map(OsString::from));
        if language.name == RUST.name && self.surroundings != Surroundings::AtHome {
            words.push("--emit=link,dep-info".into());
        }
        let mut refusals = String::new();
        loop {
            let run = self.run_tool(words.clone(), places)?;
            let said = self.with_short_names(&[run.stderr, run.output].concat(), places);
            if run.usage.ending == Ending::Finished {
                return Ok(clues::ensure_one_file_in(&list).map(|()| refusals + &said));
            }
            let refused = OPTIONAL_FLAGS.iter().find(|flag| first_line(&said).contains(*flag));
            let is_refused = |word: &OsString| {
                refused.is_some_and(|flag| word.to_string_lossy().starts_with(flag))
            };
            let Some(at) = words.iter().position(is_refused) else {
                self.ensure_source_is_at_fault(&run.usage.ending, &said, places)?;
                return Ok(Err(said));
            };
            words.remove(at);
            refusals += &format!("{said}\n");
        }
    }

    pub(super) fn program(&self, words: Vec<OsString>, places: &Places) -> Program {
        let alias = Alias { copy: places.source.clone(), original: self.source.path.clone() };
        Program { alias: Some(alias), ..Program::built(words) }
    }

    /// Asks the compiler for its version.
    pub(super) fn probe(&self, places: &Places) -> Stoppable<Run> {
        self.run_tool(self.expand(self.source.language.probe, places)?, places)
    }

    fn run_tool(&self, words: Vec<OsString>, places: &Places) -> Stoppable<Run> {
        let tool = self.program(words, places).with_environment(self.site.environment);
        // Diagnostics are read, so they have to be in English.
        let mut tool = tool.with_environment(&[("LANGUAGE", "en")]);
        // Whatever a stopped compiler leaves behind then goes with the folder.
        tool.environment.extend(["TMPDIR", "TMP"].map(|name| (name, places.folder.clone().into())));
        Supervised::new(&self.example, tool).run(b"", LIMITS, NEVER)
    }

    /// Fails unless the compiler ran to its end, and so had its say on the source.
    fn ensure_source_is_at_fault(
        &self,
        ending: &Ending,
        said: &str,
        places: &Places,
    ) -> Stoppable<()> {
        files::ensure_room(ROOM_BYTES)?;
        let file = self.source.path.file_name().unwrap_or_default().to_string_lossy();
        let trouble = if said.contains("No space left on device") {
            "found a disk full"
        } else if was_stopped(ending) {
            "was stopped before it had finished"
        } else if !said.contains(&*file) && self.probe(places)?.usage.ending != Ending::Finished {
            // A version manager's shim is there even when its compiler is not.
            "cannot start"
        } else {
            return Ok(());
        };
        Err(anyhow!("the compiler {trouble}:\n{said}").into())
    }

    /// The file to give the compiler: the user's own, or a copy in `folder`.
    fn place_source(&self, folder: &Path) -> Result<PathBuf> {
        let Source { path, bytes, language } = &self.source;
        let same_name = folder.join(path.file_name().unwrap_or_default());
        let copy = match (&language.placement, self.surroundings) {
            (Placement::InPlace | Placement::ByDialect, Surroundings::AtHome) => {
                return Ok(path.clone());
            }
            (Placement::InPlace, _) => same_name,
            (Placement::ByDialect, _) => same_name.with_extension(self.dialect.flags),
            (Placement::Named(name), _) => folder.join(name),
            (Placement::UnderClassName, _) => return java::copy(&self.source.text(), &same_name),
        };
        files::write(&copy, bytes)?;
        Ok(copy)
    }

    /// Turns a command line of the languages' table into words.
    fn expand(&self, line: &str, places: &Places) -> Result<Vec<OsString>> {
        let site = self.site;
        let define = if site.defines_online_judge { self.source.language.define } else { "" };
        let line = line
            .replace("{flags}", self.dialect.flags)
            .replace("{c-flags}", site.c_flags)
            .replace("{java-flags}", site.java_flags)
            .replace("{node-flags}", site.node_flags)
            .replace("{define}", define)
            .replace("{c-stack}", C_STACK)
            .replace("{rust-rest}", &format!("{RUST_STACK} {RUST_FILES}"));
        // Paths go in after the line is split, since they may hold spaces.
        let mut words = Vec::new();
        for word in shlex::split(&line).context("a language's command line is malformed")? {
            let (prefix, name) = word.split_at(word.find('{').unwrap_or(word.len()));
            let path = match name {
                "{tool}" => {
                    words.extend(self.tool.iter().cloned());
                    continue;
                }
                "{java}" => tool::java_of(self.tool[0].as_ref(), &places.folder)?,
                "{source}" => places.source.clone(),
                "{binary}" => binary_in(&places.folder),
                "{beside}" if self.surroundings == Surroundings::AtHome => self.source.beside(),
                "{folder}" | "{beside}" => places.folder.clone(),
                _ => name.into(),
            };
            words.push(OsString::from_iter([prefix.as_ref(), path.as_os_str()]));
        }
        Ok(words)
    }

    /// Files go by their short names, wherever they were compiled.
    fn with_short_names(&self, said: &[u8], places: &Places) -> String {
        let beside = regex_lite::escape(&self.source.beside().to_string_lossy());
        let folder = places.folder.file_name().unwrap_or_default().to_string_lossy();
        let folders = pattern(&format!(
            r#"(?m)(^|[ "])(?:{beside}|\S*{}[/\\])"#,
            regex_lite::escape(&folder)
        ));
        folders.replace_all(&String::from_utf8_lossy(said), "$1").trim().into()
    }
}

pub fn binary_in(folder: &Path) -> PathBuf {
    folder.join(format!("main{EXE_SUFFIX}"))
}

fn was_stopped(ending: &Ending) -> bool {
    match ending {
        Ending::Crashed(exit) => exit.code.is_none(),
        // Megabytes of errors are errors still.
        _ => *ending != Ending::Flooded,
    }
}

fn first_line(errors: &str) -> &str {
    errors.lines().next().unwrap_or_default()
}

/// Whether the compiler is older than this standard, or the source is plainly an ES module.
fn is_about_the_dialect(dialect: &Dialect, errors: &str) -> bool {
    let wants_module =
        pattern("SyntaxError: (Cannot use .*import|await is only|Unexpected token 'export')");
    (dialect.flags.starts_with("-std") && first_line(errors).contains(dialect.flags))
        || (dialect.flags == "cjs" && wants_module.is_match(errors))
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::process::Exit;

    #[test]
    fn a_compiler_that_times_out_has_refused_nothing() {
        assert!(was_stopped(&Ending::TimedOut(LIMITS.time)));
        assert!(!was_stopped(&Ending::Crashed(Exit::with_code(1))));
    }
}
