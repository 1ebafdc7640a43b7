//! `just judge`, from the program to the report.

pub mod inputs;
pub mod judges;
pub mod report;
pub mod shrink;
pub mod trial;
pub mod verdict;

use crate::cli::Judging;
use crate::problem::Problem;
use crate::problem::package::{Package, root};
use crate::problem::saved::{Origin, Pair};
use crate::program::compile::{self, Build, CompileError, Solution};
use crate::program::{Files, Limits, Program, Stopped, catch_interrupts, sanitizer};
use crate::{say, sync};
use anyhow::{Result, ensure};
use itertools::Itertools;
use judges::{Judge, Streams, USUAL};
use shrink::Shrinker;
use std::time::{Duration, Instant};
use trial::{Outcome, Trial};
use verdict::Verdict;

/// Long enough for plain Python.
const USUAL_TIME_LIMIT: Duration = Duration::from_secs(10);

pub fn judge(problem: &Problem, options: &Judging) -> Result<Verdict> {
    catch_interrupts()?;
    let judge = options.judge.unwrap_or(&USUAL);
    if options.judge.is_some() && !Judge::hosting(problem.hosts).any(|host| host.id == judge.id) {
        say(format!("Note: {} does not host this problem.", judge.name));
    }
    let Solution { program, build } = match solution(problem, options, judge) {
        Err(error) if error.is::<CompileError>() => {
            say(format!("CE: it does not compile.\n\n{error}"));
            let is_stale = is_main_rs(options) && sync::check_fresh(&Package::current()).is_err();
            is_stale.then(|| say("\nIts copy of common is stale or missing: run `just sync`."));
            return Ok(Verdict::CompileError);
        }
        other => other?,
    };
    let time = options.time_limit.or(problem.time_limit).unwrap_or(USUAL_TIME_LIMIT);
    let limits = Limits { memory_mib: options.memory_limit, ..Limits::of(time) };
    let trial = Trial { problem, judge, program: &program, limits, deadline: None };
    let mut pairs = choose_pairs(problem, options, time.max(USUAL_TIME_LIMIT))?;
    let outcomes = search(&trial, options, &mut pairs)?;

    let Some(Shrinker { found, best, notes, .. }) = Shrinker::run(&trial, &pairs, &outcomes) else {
        accept(&trial, build.as_ref(), &pairs, &outcomes)?;
        return Ok(Verdict::Accepted);
    };
    report::describe(found, &best, &trial);
    notes.iter().for_each(|note| say(format!("\n{note}")));
    if let Some(build) =
        build.filter(|_| matches!(best.verdict, Verdict::WrongAnswer | Verdict::RuntimeError))
    {
        let warnings = sanitizer::warnings(&build)?;
        (!warnings.is_empty()).then(|| report::block("The compiler warns", warnings.as_bytes()));
        point_at_line(
            &trial,
            &build,
            &[best.pair.clone(), found.pair.clone()],
            "A checked build found",
        )?;
    }
    let folder = options.failures.clone().unwrap_or_else(|| root().join("failures"));
    report::save(&folder, &best).unwrap_or_else(|error| say(format!("\nNot saved: {error:#}")));
    Ok(best.verdict)
}

fn is_main_rs(options: &Judging) -> bool {
    let own = Package::current().main_rs().canonicalize().ok();
    options.command.is_none()
        && options.solution.as_ref().is_none_or(|it| it.canonicalize().ok() == own)
}

fn solution(problem: &Problem, options: &Judging, judge: &'static Judge) -> Result<Solution> {
    let mut solution = match (&options.solution, &options.command) {
        (Some(path), _) => compile::solution(path, judge)?,
        (_, Some(line)) => Solution {
            program: Program::opaque(["sh", "-c", line].map(Into::into).into())?,
            build: None,
        },
        _ => compile::pasted(&Package::current().main_rs(), judge)?,
    };
    let program = &mut solution.program;
    if let [input, output] = &options.files[..] {
        ensure!(input != output, "--files needs two different names");
        program.files = Some(Files { input: input.clone(), output: output.clone() });
    } else if !program.is_opaque && judge.streams != Streams::Standard {
        program.files = problem.files.clone();
    }
    program.must_use_files = judge.streams == Streams::Files && program.files.is_some();
    program.environment.extend(judge.environment);
    Ok(solution)
}

fn choose_pairs(problem: &Problem, options: &Judging, patience: Duration) -> Result<Vec<Pair>> {
    let mut pairs = match &options.cases {
        Some(folder) => inputs::given(folder)?,
        None => {
            let saved = inputs::saved(problem)?;
            for pair in saved.others {
                say(format!("Skipping {}: untidy, or past the statement's limits.", pair.name()));
            }
            saved.clean
        }
    };
    for dispute in inputs::dispute(problem, &mut pairs, patience)? {
        say(format!("Warning: {dispute}"));
    }
    let saved = pairs.len();
    let source = match &problem.inputs {
        _ if options.cases.is_some() => return Ok(pairs),
        Some(source) => source,
        None => {
            say(format!("Inputs: {saved} saved. {}", inputs::how_to_generate()));
            return Ok(pairs);
        }
    };
    let seed = options.seed.unwrap_or_else(|| fastrand::u64(..1_000_000));
    pairs.extend(inputs::generated(problem, seed, patience)?);
    say(format!(
        "Inputs: {saved} saved, then {} generated with --seed {seed}.",
        pairs.len() - saved
    ));
    pairs.sort_by_cached_key(|pair| {
        let longest_case = source.longest_case(&String::from_utf8_lossy(&pair.input));
        (pair.origin == Origin::Nowhere, longest_case, pair.input.len())
    });
    Ok(pairs)
}

