//! `--gif`: the first case's days as an animation.

use crate::{Board, read_case, read_case_count, write_answer};
use common::console::Console;
use gif::{Encoder, EncodingError, Frame, Repeat};
use std::fs::{self, File};
use std::io::{self, Error, ErrorKind, Read, Result, Write};
use std::path::Path;

const LETTERS: &[u8; 3] = b"RPS";
/// Orange and blue from Okabe and Ito's colour-blind palette, and near-white. All three also
/// differ in lightness.
const PALETTE: [u8; 9] = [0xE6, 0x9F, 0x00, 0xF7, 0xF7, 0xF7, 0x00, 0x72, 0xB2];
/// Later days are cut, not thinned out: every third day of a period-3 board would stand still.
const MOST_FRAMES: u64 = 200;
const USUAL_PIXELS: usize = 400;
const MOST_PIXELS: usize = 1000;
const DAY_CENTISECONDS: u16 = 20;
const ANSWER_CENTISECONDS: u16 = 150;

/// Answers as usual, and animates the first case into `path`.
pub fn solve(console: &mut Console, path: &Path) -> Result<()> {
    let refusal =
        |cause: &str| Error::new(ErrorKind::InvalidData, format!("cannot write {path:?}: {cause}"));
    // `rps --gif board.in` is an easy slip, and must not destroy the board.
    if holds_other_data(path) {
        return Err(refusal("it exists and is not a GIF"));
    }
    let count: u64 = read_case_count(console)?;
    let mut first: Option<(Board, Board, u64)> = None;
    for case in 1..=count {
        let (mut board, days) = read_case(console)?;
        let start: Option<Board> = first.is_none().then(|| board.clone());
        board.advance(days).map_err(|cause| console.error(cause))?;
        write_answer(console, case, &board)?;
        first = first.or(start.map(|start| (start, board, days)));
    }
    let (start, answer, days) = first
        .filter(|(start, ..)| start.rows * start.columns > 0)
        .ok_or_else(|| refusal("the first case has no cells"))?;
    let bytes: Vec<u8> =
        encode(start, &answer, days).map_err(|cause| refusal(&cause.to_string()))?;
    fs::write(path, bytes).map_err(|cause| refusal(&cause.to_string()))?;
    console.output.flush()?;
    note_left_out(count, &answer, days);
    Ok(())
}

fn holds_other_data(path: &Path) -> bool {
    let mut start: [u8; 4] = [0; 4];
    fs::metadata(path).is_ok_and(|file| file.is_file() && file.len() > 0)
        && !File::open(path)
            .and_then(|mut file| file.read_exact(&mut start))
            .is_ok_and(|()| &start == b"GIF8")
}

fn note_left_out(cases: u64, board: &Board, days: u64) {
    let notes: [(bool, String); 3] = [
        (cases > 1, format!("the first of {cases} cases")),
        (days >= MOST_FRAMES, format!("days 0 to {}, then day {days}", MOST_FRAMES - 2)),
        (board.rows.max(board.columns) > MOST_PIXELS, "a sample of the rows and columns".into()),
    ];
    for (_, shown) in notes.iter().filter(|(applies, _)| *applies) {
        let _ = writeln!(io::stderr(), "note: the animation shows {shown}");
    }
}

fn encode(
    mut board: Board,
    answer: &Board,
    days: u64,
) -> std::result::Result<Vec<u8>, EncodingError> {
    let last: Frame = draw(answer, ANSWER_CENTISECONDS);
    let mut encoder = Encoder::new(Vec::new(), last.width, last.height, &PALETTE)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut spare: Board = board.clone();
    for _ in 0..days.min(MOST_FRAMES - 1) {
        encoder.write_frame(&draw(&board, DAY_CENTISECONDS))?;
        board.step(&mut spare);
    }
    encoder.write_frame(&last)?;
    encoder.into_inner()
}

fn draw(board: &Board, delay: u16) -> Frame<'static> {
    let longest: usize = board.rows.max(board.columns);
    let longest_pixels: usize = (longest * (USUAL_PIXELS / longest).max(1)).min(MOST_PIXELS);
    let pixels_for = |cells: usize| (cells * longest_pixels).div_ceil(longest);
    let (width, height) = (pixels_for(board.columns), pixels_for(board.rows));
    let mut letters: Vec<u8> = vec![0; board.columns];
    let mut pixels: Vec<u8> = Vec::with_capacity(width * height);
    for y in 0..height {
        board.get_row(y * board.rows / height, &mut letters);
        let colour =
            |x: usize| LETTERS.iter().position(|&l| l == letters[x * board.columns / width]);
        pixels.extend((0..width).map(|x| colour(x).unwrap_or_default() as u8));
    }
    Frame { delay, ..Frame::from_indexed_pixels(width as u16, height as u16, pixels, None) }
}
