//! Arguments, pipes and terminals, through the solution in `echo/solution.rs`.

use assert_cmd::Command;
use predicates::str::starts_with;
use std::io::{Read, Write};
use std::process::Stdio;
use std::sync::mpsc;
use std::time::Duration;

const BINARY: &str = env!("CARGO_BIN_EXE_common-test-echo");
const CASE: &str = "1\n1 2\nRP\n";
const TIME_LIMIT: Duration = Duration::from_secs(60);

/// Calls `check` with a maker of commands: for cargo's way in, then for a pasted file's.
fn in_both_builds(check: fn(&dyn Fn() -> std::process::Command)) {
    for entry in ["cli", "on_stdio"] {
        let command = move || {
            let mut command = std::process::Command::new(BINARY);
            command.env("ENTRY", entry);
            command
        };
        without_hanging(move || check(&command));
    }
}

fn echo() -> Command {
    let mut command = Command::new(BINARY);
    command.timeout(TIME_LIMIT);
    command
}

/// Fails the test, in place of hanging it, if `wait` never returns.
fn without_hanging(wait: impl FnOnce() + Send + 'static) {
    let (sender, receiver) = mpsc::channel();
    std::thread::spawn(move || {
        wait();
        sender.send(())
    });
    receiver.recv_timeout(TIME_LIMIT).expect("the check has failed, or the program is stuck")
}

#[test]
fn arguments() {
    let run = |arguments: &[&str]| echo().args(arguments).write_stdin(CASE).assert();
    run(&["-"]).success().stdout("RP\n");
    run(&["tests/echo/sample.in"]).success().stdout("RP\nSR\n");
    run(&["--explain"]).success().stdout("explained\nRP\n");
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
        echo().write_stdin(input).assert().success().stdout("RP\n");
    }
    // Enough three-byte spaces for some to straddle two reads.
    let input = "\u{3000}".repeat(100_000) + CASE;
    echo().write_stdin(input).assert().success().stdout("RP\n");
}

#[test]
fn answers_stand_whatever_follows() {
    in_both_builds(|command| {
        let run =
            |input: &[u8]| Command::from(command()).write_stdin(input).assert().stdout("RP\n");
        run(b"1\n1 2\nRP\n\nSS\n")
            .success()
            .stderr("warning: line 5: ignored input after the last case\n");
        run(b"2\n1 2\nRP\n\xF0\0").code(1).stderr(starts_with("error: line 4: "));
    });
}

#[test]
fn an_open_pipe_gets_each_answer_before_the_wait() {
    in_both_builds(|command| {
        let mut child = command().stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
        let (mut stdin, mut stdout) = (child.stdin.take().unwrap(), child.stdout.take().unwrap());
        for (case, answer) in [("2\n1 2\nRP\r", b"RP\n"), ("1 2\nSS\n", b"SS\n")] {
            stdin.write_all(case.as_bytes()).unwrap();
            let mut received = [0; 3];
            stdout.read_exact(&mut received).unwrap();
            assert_eq!(&received, answer);
        }
        drop(stdin);
        assert!(child.wait().unwrap().success());
    });
}

#[test]
fn what_is_printed_before_the_first_read_needs_no_input() {
    in_both_builds(|command| {
        let mut command = command();
        command.env("GREETING", "hello").stdin(Stdio::piped()).stdout(Stdio::piped());
        let mut child = command.spawn().unwrap();
        let mut stdout = child.stdout.take().unwrap();
        let mut greeting = [0; 5];
        stdout.read_exact(&mut greeting).unwrap();
        assert_eq!(&greeting, b"hello");
        child.stdin.take().unwrap().write_all("\u{feff}0\n".as_bytes()).unwrap();
        assert!(child.wait().unwrap().success());
    });
}

#[test]
fn a_solution_with_no_options_still_takes_a_file() {
    let run = |arguments: &[&str]| {
        echo().env("ENTRY", "program").args(arguments).write_stdin(CASE).assert()
    };
    run(&[]).success().stdout("RP\n");
    run(&["tests/echo/sample.in"]).success().stdout("RP\nSR\n");
    run(&["missing.in"]).code(1).stderr(starts_with("error: cannot read \"missing.in\": "));
    run(&["--explain"]).code(2);
}

#[test]
#[cfg(unix)]
fn at_a_terminal_it_ends_after_the_last_case() {
    in_both_builds(|command| {
        for (typed, answer) in [(CASE, "RP\n"), ("0\n", "")] {
            let terminal = nix::pty::openpty(None, None).unwrap();
            let child = command().stdin(terminal.slave).stdout(Stdio::piped()).spawn().unwrap();
            let mut keyboard = std::fs::File::from(terminal.master);
            keyboard.write_all(typed.as_bytes()).unwrap();
            let output = child.wait_with_output().unwrap();
            assert_cmd::assert::Assert::new(output).success().stdout(answer);
        }
    });
}

#[test]
#[cfg(target_os = "linux")]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    use assert_cmd::assert::OutputAssertExt;
    use std::fs::File;
    in_both_builds(|command| {
        let input = || File::open("tests/echo/sample.in").unwrap();
        let (_, closed) = std::io::pipe().unwrap();
        command().stdin(input()).stdout(closed).assert().success().stderr("");
        let full = File::options().write(true).open("/dev/full").unwrap();
        let run = command().stdin(input()).stdout(full).assert();
        run.code(1).stderr(starts_with("error: cannot write the output: "));
    });
}

#[test]
fn a_solutions_own_error_is_not_blamed_on_the_output() {
    in_both_builds(|command| {
        let run = Command::from(command()).env("FAIL", "no table").write_stdin(CASE).assert();
        run.code(1).stdout("RP\n").stderr("error: no table\n");
    });
}

#[test]
fn an_explanation_shows_the_first_nine_cases_and_the_last() {
    let shown = |count: u64| {
        let mut output = Vec::new();
        for case in 1..=count {
            if common::explain::begin_case(&mut output, case, count).unwrap() {
                write!(output, "{case}").unwrap();
            }
        }
        String::from_utf8(output).unwrap()
    };
    let first_nine = "1\n2\n3\n4\n5\n6\n7\n8\n9\n";
    assert_eq!(shown(10), format!("{first_nine}10"));
    for (count, left_out) in [(11, "1 case"), (25, "15 cases")] {
        let note = format!("({left_out} left out; run without --explain for every answer.)");
        assert_eq!(shown(count), format!("{first_nine}{note}\n\n{count}"));
    }
}