/// Runs to the first failure worse than a `PE`, or through all of `--cases`, and announces it.
fn search(trial: &Trial, options: &Judging, pairs: &mut [Pair]) -> Result<Vec<Outcome>> {
    let is_serious = |it: &Outcome| it.failed() && it.verdict != Verdict::Presentation;
    let announce = |Outcome { pair, run, .. }: &Outcome, headline: String| {
        let (input, output) = (report::quoted(&pair.input), report::quoted(&run.output));
        say(format!("\n{headline}\nFirst seen on {input}, for which it printed {output}."));
    };
    let answered = pairs.partition_point(|pair| pair.origin != Origin::Nowhere);
    let (mut outcomes, mut is_announced) = (Vec::<Outcome>::new(), false);
    while outcomes.len() < pairs.len() && (options.cases.is_some() || !is_announced) {
        let done = outcomes.len();
        if done == answered && !is_main_rs(options) {
            let (small, large) = pairs.split_at_mut(answered);
            inputs::ask_main_rs(trial, small, large)?;
        }
        let end = if done < answered { answered } else { pairs.len() };
        match trial.run_to_failure(&pairs[done..end]) {
            Err(error) if error.is::<Stopped>() && outcomes.iter().any(Outcome::failed) => break,
            more => outcomes.extend(more?),
        }
        if let Some(last) = outcomes.last().filter(|last| is_serious(last) && !is_announced) {
            announce(last, last.headline());
            is_announced = true;
        }
    }
    let failed = outcomes.iter().filter(|outcome| outcome.failed()).collect_vec();
    if let Some(first) = failed.first().filter(|_| !is_announced) {
        announce(first, first.headline());
    }
    if options.cases.is_some() && !failed.is_empty() {
        let names = failed
            .iter()
            .map(|it| format!("{} ({})", it.pair.name(), it.verdict.code()))
            .join(", ");
        say(format!("{} of {} cases failed: {names}.", failed.len(), outcomes.len()));
    }
    Ok(outcomes)
}

fn accept(
    trial: &Trial,
    build: Option<&Build>,
    pairs: &[Pair],
    outcomes: &[Outcome],
) -> Result<()> {
    const SHARE: usize = 60;
    let usages = outcomes.iter().map(|outcome| &outcome.run.usage);
    let seconds = usages.clone().map(|usage| usage.time).max().unwrap_or_default().as_secs_f64();
    let mib = usages.map(|usage| usage.peak_mib).fold(0.0, f64::max);
    let is_exact = outcomes.iter().all(|it| it.run.output == it.pair.answer);
    let (count, how) = (outcomes.len(), if is_exact { "answered exactly" } else { "accepted" });
    say(format!(
        "AC: {count} of {count} inputs {how}. Slowest {seconds:.3} s, peak memory {mib:.1} MiB."
    ));
    if let Some(chatty) =
        outcomes.iter().find(|it| it.run.ignored_stdout.as_ref().is_some_and(|it| !it.is_empty()))
    {
        report::mention_files(chatty, trial.program);
    }
    // An even spread, and the largest, which are the ones to overrun an array.
    let (others, largest) = pairs.split_at(count.saturating_sub(SHARE / 6));
    let share = others.iter().step_by(count.div_ceil(SHARE)).chain(largest).cloned().collect_vec();
    let title = "Warning: the answers are right, but perhaps by luck. A checked build found";
    build.map_or(Ok(()), |build| point_at_line(trial, build, &share, title))
}

/// Shows the first thing that a build with sanitizers finds on `pairs`.
fn point_at_line(trial: &Trial, build: &Build, pairs: &[Pair], title: &str) -> Result<()> {
    const TIME: Duration = Duration::from_secs(10);
    let find = || -> Result<Option<Outcome>> {
        let Some(program) = &sanitizer::checked_build(build, trial.program)? else {
            return Ok(None);
        };
        let deadline = Some(Instant::now() + TIME);
        let trial = Trial { program, limits: Limits::of(TIME), deadline, ..*trial };
        Ok(trial.run_until(pairs, |it| sanitizer::finding(build, &it.run).is_some())?.pop())
    };
    let last = find().or_else(|error| if error.is::<Stopped>() { Ok(None) } else { Err(error) })?;
    if let Some(Outcome { pair, run, .. }) = last
        && let Some(finding) = sanitizer::finding(build, &run)
    {
        report::block(&format!("{title}, on {}", report::quoted(&pair.input)), finding.as_bytes());
    }
    Ok(())
}
