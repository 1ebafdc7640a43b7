//! A learner's solution, with arrays sized for the statement. The first argument names a mistake to make.

#[allow(clippy::needless_range_loop)] // Reading past the last line is one of the mistakes.
pub fn solve(mistake: &str, text: &str) -> String {
    let mut output = String::new();
    let lines: Vec<&str> = text.split('\n').collect();
    let cases = if mistake == "counts-lines" { lines.len() - 1 } else { lines[0].parse().unwrap() };
    assert!(cases <= 100 || mistake == "counts-lines");
    for case in 1..=cases {
        let (shield, letters) = lines[case].split_once(' ').unwrap();
        let shield: i32 = shield.parse().unwrap();
        assert!((1..=1_000_000_000).contains(&shield) && letters.len() >= 2);
        let mut program = [b'C'; 30];
        program[..letters.len()].copy_from_slice(letters.as_bytes());
        let mut swaps = 0;
        let answer = loop {
            let (mut damage, mut strength) = (0, 1);
            for instruction in program {
                if instruction == b'C' { strength *= 2 } else { damage += strength }
            }
            let holds = match mistake {
                "equal-damage-breaks-shield" => damage < shield,
                "compares-as-floats" => damage as f32 <= shield as f32,
                _ => damage <= shield,
            };
            let mut pairs = (0..29).filter(|&at| &program[at..at + 2] == b"CS");
            let chosen =
                if mistake == "swaps-first-pair" { pairs.next() } else { pairs.next_back() };
            match chosen {
                _ if mistake == "no-shots-is-impossible" && damage == 0 => {
                    break "IMPOSSIBLE".into();
                }
                _ if holds => break swaps.to_string(),
                Some(at) if mistake != "gives-up-after-200" || swaps < 200 => {
                    program.swap(at, at + 1)
                }
                _ => break "IMPOSSIBLE".into(),
            }
            swaps += 1;
        };
        output +=
            &format!("Case #{case}:{}{answer}\n", if mistake == "no-space" { "" } else { " " });
    }
    output
}
