//! Chooses the inputs, and finds their answers.

use super::judges::USUAL;
use super::report::{Difference, first_difference, quoted};
use super::trial::{Outcome, Trial};
use super::verdict::{Verdict, compare};
use crate::problem::package::{Package, as_typed};
use crate::problem::saved::{Folder, Origin, Pair, cleaned, pairs_in};
use crate::problem::{Problem, reference};
use crate::program::Limits;
use crate::program::compile::{self, CompileError};
use anyhow::{Result, ensure};
use itertools::Itertools;
use std::path::Path;
use std::time::Duration;

/// Whether a judge could send exactly these bytes.
pub fn is_clean(problem: &Problem, input: &[u8]) -> bool {
    let Some(inputs) = &problem.inputs else { return true };
    str::from_utf8(input).is_ok_and(|text| inputs.tidied(text).is_some_and(|tidied| tidied == text))
}

/// A problem's own saved pairs.
pub struct Saved {
    /// Those that a judge could send.
    pub clean: Vec<Pair>,
    pub others: Vec<Pair>,
}

pub fn saved(problem: &Problem) -> Result<Saved> {
    let package = Package::current();
    let pairs = pairs_in(&package.testdata())?.pairs.into_iter();
    let (clean, others): (Vec<_>, Vec<_>) = pairs.partition(|it| is_clean(problem, &it.input));
    ensure!(
        !clean.is_empty(),
        "no saved input is clean and within the limits that {0}/examples/judge.rs describes; \
         update that file, or use --cases testdata/{0}",
        package.name
    );
    Ok(Saved { clean, others })
}

/// A `--cases` folder's pairs. `patience` is the time that the reference gets for one input.
pub fn given(problem: &Problem, folder: &Path, patience: Duration) -> Result<Vec<Pair>> {
    let Folder { mut pairs, left_out } = pairs_in(folder)?;
    if !left_out.is_empty() {
        let names = left_out.iter().map(|path| as_typed(path)).join(", ");
        say!("Left out, as subfolders or as no part of a case: {names}.");
    }
    dispute(problem, &mut pairs, patience)?.iter().for_each(|words| say!("Warning: {words}"));
    Ok(pairs)
}

/// The problem's saved and generated pairs, in the order to try them.
pub fn built_in(problem: &Problem, seed: Option<u64>, patience: Duration) -> Result<Vec<Pair>> {
    let Saved { clean: mut pairs, others } = saved(problem)?;
    for pair in others {
        say!("Skipping {}: untidy, or past the statement's limits.", pair.name());
    }
    dispute(problem, &mut pairs, patience)?.iter().for_each(|words| say!("Warning: {words}"));
    let saved = pairs.len();
    let Some(inputs) = &problem.inputs else {
        say!("Inputs: {saved} saved. {}", how_to_generate());
        return Ok(pairs);
    };
    let seed = seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    pairs.extend(generated(problem, seed, patience)?);
    say!("Inputs: {saved} saved, then {} generated with --seed {seed}.", pairs.len() - saved);
    pairs.sort_by_cached_key(|pair| {
        let longest_case = inputs.longest_case(&String::from_utf8_lossy(&pair.input));
        (pair.origin == Origin::Nowhere, longest_case, pair.input.len())
    });
    Ok(pairs)
}

/// Marks the saved answers that the reference disagrees with, and says how.
pub fn dispute(problem: &Problem, pairs: &mut [Pair], patience: Duration) -> Result<Vec<String>> {
    let Some(inputs) = &problem.inputs else { return Ok(Vec::new()) };
    let tidied = |pair: &Pair| inputs.tidied(&cleaned(&pair.input)).filter(|it| !it.contains('\0'));
    let (texts, pairs): (Vec<_>, Vec<_>) =
        pairs.iter_mut().filter_map(|it| Some((tidied(it)?, it))).unzip();
    let time = if inputs.outgrows_reference() { reference::BUDGET } else { patience };
    let answers = reference::answer_some(&texts, time)?;
    let mut disputes = Vec::new();
    for (pair, answer) in pairs.into_iter().zip(answers.texts) {
        if compare(problem, &USUAL, pair, answer.as_bytes())?.verdict != Verdict::Accepted
            && let Some(Difference { place, expected, actual }) =
                first_difference(answer.as_bytes(), &pair.answer)
        {
            disputes.push(format!(
                "the answer file of {} disagrees with the reference, first at {place}:\n    \
                 the file      {actual}\n    the reference {expected}",
                pair.name()
            ));
            if let Origin::Saved { is_disputed, .. } = &mut pair.origin {
                *is_disputed = true;
            }
        }
    }
    // A saved input may be far too large for such a reference.
    if !inputs.outgrows_reference() {
        disputes.extend(answers.fault.map(|fault| fault.to_string()));
    }
    Ok(disputes)
}

/// Generated pairs, simplest first. Those that outgrow the reference come last, with no answer.
pub fn generated(problem: &Problem, seed: u64, patience: Duration) -> Result<Vec<Pair>> {
    let Some(inputs) = &problem.inputs else { return Ok(Vec::new()) };
    let mut texts = inputs.generate(seed)?;
    texts.sort_by_cached_key(|text| (inputs.longest_case(text), text.len()));
    let texts = texts.into_iter().unique().collect_vec();
    let answers = if inputs.outgrows_reference() {
        let answers = reference::answer_some(&texts, reference::BUDGET)?;
        answers.fault.map_or(Ok(answers.texts), Err)?
    } else {
        reference::answer_all(&texts, patience)?
    };
    if let Some(text) = texts.get(answers.len()) {
        say!("The reference is slow from {} on, and was stopped there.", quoted(text.as_bytes()));
    }
    let mut answers = answers.into_iter();
    let pair = |text: String| match answers.next() {
        Some(answer) => Pair::generated(text, answer),
        None => Pair { origin: Origin::Nowhere, ..Pair::generated(text, String::new()) },
    };
    Ok(texts.into_iter().map(pair).collect())
}

/// Lets `main.rs` answer the `large` inputs, if it agrees with the reference on the `small`.
pub fn ask_main_rs(trial: &Trial, small: &[Pair], large: &mut [Pair]) -> Result<()> {
    let main_rs = Package::current().main_rs();
    let mut outcomes = Vec::new();
    match compile::pasted(&main_rs, &USUAL) {
        Err(error) if error.is::<CompileError>() => {}
        solution => {
            // Twice the time, since it shares the cores; and the user's limits may be tight.
            let limits = Limits::of(trial.limits.time.max(reference::BUDGET).saturating_mul(2));
            let trial = Trial { program: &solution?.program, judge: &USUAL, limits, ..*trial };
            let is_wrong = |it: &Outcome| it.failed() && it.pair.path().is_none();
            if !trial.run_until(small, is_wrong)?.iter().any(is_wrong) {
                outcomes = trial.run_until(large, Outcome::failed)?;
                outcomes.retain(|outcome| !outcome.failed());
            }
        }
    }
    if let unanswered @ 1.. = large.len() - outcomes.len() {
        let name = as_typed(&main_rs);
        say!("Note: {name} itself fails, so the {unanswered} largest inputs test speed alone.");
    }
    for (pair, outcome) in large.iter_mut().zip(outcomes) {
        (pair.answer, pair.origin) = (outcome.run.output, Origin::MainRs);
    }
    Ok(())
}

pub fn how_to_generate() -> String {
    let name = Package::current().name;
    format!("For more, add a generator to {name}/examples/judge.rs, as docs/new-problem.md shows.")
}
