//! Running a program once, under limits.

pub mod census;
pub mod helper;
pub mod interrupt;
mod program;
mod runner;
pub mod supervisor;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub mod usage;

pub use program::{Alias, Files, Program};
pub use runner::{Run, Runner, Supervised};
pub use usage::{Ending, Exit, Limits, USUAL_MEMORY_MIB, Usage, higher};
