//! The reader on its own, with input arriving in pieces of any size.

use common::console::Console;
use common::letters::read_letters;
use common::line::read_line;
use common::row::read_row;
use common::value::read_value;
use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::select;
use proptest::test_runner::{Config, RngSeed};
use std::io::{self, Read};

struct Pieces<'a>(&'a [u8], usize);

impl Read for Pieces<'_> {
    fn read(&mut self, target: &mut [u8]) -> io::Result<usize> {
        self.0.by_ref().take(self.1 as u64).read(target)
    }
}

/// Reads a width, two rows of it, a signed number and a run of letters.
fn read(bytes: &[u8], piece: usize) -> Result<String, String> {
    let read_all = |console: &mut Console| -> io::Result<String> {
        let width = console.number("a width", 0..=40)? as usize;
        let rows =
            [read_row(console, b"AB", width)?.to_vec(), read_row(console, b"AB", width)?.to_vec()];
        let signed: i8 = read_value(console, "a small number")?;
        let letters = read_letters(console, b"AB", 20)?.escape_ascii();
        Ok(format!("{} {signed} {letters}", rows.join(&b'/').escape_ascii()))
    };
    read_all(&mut Console::new(&mut Pieces(bytes, piece), &mut io::sink()))
        .map_err(|error| error.to_string())
}

#[test]
fn layouts() {
    for text in ["2\nAB\nBA\n-3\nABA\n", "2 AB BA -3 ABA", "2 a b b A\r-3\ta b a\x1a"] {
        assert_eq!(read(text.as_bytes(), 99).as_deref(), Ok("AB/BA -3 ABA"), "{text:?}");
    }
}

#[test]
fn errors_name_the_line_and_the_cause() {
    let width = "expected a width (0 to 40), found";
    let (zeros, endless) = ("0".repeat(40), format!("2\n{}", "A".repeat(5000)));
    for (bytes, error) in [
        (&b"\n\r\n\r\r\n41"[..], format!("line 5: {width} \"41\"")),
        // It is 2^64 + 5.
        (b"18446744073709551621", format!("line 1: {width} \"18446744073709551621\"")),
        (b"2.0", format!("line 1: {width} \"2.0\"")),
        (b"\0\x1b[2J", format!("line 1: {width} \"\\0\\u{{1b}}[2J\"")),
        (zeros.as_bytes(), format!("line 1: {width} \"{}\"...", &zeros[..32])),
        (b"\xFF\xFE2\0", format!("line 1: {width} UTF-16 text; save it as UTF-8")),
        ("2x\u{a0}AB".as_bytes(), format!("line 1: {width} \"2x\"")),
        (b"2\nA\nB\nBA", "line 2: expected a row of 2 cells, found 1".into()),
        (b"2 ABA B", "line 1: expected a row of 2 cells, found 3".into()),
        (endless.as_bytes(), "line 2: expected a row of 2 cells, found over 1002".into()),
        (b"0 128", "line 1: expected a small number, found \"128\"".into()),
    ] {
        assert_eq!(read(bytes, 99), Err(error));
    }
}

#[test]
fn every_other_byte_is_refused_at_every_place_in_a_row() {
    for byte in (0..=255).filter(|byte| !b"ABab".contains(byte)) {
        for at in 0..17 {
            let mut input = b"17\nAAAAAAAAAAAAAAAAA\nBBBBBBBBBBBBBBBBB\n1 A".to_vec();
            input[3 + at] = byte;
            assert!(read(&input, 99).is_err(), "{}", input.escape_ascii());
        }
    }
}

fn read_one_row<const N: usize>(text: &[u8], alphabet: &[u8; N], piece: usize) -> Option<Vec<u8>> {
    let (mut input, mut output) = (Pieces(text, piece), io::sink());
    let mut console = Console::new(&mut input, &mut output);
    read_row(&mut console, alphabet, text.trim_ascii_end().len()).ok().map(Vec::from)
}

#[test]
fn lower_case_alphabets_are_read_at_the_end_of_a_file() {
    assert_eq!(read_one_row(b"S.......g..G", b".#SGg", 99).unwrap(), b"S.......g..G");
    assert_eq!(read_one_row(b"ox.X", b"ox.", 99).unwrap(), b"ox.x");
}

/// What `read` makes of `text`, which has to be the same however the text is cut up.
fn read_with<T: PartialEq + std::fmt::Debug>(
    text: &str,
    read: impl Fn(&mut Console) -> io::Result<T>,
) -> Result<T, String> {
    let [whole, bytewise] = [usize::MAX, 1].map(|piece| {
        read(&mut Console::new(&mut Pieces(text.as_bytes(), piece), &mut io::sink()))
            .map_err(|error| error.to_string())
    });
    assert_eq!(whole, bytewise);
    whole
}

fn lines_to_the_end(console: &mut Console) -> io::Result<Vec<String>> {
    let mut lines = Vec::new();
    while !console.is_at_end()? {
        lines.push(read_line(console)?.to_string());
    }
    Ok(lines)
}

