//! Calls a problem's own function, and names it if it panics or hangs.

use crate::program::interrupt;
use anyhow::{Result, anyhow, bail};
use std::cell::RefCell;
use std::sync::Once;
use std::sync::mpsc::{self, Sender};
use std::time::{Duration, Instant};
use std::{panic, thread};

const PATIENCE: Duration = Duration::from_secs(10);

thread_local! {
    /// On a guarded thread, takes a panic's words in place of standard error.
    static PANICS: RefCell<Option<Sender<String>>> = const { RefCell::new(None) };
}

#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct Panicked(String);

pub fn guarded<T: Send + 'static>(
    who: &str,
    call: impl FnOnce() -> T + Send + 'static,
) -> Result<T> {
    static HOOK: Once = Once::new();
    HOOK.call_once(|| {
        let usual = panic::take_hook();
        panic::set_hook(Box::new(move |panic| match PANICS.take() {
            Some(sender) => _ = sender.send(panic.to_string().replace(":\n", ": ")),
            None => usual(panic),
        }));
    });
    let (sender, panics) = mpsc::channel();
    let worker = thread::Builder::new().stack_size(64 << 20).spawn(move || {
        PANICS.set(Some(sender));
        call()
    })?;
    let start = Instant::now();
    while start.elapsed() < PATIENCE {
        match panics.recv_timeout(Duration::from_millis(20)) {
            Ok(words) => bail!(Panicked(format!("{who} {words}"))),
            Err(mpsc::RecvTimeoutError::Timeout) => interrupt::check()?,
            Err(_) => return worker.join().map_err(|_| anyhow!("{who} panicked")),
        }
    }
    bail!("{who} was still running after {PATIENCE:?}")
}
