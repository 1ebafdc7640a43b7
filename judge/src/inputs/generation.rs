//! Walks the schedule, and yields the generated inputs a round at a time. None comes twice.

use super::schedule::{self, Amount, LARGEST_TINY_SIZE, Round, SURVEY_PART, Share, Stage};
use super::{Input, Origin};
use crate::author::{Accident, Author, Drawer, Request};
use crate::problem::generator::{Aim, Draw, LARGEST_SIZE, MOST_JOINED_MIB, SHORT_BYTES};
use crate::problem::lean::{Lean, Shape};
use crate::problem::{Inputs, Problem};
use crate::remark::{Remark, Tell};
use crate::stop::Stoppable;
use crate::text::{hash, hash_numbers};
use anyhow::anyhow;
use itertools::Itertools;
use std::collections::{HashSet, VecDeque};
use std::rc::Rc;

/// Ends the growth of a generator that does not cap its size.
const MOST_MIB: usize = 16;
/// Past this many, inputs may repeat. That bounds the memory of a long run.
const MOST_REMEMBERED: usize = 1 << 20;
/// An input this short takes no time to read, so it is not made smaller for the survey.
const LEAST_SURVEYED_BYTES: usize = 8 << 10;

#[derive(Clone)]
pub struct Generation<'a> {
    problem: &'a Problem,
    pub drawer: Rc<Drawer<'a>>,
    tell: Tell<'a>,
    pub amount: Amount,
    seed: u64,
    /// It makes only plain inputs.
    pub is_plain: bool,
    /// Those that have yet to be drawn.
    planned: VecDeque<Round>,
    /// The stage of each round so far.
    rounds_made: Vec<Stage>,
    inputs_made: usize,
    largest_size: usize,
    longest_bytes: usize,
    survey_size: Option<usize>,
    seen: HashSet<u64>,
    losses_told: HashSet<Loss>,
}

/// Why a draw gave no input. Each is told once.
#[derive(Clone, PartialEq, Eq, Hash)]
enum Loss {
    Declined,
    FailedOnALean,
    NoTimeForLeans,
}

impl Iterator for Generation<'_> {
    type Item = Stoppable<Vec<Input>>;

    fn next(&mut self) -> Option<Self::Item> {
        self.next_round().transpose()
    }
}

impl<'a> Generation<'a> {
    pub fn new(
        problem: &'a Problem,
        author: &'a dyn Author,
        seed: u64,
        amount: Amount,
        tell: Tell<'a>,
    ) -> Self {
        Self::with_drawer(problem, Drawer::new(author).into(), seed, amount, tell)
    }

    /// One with inputs of its own, and with no notes, as this one gives those.
    pub fn another(&self, seed: u64, amount: Amount) -> Self {
        Self::with_drawer(self.problem, self.drawer.clone(), seed, amount, &|_| {})
    }

    fn with_drawer(
        problem: &'a Problem,
        drawer: Rc<Drawer<'a>>,
        seed: u64,
        amount: Amount,
        tell: Tell<'a>,
    ) -> Self {
        let planned = match problem.inputs {
            Some(Inputs::Drawn(_)) => schedule::planned_rounds(amount, problem),
            _ => Vec::new(),
        };
        Self {
            problem,
            drawer,
            tell,
            amount,
            seed,
            is_plain: false,
            planned: planned.into(),
            rounds_made: Vec::new(),
            inputs_made: 0,
            largest_size: LARGEST_SIZE,
            longest_bytes: 0,
            survey_size: None,
            seen: HashSet::new(),
            losses_told: HashSet::new(),
        }
    }

    /// It is exact once the last round has been made.
    pub fn most_inputs(&self) -> usize {
        if self.is_over() { self.inputs_made } else { self.amount.most_inputs() }
    }

    /// That of the next round.
    pub fn stage(&self) -> Stage {
        self.planned.front().map_or(Stage::Rest, |round| round.stage)
    }

    /// The small inputs then come after the large ones.
    pub fn start_with_large(&mut self) {
        self.planned.retain(|round| round.stage == Stage::Large);
    }

    /// These shapes again, in inputs that have at most this `part` of the bytes of the largest.
    pub fn enlarged(&mut self, shapes: &[Draw], part: usize) -> Stoppable<Vec<Input>> {
        let size = self.size_for_part(part)?;
        // The time limit is for an input with all its cases.
        let aim = if part == 1 { Aim::Any } else { Aim::One };
        let mut inputs = Vec::new();
        for &shape in shapes.iter().take(self.still_wanted()) {
            inputs.extend(self.draw(Draw { size, aim, ..shape })?.filter(|it| self.is_new(it)));
        }
        self.inputs_made += inputs.len();
        Ok(inputs)
    }

    /// A size is no length: it may be the side of a grid, and the generator caps it. So this goes
    /// by the bytes of a full case.
    fn size_for_part(&mut self, part: usize) -> Stoppable<usize> {
        if part == 1 {
            return Ok(self.largest_size);
        }
        let most_bytes = LEAST_SURVEYED_BYTES.max(self.full_bytes(self.largest_size)? / part);
        let mut found: usize = 1;
        for size in schedule::sizes() {
            if size > self.largest_size || self.full_bytes(size)? > most_bytes {
                break;
            }
            found = size;
        }
        Ok(found)
    }

