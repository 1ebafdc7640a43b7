//! Looks for an input that a program fails on, then for a smaller one.

use crate::case::{Case, parse_clean, render, smaller_inputs, within_limits};
use crate::program::{Program, Run};
use crate::testdata::{Pair, pairs_in};
use crate::verdict::Verdict;
use crate::workspace::Problem;
use anyhow::{Result, ensure};
use fastrand::Rng;
use indicatif::{ProgressBar, ProgressFinish, ProgressIterator, ProgressStyle};
use itertools::Itertools;
use std::collections::HashSet;
use std::time::{Duration, Instant};

const SHRINKING_TIME: Duration = Duration::from_secs(20);

/// The problem's saved pairs that a judge could send, then those that it could not.
pub fn saved<C: Case>(problem: &Problem) -> Result<(Vec<Pair>, Vec<Pair>)> {
    let (clean, others): (Vec<Pair>, Vec<Pair>) = (pairs_in(&problem.testdata())?.into_iter())
        .partition(|pair| parse_clean::<C>(&pair.input).is_some());
    ensure!(
        !clean.is_empty(),
        "no saved input is clean and within the limits that {0}/examples/judge.rs describes; \
         update that file, or use --cases testdata/{0}",
        problem.name
    );
    Ok((clean, others))
}

/// Generated pairs, smallest first.
pub fn generated<C: Case>(seed: u64) -> Result<Vec<Pair>> {
    let inputs: Vec<Vec<C>> = C::generate(&mut Rng::with_seed(seed));
    ensure!(
        inputs.iter().all(|cases| within_limits(cases)),
        "a generated input is past the limits"
    );
    let texts = inputs.iter().map(|cases| render(cases)).unique().sorted_by_key(String::len);
    Ok(texts.map(with_answer::<C>).collect())
}

fn with_answer<C: Case>(input: String) -> Pair {
    Pair { path: None, answer: C::answer(&input).into(), input: input.into() }
}

pub struct Outcome {
    pub verdict: Verdict,
    pub pair: Pair,
    pub run: Run,
}

pub struct Trial<'a> {
    pub program: &'a Program,
    pub time_limit: Duration,
}

impl Trial<'_> {
    fn attempt(&self, pair: Pair) -> Result<Outcome> {
        let run: Run = self.program.run(&pair.input, pair.answer.len(), self.time_limit)?;
        Ok(Outcome { verdict: Verdict::of(&run, &pair.answer), pair, run })
    }

    /// The first failure; a presentation error only if there is no other kind.
    pub fn find_failure(&self, pairs: Vec<Pair>) -> Result<Option<Outcome>> {
        let mut untidy: Option<Outcome> = None;
        let bar = ProgressBar::new(pairs.len() as u64).with_finish(ProgressFinish::AndClear);
        for pair in pairs.into_iter().progress_with(bar) {
            let outcome: Outcome = self.attempt(pair)?;
            match outcome.verdict {
                Verdict::Accepted => {}
                Verdict::Presentation => untidy = untidy.or(Some(outcome)),
                _ => return Ok(Some(outcome)),
            }
        }
        Ok(untidy)
    }

    /// A smaller input with the same verdict, if one turns up in time.
    pub fn shrink<C: Case>(&self, failure: &Outcome) -> Result<Option<Outcome>> {
        // Smaller inputs are judged by the reference, so it has to agree about this one.
        let cases = parse_clean::<C>(&failure.pair.input)
            .filter(|cases| C::answer(&render(cases)).as_bytes() == failure.pair.answer);
        let Some(cases) = cases else { return Ok(None) };
        // Waiting out every hang would leave time for three steps. So try a short limit first,
        // and keep the result only if it also outlasts the real one.
        let short_limit: Duration = Duration::from_millis(250);
        if failure.verdict == Verdict::TimeLimit && self.time_limit > short_limit {
            let hasty = Trial { time_limit: short_limit, ..*self };
            let smallest: Option<Outcome> = hasty.descend(cases.clone(), failure.verdict)?;
            let confirmed: Option<Outcome> =
                smallest.map(|it| self.attempt(it.pair)).transpose()?;
            if confirmed.as_ref().is_none_or(|outcome| outcome.verdict == failure.verdict) {
                return Ok(confirmed);
            }
        }
        self.descend(cases, failure.verdict)
    }

    /// Moves to the first smaller input that fails alike, until there is none.
    fn descend<C: Case>(&self, mut cases: Vec<C>, verdict: Verdict) -> Result<Option<Outcome>> {
        let style = ProgressStyle::with_template("Shrinking: {pos} inputs tried")?;
        let bar = ProgressBar::no_length().with_style(style).with_finish(ProgressFinish::AndClear);
        let start = Instant::now();
        let mut tried: HashSet<String> = HashSet::from([render(&cases)]);
        let mut smallest: Option<Outcome> = None;
        'descent: loop {
            let current: Vec<C> = cases;
            for candidate in
                smaller_inputs(&current).take_while(|_| start.elapsed() < SHRINKING_TIME)
            {
                let input: String = render(&candidate);
                if !tried.insert(input.clone()) {
                    continue;
                }
                bar.inc(1);
                let outcome: Outcome = self.attempt(with_answer::<C>(input))?;
                if outcome.verdict == verdict {
                    (cases, smallest) = (candidate, Some(outcome));
                    continue 'descent;
                }
            }
            return Ok(smallest);
        }
    }
}
