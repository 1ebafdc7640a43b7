//! What the solutions share. It knows no problem.

// `just sync` copies these into each `main.rs` that names them, so they use only what Rust 1.70's
// std has. It leaves out what is marked `#[cfg(feature = "common")]`.
//
// A module of methods is copied wherever one of their names is called, on any type. So `console`
// and `grid` call no `map`, `get` or `find`, which would bring in those of `Grid`.
pub mod console;
mod end;
pub mod grid;
mod grid_border;
mod grid_diagonals;
mod grid_filled;
mod grid_find;
mod grid_from_rows;
mod grid_get;
mod grid_map;
mod grid_mirrors;
mod grid_neighbours;
mod grid_places;
mod grid_rows;
mod grid_spaced;
mod grid_step;
mod grid_transposed;
mod grid_turned;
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
