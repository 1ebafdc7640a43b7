//! Arguments, pipes and terminals. `common` handles them for every problem, so one is enough.

use assert_cmd::Command;
use judge::checks::in_both_builds;
use predicates::str::{contains, starts_with};
use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_rps");
const CASE: &str = "1\n1 2 1\nRP\n";

/// Fails the test, in place of hanging it, if `wait` never returns.
fn without_hanging<T: Send + 'static>(wait: impl FnOnce() -> T + Send + 'static) -> T {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || sender.send(wait()));
    receiver.recv_timeout(Duration::from_secs(60)).expect("the program is stuck")
}

#[test]
fn arguments() {
    let run = |arguments: &[&str]| Command::new(BINARY).args(arguments).write_stdin(CASE).assert();
    run(&["-"]).success().stdout("PP\n");
    run(&["../testdata/rps/zero-days.in"]).success().stdout("RP\nSR\n");
    run(&["--help"]).success().stdout(contains("Example:"));
    run(&["--version"]).success().stdout(starts_with("rps "));
    run(&["--nonsense"]).code(2).stdout("");
    run(&["one", "two"]).code(2).stdout("");
    run(&["missing.in"]).code(1).stderr(starts_with("error: cannot read \"missing.in\": "));
    run(&["src"]).code(1).stderr(starts_with("error: cannot read \"src\": "));
}

#[test]
fn utf_16_and_wide_spaces_are_read_in_either_byte_order() {
    let text = format!("\u{feff}{}", CASE.replace(' ', "\u{3000}\u{a0}"));
    for to_bytes in [u16::to_le_bytes, u16::to_be_bytes] {
        let input: Vec<u8> = text.encode_utf16().flat_map(to_bytes).collect();
        Command::new(BINARY).write_stdin(input).assert().success().stdout("PP\n");
    }
    // Enough three-byte spaces for some to straddle two reads.
    let input = "\u{3000}".repeat(100_000) + CASE;
    Command::new(BINARY).write_stdin(input).assert().success().stdout("PP\n");
}

#[test]
fn answers_stand_whatever_follows() {
    in_both_builds(BINARY, |command| {
        let run =
            |input: &[u8]| Command::from(command()).write_stdin(input).assert().stdout("PP\n");
        run(b"1\n1 2 1\nRP\n\nSS\n")
            .success()
            .stderr("warning: line 5: ignored input after the last case\n");
        run(b"2\n1 2 1\nRP\n\xF0\0").code(1).stderr(starts_with("error: line 4: "));
    });
}

#[test]
fn an_open_pipe_gets_each_answer_before_the_wait() {
    in_both_builds(BINARY, |command| {
        let mut child = command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        without_hanging(move || {
            for (case, answer) in [("2\n1 2 1\nRP\r", b"PP\n"), ("1 1 1\nS\n", b"\nS\n")] {
                stdin.write_all(case.as_bytes()).unwrap();
                let mut received = [0; 3];
                stdout.read_exact(&mut received).unwrap();
                assert_eq!(&received, answer);
            }
        });
        assert!(child.wait().unwrap().success());
    });
}

#[test]
#[cfg(unix)]
fn at_a_terminal_it_ends_after_the_last_case() {
    in_both_builds(BINARY, |command| {
        for (typed, answer) in [(CASE, "PP\n"), ("0\n", "")] {
            let terminal = nix::pty::openpty(None, None).unwrap();
            let child = command().stdin(terminal.slave).stdout(Stdio::piped()).spawn().unwrap();
            let mut keyboard = std::fs::File::from(terminal.master);
            keyboard.write_all(typed.as_bytes()).unwrap();
            let output = without_hanging(|| child.wait_with_output().unwrap());
            assert_cmd::assert::Assert::new(output).success().stdout(answer);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    use assert_cmd::assert::OutputAssertExt;
    use std::fs::File;
    in_both_builds(BINARY, |command| {
        let input = || File::open("../testdata/rps/one-day.in").unwrap();
        let (_, closed) = std::io::pipe().unwrap();
        command().stdin(input()).stdout(closed).assert().success().stderr("");
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = command().stdin(input()).stdout(full).assert();
        run.code(1).stderr(starts_with("error: cannot write the output: "));
    });
}
