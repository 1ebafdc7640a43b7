//! A learner's solution, with arrays sized for the statement. The first argument names a mistake to make.

pub fn solve(mistake: &str, text: &str) -> String {
    let mut output = String::new();
    let mut words = text.split([' ', '\n']);
    let mut board = [[0; 102]; 102];
    let cases: usize = words.next().unwrap().parse().unwrap();
    for case in 1..=cases {
        let [rows, columns, mut days] =
            [(); 3].map(|()| words.next().unwrap().parse::<usize>().unwrap());
        assert!(rows > 0 && columns > 0 && days <= 100);
        assert!(mistake != "array-one-short" || columns < 100);
        if mistake != "board-not-cleared" {
            board = [[0; 102]; 102];
        }
        for row in &mut board[1..=rows] {
            row[1..=columns].copy_from_slice(words.next().unwrap().as_bytes());
        }
        match mistake {
            "assumes-period-3" if days >= 30 && rows.max(columns) < 10 => days = 30 + days % 3,
            "assumes-period-12" if days >= 30 && rows.max(columns) < 10 => days = 24 + days % 12,
            "assumes-it-settles" => days = days.min(90 + days % 3),
            "at-least-one-day" => days = days.max(1),
            _ => {}
        }
        for _ in 0..days {
            let old = board;
            for (r, c) in (1..=rows).flat_map(|r| (1..=columns).map(move |c| (r, c))) {
                let foe = b"PSR"[b"RPS".iter().position(|&kind| kind == old[r][c]).unwrap()];
                let seen = if mistake == "updates-in-place" { &board } else { &old };
                let right = if mistake == "wraps-around" { c % columns + 1 } else { c + 1 };
                if [seen[r - 1][c], seen[r + 1][c], seen[r][c - 1], seen[r][right]].contains(&foe) {
                    board[r][c] = foe;
                }
            }
        }
        for row in &board[1..=rows] {
            output += &format!("{}\n", row[1..=columns].escape_ascii());
        }
        if case < cases || mistake == "blank-line-after-last-case" {
            output.push('\n');
        }
    }
    output
}
