//! Puts someone's solution of a task on trial: every small input, and then seeded large ones.

mod extremes;
mod files;
mod judge;
mod large;
mod shrink;
mod sources;

use std::path::Path;

use judge::Judge;
pub use sources::{find_main, is_source};

use super::check::small::Small;
use super::check::{Subject, VerifyError};
use crate::Progress;
use crate::nim::Task;
use crate::nim::task::{
    dodgeball::Rank, industrial::Groups, matrix::Matrix, parcels::Tree, pebbles::Heaps, stripes::Board,
};
use crate::process::{Limits, Program};
use crate::text::excerpt;

/// How a solution is to be tried.
#[derive(Clone, Debug)]
pub struct Trial {
    /// The task that it solves.
    pub task: Task,
    /// The size up to which every input is tried; `None` for about a thousand inputs.
    pub size: Option<u64>,
    /// The seed of the large inputs.
    pub seed: u64,
    /// The limits for one run.
    pub limits: Limits,
    /// The files that it reads and writes, if not stdin and stdout.
    pub files: Option<(String, String)>,
}

/// What came of a trial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct TrialReport {
    /// The size up to which every input was to be tried.
    pub size: u64,
    /// Those inputs, in words.
    pub scope: String,
    /// The small inputs, whose answers exhaustive search has confirmed. A failure is the smallest.
    pub small: Phase,
    /// The large inputs, which are a sample; `None` if a small one failed. A failure is shrunk.
    pub large: Option<Phase>,
}

/// One of the two parts of a trial.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Phase {
    /// How many inputs it has.
    pub inputs: u64,
    /// How many were answered rightly before the failure, if any.
    pub passed: u64,
    /// The first failure.
    pub failure: Option<Failure>,
}

/// An input on which a solution fails.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Failure {
    /// The kind of failure.
    pub fault: Fault,
    /// What happened, in words.
    pub reason: String,
    /// The input.
    pub input: String,
    /// The right output.
    pub expected: String,
    /// The solution's output.
    pub output: String,
    /// The start and the end of what it wrote to stderr.
    pub errors: String,
}

/// The ways in which a solution fails.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display)]
#[strum(serialize_all = "kebab-case")]
pub enum Fault {
    /// Its output is not the right one.
    Wrong,
    /// It did not exit with status 0, or ran out of memory.
    Crash,
    /// It ran out of time, also when it was run again alone.
    Timeout,
}

impl TrialReport {
    /// The failure of either phase. `None` means that the solution passed both.
    pub fn failure(&self) -> Option<&Failure> {
        self.small.failure.as_ref().or(self.large.as_ref().and_then(|large| large.failure.as_ref()))
    }
}

impl Trial {
    /// A trial with the default size and limits, on stdin and stdout.
    pub fn new(task: Task) -> Self {
        Self { task, size: None, seed: 1, limits: Limits::default(), files: None }
    }

    /// Verifies the closed rule up to the trial's size, and then judges the program by it.
    pub fn run(&self, program: &Program, progress: &(dyn Fn(Progress) + Sync)) -> Result<TrialReport, VerifyError> {
        let is_plain = |name: &str| Path::new(name).file_name().is_some_and(|file| file == name);
        if let Some((input, output)) = self.files.as_ref().filter(|(a, b)| a == b || !is_plain(a) || !is_plain(b)) {
            return Err(VerifyError::FileNames(excerpt(input), excerpt(output)));
        }
        let subject = Subject::Task(self.task);
        let rule = subject.verify(self.size.or(Some(subject.sizes().solution)), &|_| {})?;
        if let Some(mistake) = rule.mistake {
            return Err(VerifyError::Rule(mistake));
        }
        let (judge, size) = (Judge { trial: self, program }, rule.size);
        let (small, large) = match self.task {
            Task::IndustrialNim => judge.both_phases(Groups::up_to(size), progress),
            Task::Pebbles => judge.both_phases(Heaps::up_to(size), progress),
            Task::MatrixGame => judge.both_phases(Matrix::up_to(size), progress),
            Task::Stripes => judge.both_phases(Board::up_to(size), progress),
            Task::Parcels => judge.both_phases(Tree::up_to(size), progress),
            Task::BinaryDodgeball => judge.both_phases(Rank::up_to(size), progress),
        }?;
        Ok(TrialReport { size, scope: rule.scope, small, large })
    }
}
