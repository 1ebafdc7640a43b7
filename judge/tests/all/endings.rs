//! However the tool ends, the program ends too.

use crate::{Folder, Says};
use assert_cmd::assert::{Assert, OutputAssertExt};
use nix::sys::signal::{Signal, kill};
use nix::unistd::Pid;
use std::fs::File;
use std::io::{BufRead, BufReader, Read};
use std::process::{Command, Stdio};
use std::sync::mpsc;
use std::thread;
use std::time::Duration;

/// It holds a pipe open, which therefore ends only if it is stopped.
const LINGER: &str = "(echo started; sleep 100; echo survived) > pipe";

/// Signals the tool once `LINGER` has started, and checks that this does not survive.
fn end_with(signal: Option<Signal>, folder: &Folder, mut command: Command) -> Assert {
    Command::new("mkfifo").arg(folder.path("pipe")).assert().success();
    let child = command.stdout(Stdio::piped()).stderr(Stdio::piped()).spawn().unwrap();
    let (sender, opened) = mpsc::channel();
    let path = folder.path("pipe");
    thread::spawn(move || sender.send(File::open(path).unwrap()));
    let pipe = opened.recv_timeout(Duration::from_secs(60)).expect("the program never started");
    let (mut pipe, mut heard) = (BufReader::new(pipe), String::new());
    pipe.read_line(&mut heard).unwrap();
    kill(Pid::from_raw(child.id() as i32), signal).unwrap();
    pipe.read_to_string(&mut heard).unwrap();
    assert_eq!(heard, "started\n");
    child.wait_with_output().unwrap().assert()
}

fn lingering(folder: &Folder, line: &str) -> Command {
    folder
        .command("transformations", &["--cases", "cases", "--time-limit", "200", "--command", line])
}

#[test]
#[ignore = "it waits for a hang; .ci/run runs it"]
fn a_hang_is_stopped_with_its_children() {
    let folder = Folder::with(&[("a.in", "1 @ @"), ("a.ans", "1\n")]);
    let line = format!("[ -e ran ] && sleep 100; : > ran; {LINGER} & wait");
    let command = folder
        .command("transformations", &["--cases", ".", "--time-limit", "1", "--command", &line]);
    end_with(None, &folder, command).code(1).says(&["TLE: "]);
}

#[test]
fn no_signal_leaves_the_program_running() {
    // These tests may be running under `nohup` themselves.
    let ignores_hang_up =
        Command::new("sh").args(["-c", "kill -HUP $$"]).status().unwrap().success();
    let hang_up = (!ignores_hang_up).then_some(Signal::SIGHUP);
    for signal in [Signal::SIGINT, Signal::SIGTERM, Signal::SIGKILL].into_iter().chain(hang_up) {
        let folder = Folder::with_one_case(&[]);
        // On Linux, even a child that leaves the process group is found.
        let escape = if cfg!(target_os = "linux") { "setsid" } else { "" };
        let command = lingering(&folder, &format!("{escape} sh -c '{LINGER}' & wait"));
        end_with(Some(signal), &folder, command).failure().stdout("");
    }
}

#[test]
fn under_nohup_a_hang_up_stops_nothing() {
    let folder = Folder::with_one_case(&[]);
    // The program's parent is its supervisor, whose parent is the tool.
    let tool = lingering(&folder, "kill -HUP $(ps -o ppid= -p $PPID); sleep 0.2; echo 1");
    let mut command = Command::new("nohup");
    command.arg(tool.get_program()).args(tool.get_args()).current_dir(folder.path(""));
    command.envs(tool.get_envs().map(|(name, value)| (name, value.unwrap())));
    command.assert().ends_as(&["AC: "]);
}

#[test]
fn ctrl_c_shows_the_smallest_failure_so_far() {
    let folder = Folder::with(&[("cases/a.in", "2\n@-\n--\n@@\n@@\n"), ("cases/a.ans", "7\n")]);
    let command = lingering(&folder, &format!("read side; [ $side = 2 ] || {LINGER}; echo 0"));
    let says = ["WA: ", "Input:\n    2\n", "smallest failing input so far", "Saved as"];
    end_with(Some(Signal::SIGINT), &folder, command).code(1).says(&says);
}

#[test]
fn ctrl_c_during_compilation_is_no_compile_error_and_leaves_nothing() {
    let folder = Folder::with_one_case(&[("a.c", "")]);
    let mut command = folder.command("transformations", &["a.c"]);
    let temporary = folder.path("temporary");
    std::fs::create_dir(&temporary).unwrap();
    let compiler =
        format!("sh -c ': > \"$TMPDIR/half.o\"; cd \"{}\"; {LINGER}'", folder.path("").display());
    command.env("CC", compiler).env("TMPDIR", &temporary);
    end_with(Some(Signal::SIGINT), &folder, command)
        .code(2)
        .stdout("")
        .stderr("error: interrupted\n");
    assert_eq!(temporary.read_dir().unwrap().count(), 0);
}

#[test]
fn ctrl_c_says_how_far_a_search_got() {
    let folder =
        Folder::with_one_case(&[("cases/b.in", "2\n--\n--\n--\n--\n"), ("cases/b.ans", "1\n")]);
    let command = lingering(&folder, &format!("read side; [ $side = 1 ] || {LINGER}; echo 1"));
    end_with(Some(Signal::SIGINT), &folder, command).code(2).says(&["Interrupted after 1 inputs"]);
}
