//! The special shapes that come of a plain generator.

use super::fakes::*;
use crate::inputs::{Amount, Generation, Input};
use crate::{Problem, Rng};
use itertools::Itertools;
use std::collections::HashSet;

type Generator = fn(&mut Rng, usize) -> String;

const LONGEST: usize = 300;

/// Those that `just test` gets.
fn inputs(problem: Problem, seed: u64) -> Vec<Input> {
    let author = FakeAuthor::new(problem);
    let rounds = Generation::new(&author.problem, &author, seed, Amount::Few, &|_| {});
    rounds.flat_map(Result::unwrap).collect()
}

/// The words of each input that has at least half of the longest length.
fn long_lists(generator: Generator, seed: u64) -> Vec<Vec<String>> {
    let words = |input: Input| {
        str::from_utf8(&input.bytes).unwrap().split_whitespace().map(String::from).collect_vec()
    };
    let lists = inputs(Problem::new().inputs(generator), seed).into_iter().map(words);
    lists.filter(|list| list.len() >= LONGEST / 2).collect()
}

fn listed<T: ToString>(rng: &mut Rng, size: usize, draw: fn(&mut Rng) -> T) -> String {
    (0..rng.usize(1..=size.min(LONGEST))).map(|_| draw(rng).to_string()).join(" ")
}

#[test]
fn a_plain_generator_makes_paths_stars_and_sorted_lists() {
    let tree: Generator =
        |rng, size| (1..=rng.usize(1..=size.min(LONGEST))).map(|node| rng.usize(..node)).join(" ");
    let wide: Generator = |rng, size| listed(rng, size, |rng| rng.u64(..=1_000_000_000));
    let shuffled: Generator = |rng, size| {
        let mut items = (0..rng.usize(1..=size.min(LONGEST))).collect_vec();
        rng.shuffle(&mut items);
        items.iter().join(" ")
    };
    let rises = |list: &[u64]| list[1..].is_sorted_by(|one, next| one < next);
    let falls = |list: &[u64]| list[1..].is_sorted_by(|one, next| one > next);
    let has_runs = |list: &[u64]| (3..list.len() / 3).contains(&list.iter().dedup().count());
    for seed in 1..=3 {
        let has = |generator: Generator, shape: &dyn Fn(&[u64]) -> bool| {
            long_lists(generator, seed).iter().any(|list| shape(&numbers(&list.join(" "))))
        };
        assert!(has(tree, &|parents| parents.iter().copied().eq(0..parents.len() as u64)));
        assert!(has(tree, &|parents| parents.iter().all(|&it| it == 0)));
        assert!(has(wide, &rises) && has(wide, &falls) && has(wide, &has_runs));
        assert!(has(wide, &|list| list.len() == LONGEST));
        assert!(has(shuffled, &|list| rises(list) || falls(list)));
    }
}

#[test]
fn every_kind_of_draw_leans_to_both_of_its_ends() {
    let kinds: [(Generator, &str, &str); 9] = [
        (|rng, size| listed(rng, size, |rng| rng.i8(..)), "-128", "127"),
        (|rng, size| listed(rng, size, |rng| rng.u128(5..99)), "5", "98"),
        (|rng, size| listed(rng, size, |rng| rng.bool()), "false", "true"),
        (|rng, size| listed(rng, size, |rng| rng.choice(["x", "y", "z"]).unwrap()), "x", "z"),
        (|rng, size| listed(rng, size, |rng| rng.lowercase()), "a", "z"),
        (|rng, size| listed(rng, size, |rng| rng.alphabetic()), "a", "Z"),
        (|rng, size| listed(rng, size, |rng| rng.digit(16)), "0", "f"),
        (|rng, size| listed(rng, size, |rng| rng.f64()), "0", "0.9999999999999999"),
        (|rng, size| listed(rng, size, |rng| rng.f32_inclusive()), "0", "1"),
    ];
    for (generator, lowest, highest) in kinds {
        let lists = long_lists(generator, 1);
        for end in [lowest, highest] {
            assert!(lists.iter().any(|list| list[1..].iter().all(|it| it == end)), "{end}");
        }
    }
}

#[test]
fn an_rng_of_ones_own_draws_evenly_and_within_its_ranges() {
    let rng = &mut Rng::with_seed(1);
    assert_eq!(rng.clone().fork(), rng.clone().fork());
    let orders = (0..6000).counts_by(|_| {
        let mut items = [1, 2, 3];
        rng.shuffle(&mut items);
        items
    });
    assert!(orders.len() == 6 && orders.values().all(|count| (900..1100).contains(count)));
    let around_the_gap: HashSet<char> =
        (0..99).map(|_| rng.char('\u{d7ff}'..='\u{e000}')).collect();
    assert_eq!(around_the_gap, HashSet::from(['\u{d7ff}', '\u{e000}']));
    assert!((0..99).any(|_| rng.u128(..) > u128::MAX / 2) && rng.i128(..) != rng.i128(..));
    assert_eq!(rng.choice([0; 0]), None);
    assert_eq!(rng.choose_multiple(0..99, 30).iter().unique().count(), 30);
    let (seed, mut bytes) = (rng.get_seed(), [[0; 9]; 2]);
    rng.fill(&mut bytes[0]);
    rng.seed(seed);
    rng.fill(&mut bytes[1]);
    assert!(bytes[0] == bytes[1] && bytes[0] != [0; 9]);
}

#[test]
fn a_generator_that_panics_only_under_a_lean_loses_those_inputs_and_says_so() {
    let fragile: Generator = |rng, _| {
        let most = rng.u64(1..=1 << 60);
        format!("{}\n", rng.u64(1..most))
    };
    let author = FakeAuthor::new(Problem::new().stress(fragile, sum));
    let says = ["AC: ", "some special shapes are left out", "leaning.rs:", "empty range"];
    let report = Judging::generated(&author, &right()).run().says(&says).report;
    assert_eq!(report.matches("panicked").count(), 1);
}

