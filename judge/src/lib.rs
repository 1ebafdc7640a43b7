//! The tool behind the just recipes. It keeps no list of problems: each describes itself as a
//! [`Problem`] in its `examples/judge.rs`, and that example, once built, does the judging.

/// As `println!`, but a closed pipe neither panics nor changes a verdict's exit status.
macro_rules! say {
    ($($words:tt)*) => {{
        use std::io::Write;
        let _ = writeln!(std::io::stdout(), $($words)*);
    }};
}

mod bench;
pub mod checks;
mod cli;
mod judging;
mod problem;
mod program;
mod scaffold;
mod sync;

#[doc(hidden)]
pub use cli::dispatch;
pub use fastrand::Rng;
pub use problem::Problem;
pub use problem::case::{Case, Workload, shorter_lists, smaller_numbers};

/// Short for `Problem::of_cases::<C>().main()`.
pub fn main<C: Case>() -> std::process::ExitCode {
    Problem::of_cases::<C>().main()
}