#[test]
fn reading_to_the_end_swallows_no_bad_number() {
    let sum = |console: &mut Console| {
        let mut sum = 0;
        while !console.is_at_end()? {
            sum += console.number("a digit", 0..=9)?;
        }
        Ok(sum)
    };
    for (text, expected) in [("", 0), ("\u{feff}", 0), ("\u{feff}1 2", 3), ("1\n2 \r\n\n\x1a", 3)] {
        assert_eq!(read_with(text, sum), Ok(expected), "{text:?}");
    }
    let error = "line 3: expected a digit (0 to 9), found \"x\"";
    assert_eq!(read_with("1\n2\nx\n", sum), Err(error.into()));
}

#[test]
fn lines_keep_their_spaces_and_may_be_empty() {
    for ending in ["\n", "\r\n", "\r"] {
        for last in ["", "\n", "\n\n\x1a"] {
            let text = format!("\u{feff}\n  a  b \n\n\tc\u{e9}{last}").replace('\n', ending);
            assert_eq!(
                read_with(&text, lines_to_the_end).unwrap(),
                ["", "  a  b ", "", "\tc\u{e9}"]
            );
        }
    }
}

/// If each question scanned the blank lines anew, this would take hours.
#[test]
fn millions_of_blank_lines_are_read_to_the_end() {
    let far_apart = format!("a{0}b{0}", "\n".repeat(4_000_000));
    let (sender, receiver) = std::sync::mpsc::channel();
    std::thread::spawn(move || {
        let lines = lines_to_the_end(&mut Console::new(&mut far_apart.as_bytes(), &mut io::sink()));
        sender.send(lines.unwrap().len())
    });
    assert_eq!(receiver.recv_timeout(std::time::Duration::from_secs(120)), Ok(4_000_001));
}

#[test]
fn text_keeps_its_unicode_spaces_and_other_values_end_at_them() {
    let read = |console: &mut Console| {
        let number = console.number("a count", 0..=9)?;
        let signed: i8 = read_value(console, "a small number")?;
        let row = read_row(console, b"AB", 2)?.escape_ascii().to_string();
        let word: String = read_value(console, "a word")?;
        Ok(format!("{number}|{signed}|{row}|{word}|{}", read_line(console)?))
    };
    let text = "_1__-2_\n_\n_A_B_\n_a_b\n_c_d_\n";
    for space in ["\u{a0}", "\u{3000}"] {
        let expected = "1|-2|AB|_a_b|_c_d_".replace('_', space);
        assert_eq!(read_with(&text.replace('_', space), read), Ok(expected));
    }
}

#[test]
fn ctrl_z_straight_after_text_is_no_part_of_the_line() {
    assert_eq!(read_with("a\nb\x1a", lines_to_the_end).unwrap(), ["a", "b"]);
}

#[test]
fn a_line_after_a_value() {
    let read = |console: &mut Console| {
        console.number("a count", 0..=9)?;
        let line = read_line(console)?.to_string();
        Ok(format!("{line}|{}", console.error("here")))
    };
    assert_eq!(read_with("1 \r\n a b\n", read).unwrap(), " a b|line 2: here");
    assert_eq!(read_with("1\t  \t\na\n", read).unwrap(), "a|line 2: here");
    assert_eq!(read_with("1\n\nb\n", read).unwrap(), "|line 2: here");
    assert_eq!(read_with("1 a b\nc\n", read).unwrap(), "a b|line 1: here");
    let error = "line 2: expected a line, found the end of the input";
    assert_eq!(read_with("1\n", read), Err(error.into()));
}

#[test]
fn an_endless_or_binary_line_is_refused() {
    let endless = (b'a', u64::MAX, "at most 100000000 bytes");
    for (byte, count, error) in [endless, (0x80, 1, "UTF-8"), (0, 1, "UTF-8")] {
        let (mut input, mut output) = (io::repeat(byte).take(count), io::sink());
        let refusal = read_line(&mut Console::new(&mut input, &mut output)).unwrap_err();
        assert!(refusal.to_string().contains(error), "{refusal}");
    }
    assert!(read_with("a\0b", |console| read_value::<String>(console, "a word")).is_err());
}

#[test]
fn a_word_is_cut_short_only_past_32_bytes() {
    let number = |console: &mut Console| console.number("a digit", 0..=9);
    let letters = |console: &mut Console| read_letters(console, b"AB", 9).map(|it| it.len() as u64);
    let (zeros, wrong) = ("0".repeat(32), "x".repeat(32));
    for start in ["", "\u{a0}"] {
        assert_eq!(read_with(&format!("{start}{zeros}"), number), Ok(0));
        assert!(read_with(&format!("{start}{zeros}0"), number).unwrap_err().ends_with("0\"..."));
    }
    assert!(read_with(&wrong, letters).unwrap_err().ends_with("x\""));
    assert!(read_with(&format!("{wrong}x"), letters).unwrap_err().ends_with("x\"..."));
    let with_space = format!("{}\u{a0}", &wrong[..30]);
    assert!(read_with(&with_space, letters).unwrap_err().ends_with("x\""));
}

