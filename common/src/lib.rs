//! What the solutions share. It knows no problem.

// `just sync` copies these into each `main.rs` that names them. So they use only what Rust 1.70's
// std has, and reach each other through `super::`, since `crate::` means another thing there.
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