    fn full_bytes(&mut self, size: usize) -> Stoppable<usize> {
        let draw = Draw { seed: self.seed, size, shape: Shape::All(Lean::Even), aim: Aim::Alone };
        Ok(self.draw(draw)?.map_or(0, |input| input.bytes.len()))
    }

    fn is_over(&self) -> bool {
        let most_further_rounds = match (&self.problem.inputs, self.amount) {
            (None, _) => 0,
            (Some(Inputs::Aimed(_)), Amount::Few | Amount::Many) => 1,
            _ => self.amount.most_further_rounds(),
        };
        self.inputs_made >= self.amount.most_inputs()
            || (self.planned.is_empty() && self.rounds_in(Stage::Rest) == most_further_rounds)
    }

    fn next_round(&mut self) -> Stoppable<Option<Vec<Input>>> {
        if self.is_over() {
            return Ok(None);
        }
        let stage = self.stage();
        let inputs = if let Some(round) = self.planned.pop_front() {
            self.drawn(round)?
        } else {
            let is_aimed = matches!(self.problem.inputs, Some(Inputs::Aimed(_)));
            let inputs =
                if is_aimed { self.aimed()? } else { self.drawn(schedule::further_round())? };
            if inputs.is_empty() {
                if let Amount::Asked(_) = self.amount {
                    let count = self.inputs_made;
                    self.note(format!("the generator stopped making new inputs after {count}."));
                }
                return Ok(None);
            }
            inputs
        };
        // The generator has few inputs, and more rounds would only repeat them.
        if inputs.is_empty() && stage == Stage::Early {
            self.planned.retain(|round| round.stage != Stage::Early);
        }
        self.rounds_made.push(stage);
        self.inputs_made += inputs.len();
        Ok(Some(inputs))
    }

    fn rounds_in(&self, stage: Stage) -> usize {
        self.rounds_made.iter().filter(|&&made| made == stage).count()
    }

    fn still_wanted(&self) -> usize {
        self.amount.most_inputs() - self.inputs_made
    }

    /// All that one call of `Case::generate` makes, unless fewer were asked for.
    fn aimed(&mut self) -> Stoppable<Vec<Input>> {
        let result = self.drawer.call(Request::Aim { seed: self.seed }, "")?;
        self.seed = fastrand::Rng::with_seed(self.seed).u64(..);
        let texts = result.map_err(|accident| match accident {
            Accident::Declined => anyhow!("the generator made an input that is past the limits"),
            _ => anyhow!("the generator {accident}"),
        })?;
        let inputs = texts.iter().map(|text| Input::new(text.as_bytes(), Origin::Aimed));
        let inputs = inputs.filter(|input| self.is_new(input)).collect();
        Ok(match self.amount {
            Amount::Asked(_) => thinned(inputs, self.still_wanted()),
            _ => inputs,
        })
    }

    /// A size that has run out of new inputs passes its share on, a third to each next size.
    fn drawn(&mut self, round: Round) -> Stoppable<Vec<Input>> {
        let room = self.still_wanted().saturating_sub(round.reserved);
        if room == 0 || (round.stage == Stage::Survey && self.is_plain) {
            return Ok(Vec::new());
        }
        if round.stage == Stage::Survey && self.survey_size.is_none() {
            self.survey_size = Some(self.size_for_part(SURVEY_PART)?);
        }
        let mut inputs = Vec::new();
        let mut passed_on: usize = 0;
        // Each stage has seeds of its own, so that a run with fewer inputs gets no others.
        let seed =
            hash_numbers(&[self.seed, round.stage as u64, self.rounds_in(round.stage) as u64]);
        for (place, mut share) in round.shares.into_iter().enumerate() {
            if let (Stage::Survey, Some(size)) = (round.stage, self.survey_size) {
                share.size = size;
            }
            if share.aim == Aim::Any {
                share.count += passed_on.div_ceil(3);
                passed_on -= passed_on.div_ceil(3);
            }
            // Short inputs have the same seeds at every size. So past the generator's cap they
            // only repeat, and leave their places to small inputs.
            let place = if share.aim == Aim::Short { usize::MAX } else { place };
            let drawn =
                self.draw_share(share, hash_numbers(&[seed, place as u64]), round.most_bytes)?;
            let has_too_few = drawn.len() < share.count;
            let made_before = inputs.len();
            for input in drawn {
                if self.is_new(&input) {
                    inputs.push(input);
                } else if !input.is_steered() {
                    // A lean often repeats itself, long before its size has run out.
                    passed_on += 1;
                    // What chance makes too is plain.
                    let is_twin = |it: &&mut Input| it.is_steered() && it.bytes == input.bytes;
                    if let Some(twin) = inputs.iter_mut().find(is_twin) {
                        *twin = input;
                    }
                }
            }
            // Larger sizes have fewer short inputs still, and the long ones are slow to draw.
            if share.aim == Aim::Short && has_too_few && inputs.len() == made_before {
                break;
            }
        }
        Ok(thinned(inputs, room))
    }

