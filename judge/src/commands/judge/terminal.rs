//! What the engine asks of `just judge` while it runs.

use super::setting::Setting;
use crate::build::checked::{self, Checked, Defect};
use crate::build::{Builder, Solution};
use crate::commands::output::{Progress, say};
use crate::engine::{Caller, CheckedBuild, Event, Outcome, Tally, Trial};
use crate::paste;
use crate::process::{Limits, Run, Supervised};
use crate::report;
use crate::rules::languages::CHECKED_RUST;
use crate::rules::sites::USUAL;
use crate::stop::Stoppable;
use crate::suite::Suite;
use std::cell::OnceCell;
use std::time::Duration;

pub struct Terminal<'a> {
    pub setting: &'a Setting<'a>,
    pub suite: &'a Suite<'a>,
    pub solution: &'a Solution,
    pub progress: Progress,
    /// The compiler's warnings of variables that may be unset. They come with the checked build.
    pub unset_variables: OnceCell<String>,
    main_rs: OnceCell<Supervised>,
    checked: OnceCell<Supervised>,
}

impl<'a> Terminal<'a> {
    pub fn new(setting: &'a Setting, suite: &'a Suite, solution: &'a Solution) -> Self {
        let total = suite.saved_count + suite.generation.most_inputs();
        let progress = Progress::new(total, setting.options.runs.is_some());
        Self {
            setting,
            suite,
            solution,
            progress,
            unset_variables: OnceCell::new(),
            main_rs: OnceCell::new(),
            checked: OnceCell::new(),
        }
    }
}

impl Caller for Terminal<'_> {
    fn hear(&self, event: Event) {
        match event {
            Event::Ran => self.progress.advance(),
            // Someone who works in another language has no use for this news.
            Event::MainRsFails(_) if paste::is_the_template(self.setting.package) => {}
            _ => report::event(event, self.setting.problem).into_iter().for_each(say),
        }
    }

    fn main_rs(&self) -> Stoppable<Option<Trial<'_>>> {
        let setting = self.setting;
        if setting.is_main_rs() {
            return Ok(None);
        }
        let program = Builder { site: &USUAL, ..setting.builder() }.pasted(&CHECKED_RUST)?.program;
        let runner = self.main_rs.get_or_init(|| Supervised::new(setting.example, program));
        // Its checks slow it down, and the user's limits are for the other program.
        let limits = Limits::of(setting.limits.time.max(Duration::from_secs(2)).saturating_mul(2));
        Ok(Some(Trial::new(runner, &self.suite.examiner.comparer, limits)))
    }

    fn checked_build(&self) -> Stoppable<Option<CheckedBuild<'_>>> {
        let Some(build) = &self.solution.build else { return Ok(None) };
        Ok(checked::build(build)?.map(|Checked { program, lacks, unset_variables }| {
            self.unset_variables.get_or_init(|| unset_variables);
            let runner = self.checked.get_or_init(|| self.setting.runner(program));
            CheckedBuild { runner, lacks }
        }))
    }

    fn defect_in(&self, run: &Run) -> Option<Defect> {
        checked::defect(&self.solution.build.as_ref()?.source, run)
    }

    fn second_attempt(&self, failure: &Outcome, tally: &Tally) -> Stoppable<Option<Solution>> {
        let Outcome { test, run, .. } = failure;
        self.setting.builder().second_attempt(self.solution, &test.input.bytes, run, tally.runs > 0)
    }
}
