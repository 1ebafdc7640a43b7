//! Runs a command, then prints its wall seconds and peak MiB on standard error.
//!
//! A child's peak memory starts at its parent's, so the parent has to be this small.

#[cfg(unix)]
fn main() -> anyhow::Result<()> {
    use anyhow::{Context, ensure};
    use nix::sys::resource::{UsageWho, getrusage};
    use std::process::{Command, ExitStatus};

    let mut words = std::env::args_os().skip(1);
    let mut command = Command::new(words.next().context("usage: measure PROGRAM [ARGUMENT]...")?);
    let start = std::time::Instant::now();
    let status: ExitStatus = command.args(words).status()?;
    let seconds: f64 = start.elapsed().as_secs_f64();
    ensure!(status.success(), "it ended with {status}");
    let units_per_mib: f64 = if cfg!(target_os = "macos") { 1024.0 * 1024.0 } else { 1024.0 };
    eprintln!(
        "{seconds} {}",
        getrusage(UsageWho::RUSAGE_CHILDREN)?.max_rss() as f64 / units_per_mib
    );
    Ok(())
}

#[cfg(not(unix))]
fn main() -> anyhow::Result<()> {
    anyhow::bail!("measuring peak memory needs a Unix")
}