    fn draw_share(&mut self, share: Share, seed: u64, most_bytes: usize) -> Stoppable<Vec<Input>> {
        let Share { size, count, aim, shape } = share;
        // Every shape is drawn, at the largest size that there is.
        if size > self.largest_size
            && (size < LARGEST_SIZE || !matches!(aim, Aim::Long | Aim::Alone))
        {
            return Ok(Vec::new());
        }
        if self.is_plain && shape.is_some_and(|shape| shape != Shape::Plain) {
            return Ok(Vec::new());
        }
        let mut dice = fastrand::Rng::with_seed(seed);
        let mut inputs = Vec::new();
        let mut bytes: usize = 0;
        // One of each large size is drawn even if it is not wanted, to watch how the inputs grow.
        for _ in 0..count.max((shape == Some(Shape::Plain)).into()) {
            // The very first call may have to set up, which takes longer than a steered call may.
            let is_first = self.seen.is_empty() && inputs.is_empty();
            let shape =
                if self.is_plain || is_first { Shape::Plain } else { share.next_shape(&mut dice) };
            let draw = Draw { seed: dice.u64(..), size: size.min(self.largest_size), shape, aim };
            let Some(input) = self.draw(draw)? else { continue };
            self.mind_the_length(&input, draw);
            if aim == Aim::Short && input.bytes.len() >= SHORT_BYTES {
                break;
            }
            bytes += input.bytes.len();
            inputs.push(input);
            if bytes > most_bytes {
                break;
            }
        }
        inputs.truncate(count);
        Ok(inputs)
    }

    /// A lean may take the generator where chance never did. If it fails there, there is no input.
    pub fn draw(&mut self, draw: Draw) -> Stoppable<Option<Input>> {
        let accident = match self.drawer.call(Request::Draw(draw), "")? {
            Ok(reply) => return Ok(Some(Input::new(reply[0].as_bytes(), Origin::Drawn(draw)))),
            Err(accident) => accident,
        };
        let size = draw.size;
        let words = format!("the generator, at size {size}, {accident}");
        let (loss, note) = match accident {
            // The statement may forbid a shape, and may have no case as small as a tiny size.
            Accident::Declined if draw.is_steered() || size <= LARGEST_TINY_SIZE => {
                return Ok(None);
            }
            Accident::Declined => (
                Loss::Declined,
                format!(
                    "the generator declines nearly every case at size {size}, so large inputs may \
                     be missing. The longest so far has {} bytes. Have it build cases that keep \
                     the statement's rules.",
                    self.longest_bytes
                ),
            ),
            _ if !draw.is_steered() => return Err(anyhow!(words).into()),
            _ if self.drawer.is_spent() => (
                Loss::NoTimeForLeans,
                "no more special shapes are tried, as the generator kept hanging on them.".into(),
            ),
            _ => (
                Loss::FailedOnALean,
                format!("some special shapes are left out. When its draws leaned, {words}"),
            ),
        };
        if self.losses_told.insert(loss) {
            self.note(note);
        }
        Ok(None)
    }

    fn mind_the_length(&mut self, input: &Input, Draw { size, shape, aim, .. }: Draw) {
        self.longest_bytes = self.longest_bytes.max(input.bytes.len());
        if size < self.largest_size && input.bytes.len() > MOST_MIB << 20 {
            self.largest_size = size;
            self.note(format!(
                "inputs pass {MOST_MIB} MiB at size {size}, so larger sizes are left out. Does the \
                 generator cap its size at the statement's limits?"
            ));
        }
        if (size, shape, aim) == (LARGEST_SIZE, Shape::All(Lean::Even), Aim::Long)
            && let Some(cases) = self.problem.cases_joined_freely(&input.bytes)
            && let Some(most) = self.problem.most_cases
            && cases < most
        {
            self.note(format!(
                "no input holds {most} full cases, as cases are joined only up to \
                 {MOST_JOINED_MIB} MiB, which is {cases} of them. A program may pass and still be \
                 too slow for {most}."
            ));
        }
    }

    fn is_new(&mut self, input: &Input) -> bool {
        if self.seen.len() < MOST_REMEMBERED {
            self.seen.insert(hash(&input.bytes))
        } else {
            !self.seen.contains(&hash(&input.bytes))
        }
    }

    fn note(&self, text: String) {
        (self.tell)(Remark::Note(text));
    }
}

/// At most `most` of the inputs, of every length.
pub fn thinned(inputs: Vec<Input>, most: usize) -> Vec<Input> {
    let inputs = inputs.into_iter().sorted_by_key(|input| input.bytes.len()).collect_vec();
    let count = inputs.len().min(most);
    (0..count).map(|at| inputs[at * inputs.len() / count].clone()).collect()
}
