//! Rock, Scissors, Paper, solved the plain way.
//!
//! Each cell of a board is `R`, `P` or `S`. Rock beats scissors, scissors beat paper, and paper
//! beats rock. Each day, all at once, a cell turns into the kind that beats it, if one of those is
//! above, below, left or right of it. So the row `RSP` becomes `RRS`. For each case, print the board
//! after the given number of days, with an empty line between two boards.
//!
//! This looks at every cell on every day. It trusts its input.

use itertools::{Itertools, iproduct};
use proconio::{input, marker::Bytes, source::once::OnceSource};

/// A list of rows. Each cell is the byte `b'R'`, `b'P'` or `b'S'`.
pub type Board = Vec<Vec<u8>>;

fn main() -> std::io::Result<()> {
    let text: String = std::io::read_to_string(std::io::stdin())?;
    print!("{}", solve(&text));
    Ok(())
}

pub fn solve(text: &str) -> String {
    // Each `input!` reads on from where the last one stopped, and makes a variable of each name.
    let mut source = OnceSource::from(text);
    input! { from &mut source, cases: usize }
    let mut answers: Vec<String> = Vec::new();
    for _ in 0..cases {
        input! { from &mut source, rows: usize, columns: usize, days: u64 }
        // With no columns, the rows are empty lines. `input!` would skip those and read too far.
        let mut board: Board = vec![Vec::new(); rows];
        if columns > 0 {
            input! { from &mut source, words: [Bytes; rows] }
            board = words;
        }
        for _ in 0..days {
            board = next_day(&board);
        }
        answers.push(as_text(&board));
    }
    answers.iter().join("\n")
}

/// All cells change at once. So this reads only the old board, and writes only a new one.
pub fn next_day(board: &Board) -> Board {
    let mut next: Board = board.clone();
    let rows: usize = board.len();
    let columns: usize = if rows == 0 { 0 } else { board[0].len() };
    // `iproduct!` is two nested loops in one.
    for (row, column) in iproduct!(0..rows, 0..columns) {
        let foe: u8 = match board[row][column] {
            b'R' => b'P',
            b'P' => b'S',
            _ => b'R',
        };
        // At the top or the left edge, `0 - 1` would panic. `wrapping_sub(1)` gives the largest
        // `usize` there, which is off the board, like a neighbour past the bottom or the right.
        let (up, left) = (row.wrapping_sub(1), column.wrapping_sub(1));
        for (r, c) in [(up, column), (row + 1, column), (row, left), (row, column + 1)] {
            if r < rows && c < columns && board[r][c] == foe {
                next[row][column] = foe;
            }
        }
    }
    next
}

fn as_text(board: &Board) -> String {
    let mut text = String::new();
    for row in board {
        text += &String::from_utf8_lossy(row);
        text += "\n";
    }
    text
}
