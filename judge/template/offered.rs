//! The crates that `main.rs` may use. Naming them here keeps cargo from warning of unused ones.

#[cfg(feature = "common")]
use {clap as _, common as _};
use {itertools as _, proconio as _};
