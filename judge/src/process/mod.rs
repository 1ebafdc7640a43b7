//! Running a program once, under limits.

pub mod census;
pub mod helper;
pub mod interrupt;
pub mod program;
pub mod runner;
pub mod supervisor;

#[cfg_attr(unix, path = "unix.rs")]
#[cfg_attr(windows, path = "windows.rs")]
mod system;

pub mod usage;
