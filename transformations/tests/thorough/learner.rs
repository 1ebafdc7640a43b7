//! A learner's solution, with arrays sized for the statement. The first argument names a mistake to make.

type Pattern = [[u8; 10]; 10];

pub fn solve(mistake: &str, text: &str) -> String {
    let lines: Vec<&str> = text.split('\n').collect();
    let n: usize =
        if mistake == "reads-one-digit" { &lines[0][..1] } else { lines[0] }.parse().unwrap();
    let make = |cell: &dyn Fn(usize, usize) -> u8| -> Pattern {
        let mut pattern = [[0; 10]; 10];
        (0..n * n).for_each(|at| pattern[at / n][at % n] = cell(at / n, at % n));
        pattern
    };
    let [before, after] = [1, n + 1].map(|first| make(&|r, c| lines[first + r].as_bytes()[c]));
    let turn = |p: Pattern| match mistake {
        "turns-anticlockwise" => make(&|r, c| p[c][n - 1 - r]),
        _ => make(&|r, c| p[n - 1 - c][r]),
    };
    let is_skipped = |r: usize, c: usize| match mistake {
        "skips-last-cell" => r + c == 2 * n - 2,
        "skips-centre" => n > 1 && 2 * r + 1 == n && r == c,
        _ => false,
    };
    let fits =
        |p: Pattern| (0..n).all(|r| (0..n).all(|c| is_skipped(r, c) || p[r][c] == after[r][c]));
    let mirrored = make(&|r, c| before[r][n - 1 - c]);
    let mut tries = vec![
        (1, turn(before)),
        (2, turn(turn(before))),
        (3, turn(turn(turn(before)))),
        (4, mirrored),
        (5, turn(mirrored)),
        (5, turn(turn(mirrored))),
        (5, turn(turn(turn(mirrored)))),
        (6, if mistake == "never-prints-6" { mirrored } else { before }),
    ];
    match mistake {
        "tries-no-change-first" => tries.rotate_right(1),
        "tries-5-before-4" => tries.swap(3, 6),
        "forgets-a-combination" => drop(tries.remove(6)),
        _ => {}
    }
    format!(
        "{}\n",
        tries.iter().find(|(_, pattern)| fits(*pattern)).map_or(7, |(number, _)| *number)
    )
}
