//! Eight problems in one, chosen by the variable ROW.

#[allow(dead_code)]
#[path = "../src/main.rs"]
mod planted;

use itertools::Itertools;
use judge::{Problem, Rng};

fn up_to(rng: &mut Rng, size: usize, least: usize, limit: usize) -> usize {
    let most = size.clamp(least, limit);
    if rng.bool() { most } else { rng.usize(least..=most) }
}

fn largest_value(rng: &mut Rng, size: usize, limit: u64) -> u64 {
    if rng.bool() { limit } else { limit.min(size as u64) }
}

fn list(rng: &mut Rng, size: usize) -> String {
    let count = up_to(rng, size, 1, 300);
    let most = largest_value(rng, size, 1_000_000_000);
    format!("{count}\n{}\n", (0..count).map(|_| rng.u64(1..=most)).join(" "))
}

fn graph(rng: &mut Rng, size: usize) -> String {
    let towns = up_to(rng, size, 2, 100);
    let most = largest_value(rng, size, 1_000_000_000);
    let mut roads: Vec<_> = (2..=towns).map(|town| (rng.usize(1..town), town)).collect();
    for _ in 0..rng.usize(0..=2 * towns) {
        roads.push((rng.usize(1..=towns), rng.usize(1..=towns)));
    }
    rng.shuffle(&mut roads);
    let lines = roads.iter().map(|(a, b)| format!("{a} {b} {}\n", rng.u64(1..=most))).join("");
    format!("{towns} {}\n{lines}", roads.len())
}

fn tree(rng: &mut Rng, size: usize) -> String {
    let nodes = up_to(rng, size, 1, 300);
    let mut names: Vec<usize> = (1..=nodes).collect();
    rng.shuffle(&mut names);
    let edges = (1..nodes).map(|at| format!("{} {}\n", names[rng.usize(..at)], names[at])).join("");
    format!("{nodes}\n{edges}")
}

fn queries(rng: &mut Rng, size: usize) -> String {
    let (cells, count) = (up_to(rng, size, 1, 300), up_to(rng, size, 1, 300));
    let most = largest_value(rng, size, 1_000_000);
    let mut text = format!("{cells} {count}\n");
    for _ in 0..count {
        let left = rng.usize(1..=cells);
        let right = rng.usize(left..=cells);
        text += &if rng.bool() {
            format!("1 {left} {right} {}\n", rng.u64(1..=most))
        } else {
            format!("2 {left} {right}\n")
        };
    }
    text
}

fn items(rng: &mut Rng, size: usize) -> String {
    let count = up_to(rng, size, 1, 100);
    let room = up_to(rng, 5 * size, 1, 1000);
    let most = largest_value(rng, size, 1_000_000_000);
    let lines =
        (0..count).map(|_| format!("{} {}\n", rng.usize(1..=room), rng.u64(1..=most))).join("");
    format!("{count} {room}\n{lines}")
}

fn spans(rng: &mut Rng, size: usize) -> String {
    let count = up_to(rng, size, 1, 300);
    let most = largest_value(rng, 3 * size, 1_000_000_000);
    let mut text = format!("{count}\n");
    for _ in 0..count {
        let start = rng.u64(0..most);
        text += &format!("{start} {}\n", rng.u64(start + 1..=most));
    }
    text
}

fn maze(rng: &mut Rng, size: usize) -> String {
    let (rows, columns) = (up_to(rng, size, 1, 40), up_to(rng, size, 1, 40));
    let walls = rng.u32(10..=40);
    let mut text = format!("{rows} {columns}\n");
    for row in 0..rows {
        for column in 0..columns {
            let is_end = (row, column) == (0, 0) || (row + 1, column + 1) == (rows, columns);
            text.push(if !is_end && rng.u32(..100) < walls { '#' } else { '.' });
        }
        text.push('\n');
    }
    text
}

fn generator(row: &str) -> fn(&mut Rng, usize) -> String {
    match row {
        "dijkstra" | "floyd" => graph,
        "diameter" => tree,
        "lazy" => queries,
        "knapsack" => items,
        "spans" => spans,
        "maze" => maze,
        _ => list,
    }
}

pub fn problem() -> Problem {
    Problem::new().stress(generator(&planted::row()), |text| planted::solve(text, false))
}

fn main() -> std::process::ExitCode {
    problem().main()
}
