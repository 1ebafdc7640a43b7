//! The tool behind the just recipes. It keeps no list of problems: each describes itself by
//! implementing [`Case`] in its `examples/judge.rs`, which is built with [`main`].

mod bench;
mod case;
pub mod checks;
mod cli;
mod compile;
mod program;
mod report;
mod scaffold;
mod sync;
mod testdata;
mod trial;
mod verdict;
mod workspace;

pub use case::{Case, Workload, shorter_lists, smaller_numbers};
#[doc(hidden)]
pub use cli::dispatch;
pub use cli::main;
pub use fastrand::Rng;
