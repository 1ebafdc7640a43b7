//! Puts the shape of an input into words. They follow from its choices, and not from how those came
//! about, so they are true of a shrunk input too.

use super::choices::{COUNT, Choice, SIZE};
use super::rng::{column_of, line_of};
use itertools::Itertools;
use std::iter::zip;

/// In a shorter list, chance alone gives a half a pattern.
const LONG_LIST: usize = 40;

/// What a draw did, and how to tell that from the one before it and itself.
struct Pattern {
    words: &'static str,
    holds: fn(Option<&Choice>, &Choice) -> bool,
}

const PATTERNS: [Pattern; 5] = [
    Pattern { words: "took its lowest value", holds: |_, it| it.is_lowest },
    Pattern { words: "took its highest value", holds: |_, it| it.is_highest },
    Pattern {
        words: "was equal to the one before",
        holds: |before, it| before.is_none_or(|before| it.value == before.value),
    },
    Pattern {
        words: "was no lower than the one before",
        holds: |before, it| before.is_none_or(|before| it.value >= before.value),
    },
    Pattern {
        words: "was no higher than the one before",
        holds: |before, it| before.is_none_or(|before| it.value <= before.value),
    },
];

/// A sentence for each call of `rng` whose draws have a pattern.
pub fn in_words(choices: &[Choice]) -> Vec<String> {
    let by_call = choices.iter().into_group_map_by(|it| it.call);
    // `shuffle` adds a call at the next column, which the user did not write and is not told of.
    let is_written =
        |call: u32| ![COUNT, SIZE].contains(&call) && !by_call.contains_key(&(call - 1));
    let calls = by_call.iter().filter(|(call, _)| is_written(**call));
    let calls = calls.map(|(call, draws)| (*call, draws)).sorted_by_key(|it| it.0).collect_vec();
    let calls_on_line = calls.iter().counts_by(|(call, _)| line_of(*call));
    let place = |call: u32| match line_of(call) {
        line if calls_on_line[&line] == 1 => format!("at line {line} of the generator"),
        line => format!("at line {line}, column {} of the generator", column_of(call)),
    };
    calls.iter().flat_map(|(call, draws)| sentences(&place(*call), draws)).collect()
}

/// A long list may change its lean half way, so its halves are told apart if they differ.
fn sentences(place: &str, draws: &[&Choice]) -> Vec<String> {
    let (first, second) = draws.split_at(draws.len() / 2);
    let [of_first, of_second] = [first, second].map(|half| sentence(place, half));
    if draws.len() < LONG_LIST || of_first == of_second {
        return sentence(place, draws).into_iter().collect();
    }
    let of_first = of_first.map(|words| format!("in the first half of its list, {words}"));
    let of_second = of_second.map(|words| format!("in the second half of its list, {words}"));
    of_first.into_iter().chain(of_second).collect()
}

fn sentence(place: &str, draws: &[&Choice]) -> Option<String> {
    if draws.iter().all(|it| it.is_lowest && it.is_highest) {
        return None;
    }
    if let [draw] = draws {
        let Pattern { words, .. } = PATTERNS[..2].iter().find(|it| (it.holds)(None, draw))?;
        return Some(format!("a draw {place} {words}"));
    }
    let exceptions = |pattern: &&Pattern| {
        let before = |at: usize| Some(draws[at.checked_sub(1)?]);
        (0..draws.len()).filter(|&at| !(pattern.holds)(before(at), draws[at])).count()
    };
    let pattern = PATTERNS.iter().find(|pattern| exceptions(pattern) <= draws.len() / 10);
    if let Some(pattern) = pattern {
        let nearly = if exceptions(&pattern) == 0 { "" } else { "nearly " };
        return Some(format!("{nearly}every draw {place} {}", pattern.words));
    }
    let has_period =
        |period: &usize| zip(draws, &draws[*period..]).all(|(a, b)| a.value == b.value);
    if let Some(period) = (2..=4.min(draws.len() / 4)).find(has_period) {
        return Some(format!("the draws {place} repeated in a cycle of {period}"));
    }
    // Only in a wide range is that worth telling.
    let wide = draws.iter().filter(|it| it.identity.is_some());
    let has_tie = !wide.map(|it| it.value).all_unique();
    has_tie.then(|| format!("some draws {place} were equal"))
}
