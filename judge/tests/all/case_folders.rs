//! `--cases`, on folders as people keep them.

use crate::{Folder, Says};
use assert_cmd::assert::{Assert, OutputAssertExt};
use predicates::str::contains;

const ONE: &str = "echo 'Case #1: 1'";

fn judge(folder: &Folder, line: &str) -> Assert {
    folder.judge("saving-universe", &["--cases", "data", "--command", line])
}

#[test]
fn subfolders_are_entered_or_named() {
    let folder = Folder::with(&[
        ("data/sample/1.in", "1\n1 CS\n"),
        ("data/sample/1.ans", "Case #1: 1\n"),
        ("data/secret/1.IN", "1\n3 CSCSS\n"),
        ("data/secret/1.OUT", "Case #1: 5\n"),
        ("data/secret/._1.in", "\0"),
    ]);
    judge(&folder, ONE).code(1).says(&["1 of 2 cases failed: data/secret/1.IN (WA)", "!Left out"]);
    std::os::unix::fs::symlink("nothing", folder.path("data/secret/.#1.in")).unwrap();
    judge(&folder, "false").code(1).says(&["2 of 2 cases failed"]);
    for (name, text) in
        [("data/a.in", "1\n1 CS\n"), ("data/a.out", "Case #1: 1\n"), ("data/b.ans", "")]
    {
        folder.write(name, text);
    }
    judge(&folder, ONE).success().says(&["1 of 1 ", ": data/b.ans, data/sample, data/secret."]);
    for name in ["data/statement.pdf", "data/problem.yaml", "data/c.txt"] {
        folder.write(name, "");
    }
    let says = ["data/b.ans, data/c.txt, data/sample", "other kinds: 2 in all.", "!pdf", "!yaml"];
    judge(&folder, ONE).success().says(&says);
}

#[test]
fn an_answer_means_the_same_however_it_was_saved() {
    let folder = Folder::with(&[("data/1.in", "1\r\n1 CS")]);
    let utf_16 = |to_bytes: fn(u16) -> [u8; 2]| {
        "\u{feff}Case #1: 1\r\n".encode_utf16().flat_map(to_bytes).collect()
    };
    for answer in [
        "\u{feff}Case #1: 1".into(),
        "Case #1: 1\r\n".into(),
        utf_16(u16::to_le_bytes),
        utf_16(u16::to_be_bytes),
    ] {
        folder.write("data/1.ans", &answer as &Vec<u8>);
        judge(&folder, ONE).success().says(&["!disagrees"]);
        judge(&folder, "cat data/1.ans").success();
    }
}

#[test]
fn other_published_forms_and_one_file() {
    let folder = Folder::with(&[
        ("data/input/input00.txt", "1\n1 CS\n"),
        ("data/output/output00.txt", "Case #1: 1\n"),
        ("data/I.1", "1\n1 CS\n"),
        ("data/O.1", "Case #1: 1\n"),
        ("data/both/in.txt", ""),
        ("data/both/out.txt", ""),
        ("data/both/ans.txt", ""),
        ("packed/cases.zip", ""),
    ]);
    judge(&folder, ONE).success().says(&["AC: 2 of 2", "pairing is ambiguous: data/both/in.txt"]);
    let given = |path: &str| folder.judge("saving-universe", &["--cases", path, "--command", ONE]);
    given("data/I.1").success().says(&["AC: 1 of 1", "!Left out", "!the reference answers"]);
    given("data/both").code(2).stderr(contains("is ambiguous"));
    for archive in ["packed", "packed/cases.zip"] {
        given(archive).code(2).stderr(contains("cases.zip is an archive"));
    }
}

#[test]
fn a_folder_of_inputs_finds_the_answers_beside_it() {
    // The answer is wrong, so the warning shows that it was found.
    let folder = Folder::with(&[
        ("set/in/1.txt", "1\n1 CS\n"),
        ("set/out/1.txt", "Case #1: 2\n"),
        ("set/out/2.txt", ""),
        ("set/other/1.txt", ""),
    ]);
    for (place, cases) in
        [("", "set/in"), ("", "set/in/1.txt"), ("set/in", "."), ("set/in", "1.txt")]
    {
        let mut command = folder
            .command("saving-universe", &["--cases", cases, "--command", "echo 'Case #1: 2'"]);
        let run = command.current_dir(folder.path(place)).assert();
        run.ends_as(&["AC: ", "1 of 1", "1.txt disagrees with the reference", "!Left out"]);
    }
}

#[test]
fn an_input_with_no_answer_gets_the_references_or_is_left_out() {
    let folder = Folder::with(&[("data/1.in", "1\r\n1 CS"), ("data/2.in", "1\n0 C\n")]);
    let says = ["AC: 1 of 1", "the reference answers the inputs", "has their answers: data/2.in."];
    judge(&folder, ONE).success().says(&says);
    judge(&folder, "echo 0").code(1).says(&["Expected:\n    Case #1: 1\n"]);
}

#[test]
fn a_wrong_answer_file_is_named() {
    let folder = Folder::with(&[("data/1.in", "1\n1 CS\n"), ("data/1.out", "Case #1: 2\n")]);
    judge(&folder, ONE).code(1).says(&[
        "data/1.in disagrees with the reference",
        "either may be wrong",
        "!--explain",
    ]);
    judge(&folder, "cat data/1.out").success().says(&["disagrees with the reference"]);
}
