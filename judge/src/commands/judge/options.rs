//! The arguments of `just judge`.

use crate::process::USUAL_MEMORY_MIB;
use crate::rules::sites::{self, SITES, Site};
use crate::workspace::Package;
use anyhow::{Result, ensure};
use clap::Args;
use clap::builder::{PossibleValuesParser, TypedValueParser};
use std::path::{Path, PathBuf};
use std::time::Duration;

#[derive(Args)]
pub struct Options {
    /// The problem's folder name, such as rps. Inside that folder, it can be left out
    #[arg(value_name = "PROBLEM")]
    pub first_word: Option<PathBuf>,
    /// A C, C++, Go, Java, JavaScript, Pascal, Python, Ruby or Rust file, or an executable
    /// [default: the problem's main.rs]
    #[arg(value_name = "SOLUTION")]
    pub second_word: Option<PathBuf>,
    /// Judge this shell command in place of a file
    #[arg(long, value_name = "CMD", conflicts_with = "second_word")]
    pub command: Option<String>,
    /// Compile and compare as this judge does [default: the problem's own, if it names one]
    #[arg(long = "as", value_name = "JUDGE", value_parser = parse_site(), ignore_case = true)]
    pub site: Option<&'static Site>,
    /// The program reads the file IN and writes the file OUT
    #[arg(long, num_args = 2, value_names = ["IN", "OUT"], value_parser = parse_file_name)]
    #[arg(action = clap::ArgAction::Set)]
    pub files: Vec<String>,
    /// The seed of the generated inputs [default: random]
    #[arg(long, value_name = "N")]
    pub seed: Option<u64>,
    /// Generate about this many inputs; with 0, only saved ones are run
    #[arg(long, value_name = "N", conflicts_with = "cases")]
    pub runs: Option<u32>,
    /// Wall time allowed for each input [default: the problem's own, or 10]
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    pub time_limit: Option<Duration>,
    /// Resident memory allowed
    #[arg(long, value_name = "MIB", default_value_t = USUAL_MEMORY_MIB)]
    #[arg(value_parser = clap::value_parser!(u32).range(1..))]
    pub memory_limit: u32,
    /// Run this folder of cases, or this one input file, in place of the built-in ones
    #[arg(long, value_name = "PATH")]
    pub cases: Option<PathBuf>,
    /// Only print a few generated inputs
    #[arg(long, conflicts_with = "cases")]
    pub show_inputs: bool,
    /// These two keep the tool's own tests out of the user's folders
    #[arg(long, hide = true)]
    pub failures: Option<PathBuf>,
    #[arg(long, hide = true)]
    pub testdata: Option<PathBuf>,
}

impl Options {
    pub fn seed_or_random(&self) -> u64 {
        self.seed.unwrap_or_else(|| fastrand::u64(..1_000_000))
    }

    /// A lone word is the solution, unless it is the name of `package`.
    pub fn file(&self, package: &Package) -> Result<Option<&Path>> {
        let lone_file = self.first_word.as_deref().filter(|word| !package.is_named(word));
        let file = self.second_word.as_deref().or(lone_file);
        ensure!(file.is_none() || self.command.is_none(), "a file cannot be used with --command");
        Ok(file)
    }
}

fn parse_site() -> impl TypedValueParser<Value = &'static Site> {
    let ids = PossibleValuesParser::new(SITES.iter().map(|site| site.id));
    ids.try_map(|id| sites::named(&id).ok_or("no such judge"))
}

fn parse_seconds(text: &str) -> Result<Duration, &'static str> {
    let limit = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    limit.filter(|limit| !limit.is_zero()).ok_or("expected a positive number of seconds")
}

fn parse_file_name(text: &str) -> Result<String, &'static str> {
    let is_name = Path::new(text).file_name().is_some_and(|name| name == text);
    is_name.then(|| text.into()).ok_or("expected a file's name, without a folder")
}
