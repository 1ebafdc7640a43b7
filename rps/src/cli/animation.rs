//! `--gif`: the first case's days as an animation.

use crate::{Board, Simulation, read_case, read_case_count, write_answer};
use common::console::Console;
use gif::{Encoder, EncodingError, Frame, Repeat};
use std::fmt::Display;
use std::fs::{self, File};
use std::io::{self, Error, ErrorKind, Read, Result, Write};
use std::path::{self, Path};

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

/// What is animated.
struct Story {
    start: Board,
    days: u64,
    answer: Board,
}

/// Answers as usual, and animates the first case into `path`.
pub fn solve(console: &mut Console, path: &Path) -> Result<()> {
    let refusal = |cause: &dyn Display| Error::other(format!("cannot write {path:?}: {cause}"));
    // `rps --gif board.in` is an easy slip, and must not destroy the board.
    if holds_other_data(path) {
        return Err(refusal(&"it exists and is not a GIF"));
    }
    let count = read_case_count(console)?;
    let mut first: Option<Story> = None;
    match answer_all(console, count, &mut first) {
        // Nobody is reading the answers any more, but the animation is still wanted.
        Err(cause) if cause.kind() == ErrorKind::BrokenPipe => {}
        other => other?,
    }
    let story = first
        .filter(|story| story.start.rows * story.start.columns > 0)
        .ok_or_else(|| refusal(&"the first case has no cells"))?;
    let bytes = encode(&story).map_err(|cause| refusal(&cause))?;
    replace(path, &bytes).map_err(|cause| refusal(&cause))?;
    note_left_out(count, &story.answer, story.days);
    Ok(())
}

fn answer_all(console: &mut Console, count: u64, first: &mut Option<Story>) -> Result<()> {
    for case in 1..=count {
        let (board, days) = read_case(console)?;
        let start = (case == 1).then(|| board.clone());
        let mut simulation = Simulation::new(board);
        simulation.advance(days).map_err(|cause| console.error(cause))?;
        let board = simulation.today;
        if let Some(start) = start {
            *first = Some(Story { start, days, answer: board.clone() });
        }
        write_answer(console, case, &board)?;
    }
    console.output.flush()
}

/// All or nothing, so that a failed write leaves the old animation whole.
fn replace(path: &Path, bytes: &[u8]) -> Result<()> {
    let old = fs::metadata(path).ok();
    // A device, a pipe or a link to nothing has no contents to lose, and must stay what it is.
    if old.as_ref().map_or(path.is_symlink(), |old| !old.is_file()) {
        return fs::write(path, bytes);
    }
    let path = fs::canonicalize(path).or_else(|_| path::absolute(path))?;
    let folder = path.parent().unwrap_or(&path);
    let mut file = tempfile::Builder::new().make_in(folder, |name| File::create_new(name))?;
    file.as_file_mut().write_all(bytes)?;
    if let Some(old) = old {
        // Renaming would get past a read-only file, which a plain write respects.
        File::options().append(true).open(&path)?;
        file.as_file().set_permissions(old.permissions())?;
    }
    file.persist(&path)?;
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

fn encode(story: &Story) -> std::result::Result<Vec<u8>, EncodingError> {
    let last = draw(&story.answer, ANSWER_CENTISECONDS);
    let mut encoder = Encoder::new(Vec::new(), last.width, last.height, &PALETTE)?;
    encoder.set_repeat(Repeat::Infinite)?;
    let mut simulation = Simulation::new(story.start.clone());
    for _ in 0..story.days.min(MOST_FRAMES - 1) {
        encoder.write_frame(&draw(&simulation.today, DAY_CENTISECONDS))?;
        simulation.step();
    }
    encoder.write_frame(&last)?;
    encoder.into_inner()
}

fn draw(board: &Board, delay: u16) -> Frame<'static> {
    let longest = board.rows.max(board.columns);
    let longest_pixels = (longest * (USUAL_PIXELS / longest).max(1)).min(MOST_PIXELS);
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
