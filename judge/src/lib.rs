//! The tool behind the just recipes. It keeps no list of problems: each describes itself as a
//! [`Problem`] in its `examples/judge.rs`, and that example, once built, does the judging.
//!
//! `docs/maintaining.md` describes the layers. Each module uses only those declared above it.

mod text;

mod difference;

mod remark;

mod files;

mod stop;

mod parallel;

mod workspace;

mod rules;

mod process;

mod build;

mod paste;

mod problem;

mod author;

mod inputs;

mod failures;

mod answers;

mod suite;

mod engine;

mod report;

mod commands;

mod cli;

pub mod checks;

#[cfg(test)]
mod tests;

#[doc(hidden)]
pub use cli::dispatch;
pub use problem::Problem;
pub use problem::case::{Case, Workload, shorter_lists, smaller_numbers};
pub use problem::rng::Rng;
pub use stop::decline;

// Cargo.toml says why these are dependencies. Cargo would warn that they are unused.
use {num_traits as _, proconio as _};