#[test]
fn letters_end_at_their_limit_or_before_a_number() {
    let read = |console: &mut Console| Ok(read_letters(console, b"AB", 3)?.to_vec());
    assert_eq!(read_with("AB A 5", read), Ok(b"ABA".into()));
    for (text, error) in [
        ("ABAB", "expected at most 3 letters, found more"),
        ("ABABABABABABABAB", "expected at most 3 letters, found more"),
        ("A B5", "expected A or B, found \"5\""),
        ("", "expected A or B, found the end of the input"),
    ] {
        assert_eq!(read_with(text, read), Err(format!("line 1: {error}")));
    }
}

#[test]
fn rows_share_a_line_only_if_the_first_does_not_start_it() {
    assert_eq!(read(b"2\nAB BA 1 A", 99), Err("line 2: expected a row of 2 cells, found 4".into()));
    assert_eq!(read(b"\n\n2 AB BA 1 A", 99).unwrap(), "AB/BA 1 A");
}

#[test]
fn the_end_of_the_input_is_no_word() {
    let error = read_with(" ", |console| read_value::<String>(console, "a word")).unwrap_err();
    assert_eq!(error, "line 1: expected a word, found the end of the input");
}

#[test]
#[ignore = "it reads 400 MB; .ci/run runs it"]
fn a_value_may_have_10_to_the_8_bytes() {
    for start in ["", "\u{a0}"] {
        for (length, is_read) in [(100_000_000, true), (100_000_001, false)] {
            let mut input = start.as_bytes().chain(io::repeat(b'0').take(length));
            let value = read_value::<u8>(&mut Console::new(&mut input, &mut io::sink()), "a byte");
            assert_eq!(value.is_ok(), is_read);
        }
    }
}

#[test]
fn a_space_ends_letters_that_may_be_digits() {
    let read = |console: &mut Console| {
        let bits = read_letters(console, b"01", 9)?.escape_ascii().to_string();
        Ok((bits, console.number("a count", 0..=9)?))
    };
    assert_eq!(read_with("0110 1\n", read), Ok(("0110".into(), 1)));
}

#[test]
fn a_space_can_be_a_letter() {
    let read = |console: &mut Console| {
        let first = read_letters(console, b"# ", 9)?.to_vec();
        console.number("a width", 0..=9)?;
        console.is_at_end()?;
        Ok([first, read_row(console, b"# ", 3)?.to_vec(), read_row(console, b"# ", 3)?.to_vec()])
    };
    assert_eq!(
        read_with(" # #\n3 \r\n  #\r\n   \r\n", read).unwrap(),
        [&b" # #"[..], b"  #", b"   "]
    );
}

fn nearly_valid() -> impl Strategy<Value = Vec<u8>> {
    let valid = "9\r\nABABABABA\r\nb b b b b aaaa\n-12 ABBAABBAAB\n";
    let edit = (0..valid.len(), prop_oneof![any::<u8>(), select(&b"ABab019 \t\r\n\x1a"[..])]);
    vec(edit, 0..4).prop_map(|edits| {
        let mut bytes = valid.as_bytes().to_vec();
        edits.into_iter().for_each(|(at, byte)| bytes[at] = byte);
        bytes
    })
}

proptest! {
    #![proptest_config(Config { cases: 5000, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() })]

    #[test]
    fn any_bytes_read_alike_in_any_pieces_and_never_panic(
        bytes in prop_oneof![vec(any::<u8>(), 0..100), nearly_valid()],
        piece in 1..20usize,
    ) {
        let result = read(&bytes, usize::MAX);
        prop_assert_eq!(&result, &read(&bytes, piece));
        if let Err(error) = result {
            prop_assert!(error.starts_with("line ") && error.len() < 300, "{}", error);
            prop_assert!(!error.contains(char::is_control), "{}", error);
        }
    }

    #[test]
    fn a_letter_is_itself_or_else_its_other_case_in_any_alphabet(
        alphabet in proptest::array::uniform5(select(&b"aAbBzZ.#@`[{0\xE1\xC1"[..])),
        choices in vec((0..5usize, prop::bool::weighted(0.05)), 1..40),
        ending in select(&["", "\n", "\r\n"][..]),
        piece in 1..50usize,
    ) {
        // Flipping the case bit of what is no letter must not be forgiven.
        let row: Vec<u8> = choices.iter().map(|&(at, flip)| alphabet[at] ^ if flip { 0x20 } else { 0 }).collect();
        let meaning = |byte: &u8| {
            [*byte, byte.to_ascii_uppercase(), byte.to_ascii_lowercase()].into_iter().find(|it| alphabet.contains(it))
        };
        let expected: Option<Vec<u8>> = row.iter().map(meaning).collect();
        prop_assert_eq!(read_one_row(&[&row, ending.as_bytes()].concat(), &alphabet, piece), expected);
    }
}
