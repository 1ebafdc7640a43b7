//! `--explain` and `--gif`.

use crate::{BINARY, command};
use assert_cmd::Command;
use assert_cmd::assert::OutputAssertExt;
use itertools::Itertools;
use judge::checks::Watchdog;
use predicates::prelude::*;
use predicates::str::{contains, ends_with};
use std::fs;

fn rps(arguments: &[&str], input: &str) -> assert_cmd::assert::Assert {
    command().args(arguments).write_stdin(input).assert()
}

fn saved(name: &str) -> String {
    fs::read_to_string(format!("../testdata/rps/{name}")).unwrap()
}

#[test]
fn changed_cells_are_marked_until_the_board_repeats() {
    let days = "Day 0\n R  S  P\n\nDay 1\n R [R][S]\n\nDay 2\n R  R [R]\n\nDay 3\n R  R  R\n\n\
        Day 3 repeats day 2: period 1. So day 50 is the same as day 2.\n\nAnswer, after 50 days:\nRRR\n";
    rps(&["--explain"], "1\n1 3 50\nRSP\n").success().stdout(ends_with(days));
}

#[test]
fn it_names_long_periods_and_ends_in_the_answer() {
    for (name, words) in [
        ("period-10", "period 10."),
        ("past-limits/period-1193010", "period 1193010."),
        ("largest", "left out"),
    ] {
        let answer = saved(&format!("{name}.ans")).rsplit("\n\n").next().unwrap().to_string();
        rps(&["--explain"], &saved(&format!("{name}.in")))
            .success()
            .stdout(contains(words).and(ends_with(answer)));
    }
}

#[test]
fn large_input_stays_bounded() {
    let case =
        format!("300 300 100\nP{}", format!("{}\n", "R".repeat(300)).repeat(300).split_off(1));
    let run = rps(&["--explain"], &format!("50\n{}", case.repeat(50))).success();
    let run = run.stdout(contains("40 cases left out").and(contains("91 more days left out")));
    assert!(run.get_output().stdout.len() < 200_000);
}

#[test]
fn it_says_what_it_has_left_out_and_nothing_else() {
    // Paper crosses a strip of rock at one cell a day.
    let strip = |columns: usize, days: u64| {
        format!("1\n1 {columns} {days}\nP{}\n", "R".repeat(columns - 1))
    };
    for (input, words, is_there) in [
        (strip(26, 1), "(Showing the top left 1 x 25; the rest is left out.)", true),
        (strip(25, 1), "left out", false),
        (strip(100, 66), "more day", false),
        (strip(100, 67), "(1 more day left out.)", true),
        (strip(2, 2), "Day 2 repeats day 1: period 1.\n", true),
    ] {
        let run = rps(&["--explain"], &input).success();
        let text = str::from_utf8(&run.get_output().stdout).unwrap();
        assert_eq!(text.contains(words), is_there, "{words:?} in:\n{text}");
    }
}

#[test]
#[ignore = "it reads boards of a million cells; .ci/run runs it"]
fn only_eleven_days_of_a_huge_board_are_kept_to_name_its_first_repeat() {
    let row = format!("P{}{}", "R".repeat(20), "P".repeat(999_979));
    let run = rps(&["--explain"], &format!("1\n1 1000000 40\n{row}\n")).success();
    run.stdout(contains("Day 11 repeats day 10"));
    let row = format!("P{}{}", "R".repeat(22), "P".repeat(999_977));
    let run = rps(&["--explain"], &format!("1\n1 1000000 40\n{row}\n")).success();
    run.stdout(contains("Later the board repeats with period 1."));
}

/// Each frame of a one-row board, as the palette index of each of its `cells`.
fn frames(path: &str, cells: usize) -> Vec<Vec<u8>> {
    let decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
    let width = usize::from(decoder.width());
    let first_row = |frame: gif::Frame| {
        frame.buffer[..width].iter().step_by(width / cells).copied().collect_vec()
    };
    decoder.into_iter().map(|frame| first_row(frame.unwrap())).collect()
}

#[test]
fn the_animation_has_a_frame_a_day_up_to_a_bound() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("days.gif").display().to_string();
    rps(&["--gif", path], "1\n1 3 2\nRSP\n").success().stdout("RRR\n").stderr("");
    assert_eq!(frames(path, 3), [[0, 2, 1], [0, 0, 2], [0, 0, 0]]);
    rps(&["--gif", path], "1\n1 3 9999\nRSP\n")
        .success()
        .stderr(contains("days 0 to 198, then day 9999"));
    assert_eq!(frames(path, 3).len(), 200);
}

