//! What the solutions share. It knows no problem.

// `just sync` copies these into each `main.rs` that names them, so they use only what Rust 1.70's
// std has. It leaves out what is marked `#[cfg(feature = "common")]`.
pub mod console;
mod end;
pub mod grid;
pub mod letters;
pub mod line;
pub mod number_grid;
pub mod program;
pub mod row;
pub mod run;
pub mod value;

// For cargo's builds only.
pub mod cli;
mod decode;
pub mod explain;
mod unicode_spaces;
