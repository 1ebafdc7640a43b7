//! A second copy of a problem's `examples/judge.rs`, which answers the tool's requests.
//!
//! Messages travel on its standard streams. The problem's own code may print there too, so each
//! message starts with a mark, and everything else is kept only to explain a crash.

use super::{interrupt, system};
use crate::stop::{Cancel, NEVER, Stop, Stoppable};
use crate::text::last_lines;
use anyhow::{Context, Result, anyhow};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use std::io::{self, BufRead, BufReader, Write};
use std::process::{Child, Command, ExitStatus, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::thread;
use std::time::Duration;

const MARK: &str = "\0message ";
const MOST_CHATTER_BYTES: usize = 16 << 10;

/// The texts follow the head as they are, since megabytes of JSON would be slow.
pub struct Message<Head> {
    pub head: Head,
    pub texts: Vec<String>,
}

#[derive(Serialize, Deserialize)]
struct Envelope<Head> {
    head: Head,
    lengths: Vec<usize>,
}

fn send(stream: &mut impl Write, head: &impl Serialize, texts: &[impl AsRef<str>]) -> Result<()> {
    let lengths = texts.iter().map(|text| text.as_ref().len()).collect();
    let mut message = format!("\n{MARK}{}\n", serde_json::to_string(&Envelope { head, lengths })?);
    message.extend(texts.iter().map(AsRef::as_ref));
    stream.write_all(message.as_bytes())?;
    Ok(stream.flush()?)
}

/// The next message, if one comes. The end of what came before it is left in `chatter`.
fn receive<Head: DeserializeOwned>(
    stream: &mut impl BufRead,
    chatter: &mut Vec<u8>,
) -> Option<Message<Head>> {
    let Envelope { head, lengths } = loop {
        let mut line = Vec::new();
        if stream.read_until(b'\n', &mut line).ok()? == 0 {
            return None;
        }
        if let Some(json) = line.strip_prefix(MARK.as_bytes()) {
            break serde_json::from_slice(json).ok()?;
        }
        chatter.append(&mut line);
        chatter.drain(..chatter.len().saturating_sub(MOST_CHATTER_BYTES));
    };
    let mut texts = Vec::new();
    for length in lengths {
        let mut bytes = vec![0; length];
        stream.read_exact(&mut bytes).ok()?;
        texts.push(String::from_utf8(bytes).ok()?);
    }
    Some(Message { head, texts })
}

/// The helper's side: passes each request to `handle`, and returns once the tool has gone.
pub fn listen<Request: DeserializeOwned>(mut handle: impl FnMut(Message<Request>)) {
    // The tool waits to hear that this process has started.
    pulse();
    let mut requests = io::stdin().lock();
    while let Some(request) = receive(&mut requests, &mut Vec::new()) {
        handle(request);
    }
}

/// The helper's side: an empty message, which shows that it is getting on.
pub fn pulse() {
    let _ = send(&mut io::stdout().lock(), &None::<()>, &[""; 0]);
}

/// The helper's side: answers the last request.
pub fn reply(head: &impl Serialize, texts: &[String]) -> Result<()> {
    send(&mut io::stdout().lock(), &Some(head), texts)
}

/// The helper's side: ends it, along with any process that the problem's code has started.
pub fn end_self() -> ! {
    system::kill_helper(std::process::id());
    std::process::exit(0)
}

/// The tool's side.
pub struct Helper<Reply> {
    child: Child,
    /// Each message, and at last what the helper printed before it ended.
    heard: Receiver<Heard<Reply>>,
    pub requests_made: usize,
}

type Heard<Reply> = Result<Message<Option<Reply>>, String>;

/// The helper ended in place of replying.
pub struct Ended {
    pub status: ExitStatus,
    pub last_words: String,
}

impl<Reply: DeserializeOwned + Send + 'static> Helper<Reply> {
    /// Starts `command` out of the reach of Ctrl-C, and waits until it listens.
    pub fn start(mut command: Command) -> Stoppable<Self> {
        let (reader, writer) = io::pipe()?;
        command.stdin(Stdio::piped()).stdout(writer.try_clone()?).stderr(writer);
        system::detach(&mut command);
        let child = command.spawn().context("cannot start the problem's examples/judge.rs")?;
        // The command holds the pipe open.
        drop(command);
        let (sender, heard) = mpsc::channel();
        thread::spawn(move || {
            let mut stream = BufReader::new(reader);
            let mut chatter = Vec::new();
            while let Some(message) = receive(&mut stream, &mut chatter) {
                chatter.clear();
                let _ = sender.send(Ok(message));
            }
            sender.send(Err(last_lines(&chatter).trim().into()))
        });
        let helper = Self { child, heard, requests_made: 0 };
        if let Err(chatter) = helper.wait(NEVER)? {
            return Err(anyhow!("examples/judge.rs ended before `.main()`\n{chatter}").into());
        }
        Ok(helper)
    }

    /// After anything but a reply, the helper is of no further use.
    pub fn ask(
        &mut self,
        head: &impl Serialize,
        texts: &[&str],
        cancel: Cancel,
        on_pulse: &dyn Fn(),
    ) -> Stoppable<Result<Message<Reply>, Ended>> {
        self.requests_made += 1;
        if let Some(requests) = &mut self.child.stdin {
            // If the helper has ended, the wait below says how.
            let _ = send(requests, head, texts);
        }
        loop {
            match self.wait(cancel)? {
                Ok(Message { head: Some(head), texts }) => return Ok(Ok(Message { head, texts })),
                Ok(_) => on_pulse(),
                Err(last_words) => {
                    system::kill_helper(self.child.id());
                    return Ok(Err(Ended { status: self.child.wait()?, last_words }));
                }
            }
        }
    }

    fn wait(&self, cancel: Cancel) -> Stoppable<Heard<Reply>> {
        loop {
            interrupt::check()?;
            match self.heard.recv_timeout(Duration::from_millis(4)) {
                Ok(heard) => return Ok(heard),
                Err(RecvTimeoutError::Timeout) if !cancel() => {}
                Err(_) => return Err(Stop::Cancelled),
            }
        }
    }

    pub fn is_alive(&mut self) -> bool {
        matches!(self.child.try_wait(), Ok(None))
    }

    pub fn id(&self) -> u32 {
        self.child.id()
    }
}

impl<Reply> Drop for Helper<Reply> {
    fn drop(&mut self) {
        if let Ok(None) = self.child.try_wait() {
            // When its input closes, a helper stops all that it has started, and ends.
            drop(self.child.stdin.take());
            while self.heard.recv_timeout(Duration::from_secs(5)).is_ok() {}
            // In case it did not.
            system::kill_helper(self.child.id());
            let _ = self.child.kill();
            let _ = self.child.wait();
        }
    }
}