#[test]
fn the_animation_is_of_the_first_case_and_every_case_is_answered() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("days.gif").display().to_string();
    rps(&["--gif", path], "2\n1 3 1\nRSP\n1 3 2\nPPS\n").success().stdout("RRS\n\nSSS\n");
    assert_eq!(frames(path, 3), [[0, 2, 1], [0, 0, 2]]);
}

#[test]
fn the_animation_has_whole_pixels_for_each_cell_and_lingers_on_the_answer() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("days.gif").display().to_string();
    // An empty file holds nothing to lose.
    fs::write(path, "").unwrap();
    rps(&["--gif", path], "1\n3 1 1\nR\nR\nP\n").success();
    let decoder = gif::Decoder::new(fs::File::open(path).unwrap()).unwrap();
    let frames = decoder.into_iter().map(Result::unwrap).collect_vec();
    assert_eq!(frames.iter().map(|frame| frame.delay).collect_vec(), [20, 150]);
    assert_eq!((frames[0].width, frames[0].height), (133, 399));
    assert_eq!(*frames[0].buffer, [[0].repeat(2 * 133 * 133), [1].repeat(133 * 133)].concat());

    for (columns, note) in
        [(1000, ""), (1001, "note: the animation shows a sample of the rows and columns\n")]
    {
        let input = format!("1\n1 {columns} 0\n{}\n", "R".repeat(columns));
        rps(&["--gif", path], &input).success().stderr(note);
    }
}

#[test]
fn a_failed_animation_loses_nothing() {
    let folder = tempfile::tempdir().unwrap();
    let path = &folder.path().join("file").display().to_string();
    for (old, input, error) in [
        ("1\n1 1 1\nR\n", "1\n1 1 1\nR\n", "is not a GIF"),
        ("GIF89a", "1\n1 1 1\nX\n", "line 3"),
        ("GIF89a", "1\n0 5 1\n", "no cells"),
    ] {
        fs::write(path, old).unwrap();
        rps(&["--gif", path], input).code(1).stderr(contains(error));
        assert_eq!(fs::read_to_string(path).unwrap(), old);
    }
}

#[test]
fn the_animation_is_written_though_nobody_reads_the_answers() {
    let _watchdog = Watchdog::start();
    let folder = tempfile::tempdir().unwrap();
    let (input, path) = (folder.path().join("input"), folder.path().join("days.gif"));
    for later_cases in [0, 100_000] {
        fs::write(
            &input,
            format!("{}\n{}", later_cases + 1, "1 3 2\nRSP\n".repeat(later_cases + 1)),
        )
        .unwrap();
        let run = |path: &std::path::Path| {
            let (_, closed) = std::io::pipe().unwrap();
            std::process::Command::new(BINARY)
                .arg("--gif")
                .args([path, &input])
                .stdout(closed)
                .assert()
        };
        run(&path).success();
        assert_eq!(frames(path.to_str().unwrap(), 3).len(), 3);
        fs::remove_file(&path).unwrap();
        run(&folder.path().join("missing/days.gif")).code(1).stderr(contains("days.gif"));
    }
}

#[test]
#[cfg(unix)]
fn a_failed_write_keeps_the_old_animation_and_a_link_stays_a_link() {
    let _watchdog = Watchdog::start();
    let folder = tempfile::tempdir().unwrap();
    let (old, link) = (folder.path().join("old.gif"), folder.path().join("link.gif"));
    fs::write(&old, "GIF89a").unwrap();
    std::os::unix::fs::symlink(&old, &link).unwrap();
    let run = |limit: &str| {
        let line = format!("trap '' XFSZ; ulimit -f {limit}; exec \"$0\" --gif \"$1\"");
        Command::new("sh")
            .args(["-c", &line, BINARY])
            .arg(&link)
            .write_stdin("1\n1 3 2\nRSP\n")
            .assert()
    };
    run("0").code(1).stdout("RRR\n").stderr(contains("link.gif"));
    assert_eq!(fs::read_to_string(&old).unwrap(), "GIF89a");
    assert_eq!(folder.path().read_dir().unwrap().count(), 2);
    run("unlimited").success();
    assert!(link.is_symlink());
    assert_eq!(frames(old.to_str().unwrap(), 3).len(), 3);
}
