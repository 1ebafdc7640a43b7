//! Rock, Scissors, Paper the plain way: every cell, every day. It trusts its input.

use itertools::{Itertools, iproduct};
use proconio::{input, marker::Bytes, source::once::OnceSource};

pub type Board = Vec<Vec<u8>>;

fn main() -> std::io::Result<()> {
    print!("{}", solve(&std::io::read_to_string(std::io::stdin())?));
    Ok(())
}

pub fn solve(text: &str) -> String {
    let mut source = OnceSource::from(text);
    input! { from &mut source, cases: usize }
    let answer = |_| -> String {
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
        board.iter().map(|row| String::from_utf8_lossy(row) + "\n").join("")
    };
    (0..cases).map(answer).join("\n")
}

pub fn next_day(board: &Board) -> Board {
    let mut next: Board = board.clone();
    for (r, c) in iproduct!(0..board.len(), 0..board.first().map_or(0, Vec::len)) {
        let foe: u8 = match board[r][c] {
            b'R' => b'P',
            b'P' => b'S',
            _ => b'R',
        };
        let neighbours = [(r.wrapping_sub(1), c), (r + 1, c), (r, c.wrapping_sub(1)), (r, c + 1)];
        if neighbours.iter().any(|&(r, c)| board.get(r).and_then(|row| row.get(c)) == Some(&foe)) {
            next[r][c] = foe;
        }
    }
    next
}