#[test]
fn choose_multiple_gives_distinct_items_in_any_order_from_any_range() {
    let rng = &mut Rng::with_seed(1);
    let orders = (0..6000).counts_by(|_| rng.choose_multiple(1..=3, 9));
    assert!(orders.len() == 6 && orders.values().all(|count| (900..1100).contains(count)));
    let pairs = (0..6000).counts_by(|_| rng.choose_multiple("abc".chars(), 2));
    assert!(pairs.len() == 6 && pairs.values().all(|count| (900..1100).contains(count)));
    let whole = rng.choose_multiple(0..1000, 1000);
    assert!(!whole.is_sorted() && whole.into_iter().sorted().eq(0..1000));
    let wide = rng.choose_multiple(1..=10_u64.pow(18), 10_000);
    assert!(wide.iter().all_unique() && wide.iter().max() > Some(&(9 * 10_u64.pow(17))));
    assert_eq!(rng.choose_multiple(0..=u64::MAX, 3).len(), 3);
    assert!(rng.choose_multiple(0..0, 3).is_empty() && rng.choose_multiple(0..3, 0).is_empty());
}

#[test]
fn choose_multiple_leans_and_shrinks() {
    let chosen: Generator = |rng, size| {
        let count = rng.usize(1..=size.min(LONGEST));
        rng.choose_multiple(1..=1_u64 << 50, count).iter().join(" ")
    };
    let lists = long_lists(chosen, 1).iter().map(|list| numbers(&list.join(" "))).collect_vec();
    assert!(lists.iter().all(|list| list.iter().all_unique()));
    assert!(lists.iter().any(|list| list.iter().copied().eq(1..=list.len() as u64)));
    assert!(lists.iter().any(|list| list[0] == 1 << 50 && list.iter().rev().is_sorted()));
    let author = FakeAuthor::new(Problem::new().stress(chosen, sum));
    let program = wrong_if(|list| list.len() > 1 && list[0] > list[1]);
    assert_eq!(Judging::generated(&author, &program).run().says(&["!But"]).smallest(), "2 1");
}

#[test]
fn forks_differ_under_any_lean_and_after_shrinking() {
    let forked: Generator = |rng, _| (0..4).map(|_| rng.fork().u64(..1 << 50)).join(" ");
    let author = FakeAuthor::new(Problem::new().stress(forked, sum));
    for program in [right(), wrong_if(|_| true)] {
        Judging::generated(&author, &program).run();
        assert!(program.inputs().iter().all(|input| numbers(input).iter().all_unique()));
    }
}

#[test]
fn counts_from_one_function_or_behind_a_coin_still_give_long_shapes() {
    let by_one_function: Generator = |rng, size| {
        let [_, count] = [0; 2].map(|_| rng.usize(1..=size.min(LONGEST)));
        (0..count).map(|_| rng.u32(..)).join(" ")
    };
    let behind_a_coin: Generator = |rng, size| {
        let count = if rng.bool() { 1 } else { size.min(LONGEST) };
        (0..count).map(|_| rng.u32(..)).join(" ")
    };
    for generator in [by_one_function, behind_a_coin] {
        let is_flat = |list: &Vec<String>| list.iter().all(|it| it == "0");
        assert!((1..=3).any(|seed| long_lists(generator, seed).iter().any(is_flat)));
    }
}

#[test]
fn a_rising_list_climbs_through_its_whole_range() {
    let wide: Generator = |rng, size| listed(rng, size, |rng| rng.u64(..1000));
    let lists = long_lists(wide, 1).iter().map(|list| numbers(&list.join(" "))).collect_vec();
    let climbs = |list: &Vec<u64>| list.is_sorted() && list[0] < 10 && list[list.len() - 1] > 990;
    assert!(lists.iter().any(|list| list.len() == LONGEST && climbs(list)));
}

#[test]
fn a_list_may_keep_to_a_band_or_change_its_lean_half_way() {
    let wide: Generator = |rng, size| listed(rng, size, |rng| rng.u64(..1 << 40));
    let lists = (1..=9).flat_map(|seed| long_lists(wide, seed));
    let lists = lists.map(|list| numbers(&list.join(" "))).collect_vec();
    let is_varied = |part: &[u64]| part.iter().unique().count() > 9;
    assert!(lists.iter().any(|list| is_varied(list) && list.iter().all(|&it| it < 1024)));
    let mut halves = lists.iter().map(|list| list.split_at(list.len() / 2 + 1));
    assert!(halves.any(|(first, second)| is_varied(first) && second.iter().all_equal()));
}

#[test]
fn a_call_that_seeks_a_new_value_goes_even_so_that_the_others_can_lean() {
    // The parents of a tree, and then as many numbers that differ.
    let generator: Generator = |rng, size| {
        let count = size.min(LONGEST);
        let parents = (1..=count).map(|node| rng.usize(..node)).collect_vec();
        let mut numbers = Vec::new();
        while numbers.len() < count {
            let number = rng.usize(..100 * LONGEST);
            if !numbers.contains(&number) {
                numbers.push(number);
            }
        }
        parents.iter().chain(&numbers).join(" ")
    };
    for seed in 1..=3 {
        let lists = long_lists(generator, seed);
        let full = lists.iter().filter(|list| list.len() == 2 * LONGEST);
        let trees = full.map(|list| numbers(&list[..LONGEST].join(" "))).collect_vec();
        assert!(trees.contains(&(0..LONGEST as u64).collect()), "no path");
        assert!(trees.contains(&vec![0; LONGEST]), "no star");
    }
}
